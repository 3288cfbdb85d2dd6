"""NeMo-Skills' `eval-results/BENCHMARK/` folders: a greedy `output.jsonl`, and a file for each sample."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import NothingToGrade, Reply, text_of
from mathaudit.grading.logs.format import Format, Options, Part
from mathaudit.grading.logs.tables import UNNAMED_TASK
from mathaudit.io.columns import ABSENT
from mathaudit.io.formats import is_pipe
from mathaudit.io.rows import is_table

_COLUMNS = {"generation", "expected_answer"}
_NAME = re.compile(r"output(?:-greedy|-rs(?P<seed>\d+))?(?:_chunk_(?P<chunk>\d+))?")
_RESULTS, _UNJUDGED = "eval-results", "tmp-eval-results"
# `is_correct` is the older name of `symbolic_correct`.
_VERDICTS = ("symbolic_correct", "is_correct", "judge_correct")
_JUDGEMENT = re.compile(r"judge?ment\W*:\W*(yes|no)\b", re.IGNORECASE)


def _replies(path: Path, options: Options) -> Iterator[Reply]:
    """Every file lists the items in the benchmark's order, so the row is the item."""
    model, task = _names(path)
    for item, (place, row) in enumerate(fields.whole_rows(path)):
        with fields.faults_at(place, "a NeMo-Skills generation"):
            gold, other_golds = fields.golds_of(row["expected_answer"], "expected_answer")
            reply = Reply(
                item=item,
                sample=0,
                gold=gold,
                other_golds=other_golds,
                response=text_of(row["generation"], "generation"),
                model=model,
                task=task,
                question=fields.first_text(row, fields.QUESTION_FIELDS),
                subject=fields.first_text(row, [*fields.SUBJECT_FIELDS, "subset_for_metrics"]) or None,
                cut_off=row.get("finish_reason") in fields.LIMIT_REASONS,
                verifier_score=fields.verifier_scores(row, options.verifier_column, 1)[0],
                id=text_of(row.get("id", row.get("unique_id")), "id") or None,
            )
            yield fields.with_origin(_with_verdicts(reply, row), row)


def _with_verdicts(reply: Reply, row: dict[str, Any]) -> Reply:
    answer = row.get("predicted_answer", ABSENT)
    for name in _VERDICTS:
        reply = fields.with_verdict(reply, name, row.get(name), answer)
    if judgements := _JUDGEMENT.findall(fields.first_text(row, ["judgement"])):
        reply = fields.with_verdict(reply, "judgement", judgements[-1], answer)
    return reply


def _names(path: Path) -> tuple[str, str]:
    """The model and the benchmark, which only the folders name."""
    if is_pipe(path) or not _NAME.fullmatch(fields.stem_of(path)):
        return fields.stem_of(path), UNNAMED_TASK
    folder = path.parent.resolve()
    above = folder.parent
    if above.name == _UNJUDGED and (above.parent / _RESULTS / folder.name / path.name).is_file():
        raise NothingToGrade(f"{path}: is the same run as the judged file in {_RESULTS}")
    is_evaluation = above.name in (_RESULTS, _UNJUDGED)
    model, task = (above.parent.name, folder.name) if is_evaluation else (folder.name, UNNAMED_TASK)
    return f"{model} (greedy)" if _sample_beside(path) else model, task


def _sample_beside(path: Path) -> list[Path]:
    """A sampled file beside a greedy one, which then needs a name of its own."""
    if not (named := _NAME.fullmatch(fields.stem_of(path))) or named["seed"]:
        return []
    return sorted(filter(is_table, path.parent.glob("output-rs*")))[:1]


def _part(path: Path) -> Part | None:
    if not (named := _NAME.fullmatch(fields.stem_of(path))) or not (named["seed"] or named["chunk"]):
        return None
    sample, shard = (int(number) if number else None for number in (named["seed"], named["chunk"]))
    return Part(sample=sample, shard=shard)


FORMAT = Format(
    "NeMo-Skills",
    lambda path, columns: _COLUMNS.issubset(columns),
    _replies,
    _sample_beside,
    _part,
    side_files=("metrics.json",),
)
