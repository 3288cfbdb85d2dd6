"""What the grading rules of the workflow run."""

import re
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.regrade import Log, Request, regraded
from mathaudit.grading.schemas import PUBLISHED
from mathaudit.grading.tabulation import recorder
from mathaudit.io.rows import read_rows


def regrade(raw: Path, replies: Path, grades: Path, name: str, logs: dict[str, dict[str, Any]]) -> None:
    settings = logs[name]
    columns = {f"{role}_column": column for role, column in settings["columns"].items()}
    log = Log(raw, settings["benchmark"], settings.get("model"), **columns)
    request = Request(tuple(settings["rules"]), several_samples=log.may_have_several_samples())
    with recorder(replies, grades, settings.get("family")) as record:
        for graded in regraded(log.replies(), request, jobs=1):
            record(graded)


def read_leaderboards(raw: list[Path], published: Path, boards: list[dict[str, str]]) -> None:
    with PUBLISHED.writer(published) as add:
        for file, board in zip(raw, boards, strict=True):
            for row in read_rows(file, [board["model_column"], board["percent_column"]]):
                percent = row.text(board["percent_column"]).strip().removesuffix("%")
                if not re.fullmatch(r"\d{1,3}(\.\d+)?", percent) or float(percent) > 100:
                    raise BadInput(f"{row.place}: {percent!r} is not a percentage")
                add((board["benchmark"], row.text(board["model_column"]).strip(), float(percent)))
