"""Stage: read the scores that leaderboards published."""

import re
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.regrading.schemas import PUBLISHED
from mathaudit.rows.read import read_rows


def read_leaderboards(raw: list[Path], published: Path, boards: list[dict[str, str]]) -> None:
    with PUBLISHED.writer(published) as add:
        for file, board in zip(raw, boards, strict=True):
            for row in read_rows(file, [board["model_column"], board["percent_column"]]):
                percent = row.text(board["percent_column"]).strip().removesuffix("%")
                if not re.fullmatch(r"\d{1,3}(\.\d+)?", percent) or float(percent) > 100:
                    raise BadInput(f"{row.place}: {percent!r} is not a percentage")
                add((board["benchmark"], row.text(board["model_column"]).strip(), float(percent)))
