"""What the grading rules of the workflow run."""

import re
from itertools import tee
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.errors import BadInput
from mathaudit.grading.configured import configured_logs
from mathaudit.grading.expectations import SUITES
from mathaudit.grading.labels import read_labels
from mathaudit.grading.logs.fields import name_of
from mathaudit.grading.quotes import Quotes
from mathaudit.grading.regrade import Request, regraded
from mathaudit.grading.relabelling import read_originals, write_relabelled
from mathaudit.grading.schemas import PUBLISHED, SCHEMAS
from mathaudit.grading.tabulation import recorder
from mathaudit.io.expectations import pass_gate
from mathaudit.io.rows import read_rows
from mathaudit.io.store import connect
from mathaudit.provenance.receipts import Data, Output
from mathaudit.text.phrases import listed

_SECOND_RUN = Path(__file__).with_name("second_run.sql")


def regrade(
    raw: list[Path],
    references: list[str],
    logs: list[dict[str, Any]],
    rules: list[str],
    replies: Output,
    grades: Output,
    recorded: Output,
    quotes: Output,
    questions: Output,
) -> None:
    """Grade each log under our rule and `rules`, unless its settings name others."""
    quoted = Quotes()
    with recorder(replies, grades, recorded) as record, configured_logs(logs, references, raw) as found:
        for log, settings in zip(found, logs, strict=True):
            chosen = rules if settings["rules"] is None else settings["rules"]
            request = Request(tuple(chosen), several_samples=log.may_have_several_samples())
            if next(log.replies(), None) is None:
                raise BadInput(f"{log.path}: has no reply to grade")
            # A graded reply comes back without its text.
            to_grade, with_text = tee(log.replies())
            for graded, reply in zip(regraded(to_grade, request, jobs=1), with_text, strict=True):
                record(graded, settings["family"])
                quoted.add(graded._replace(reply=reply))
    quoted.write(quotes, questions)


def read_leaderboards(raw: list[Path], boards: list[dict[str, str]], published: Output) -> None:
    """Read the scores that leaderboards published."""
    with PUBLISHED.writer(published) as add:
        for file, board in zip(raw, boards, strict=True):
            for row in read_rows(file, [board["model_column"], board["percent_column"]]):
                percent = row.text(board["percent_column"]).strip().removesuffix("%")
                if not re.fullmatch(r"\d{1,3}(\.\d+)?", percent) or float(percent) > 100:
                    raise BadInput(f"{row.place}: {percent!r} is not a percentage")
                add((board["benchmark"], name_of(row.text(board["model_column"]).strip()), float(percent)))


def relabel(
    replies: list[Path],
    labels: Path,
    label_columns: dict[str, Any],
    originals: Path,
    original_columns: dict[str, Any],
    relabelled: Output,
) -> None:
    """Score our grader's answers on a revised key."""
    revised = read_labels(labels, **label_columns, needs_keys=True)
    write_relabelled(replies, revised, read_originals(originals, **original_columns), relabelled)


def gate_grading(data: Data, summary: Output) -> None:
    """Hold the data to its expectations."""
    _refuse_second_runs(data["replies"])
    logs = [{"log": file.stem, "replies": pq.read_metadata(file).num_rows} for file in data["replies"]]
    pass_gate(summary, SUITES, SCHEMAS, data, logs=pa.Table.from_pylist(logs))


def _refuse_second_runs(replies: list[Path]) -> None:
    with connect({"replies": replies}) as database:
        run = database.execute(_SECOND_RUN.read_text(encoding="utf-8")).fetchone()
    if run:
        benchmark, model = run
        own = [("benchmark", "=", benchmark), ("model", "=", model)]
        names = [file.stem for file in replies if pq.read_table(file, columns=["item"], filters=own).num_rows]
        raise BadInput(
            f"`grading.logs` has more than one run of {model!r} on {benchmark!r}, in {listed(names)}. "
            "Set `model` in each entry, to tell them apart. If they are parts of one run, "
            "list their files under one entry's `file`."
        )
