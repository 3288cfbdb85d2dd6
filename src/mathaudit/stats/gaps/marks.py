"""Right or wrong, for each reply in a log or each row of a table of verdicts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.reply import Reply
from mathaudit.logs import fields
from mathaudit.logs.exported import ORIGIN_FIELDS, with_origin
from mathaudit.logs.kinds import has_column, inspect_log
from mathaudit.logs.tables import UNNAMED_TASK, Items
from mathaudit.regrading.batch import Request
from mathaudit.regrading.log import Log, regraded
from mathaudit.rows.count import is_table
from mathaudit.rows.read import columns_of, read_rows
from mathaudit.rows.source import faults_of, is_pipe
from mathaudit.stats.progress import with_progress

Mark = tuple[Reply, bool]

_UNJUDGED = (Outcome.UNREADABLE_GOLD, Outcome.TIMED_OUT)
_LABELS = ("model", "task", "benchmark", "rule", "item", "id")


def marks_of(logs: Sequence[Log], rule: str, jobs: int | None, warnings: list[str]) -> Iterator[Mark]:
    """What could not be judged is neither right nor wrong: it is left out, and counted in `warnings`."""
    unjudged: Counter[str] = Counter()
    for log in logs:
        marks = _verdicts(log) if _holds_only_verdicts(log) else _graded(log, rule, jobs)
        for reply, correct in with_progress(marks, "replies"):
            if correct is None:
                unjudged[reply.model] += 1
            else:
                yield reply, correct
    warnings += [
        f"Replies of {model} left out, since they could not be judged: {count:,}."
        for model, count in unjudged.items()
    ]


def _graded(log: Log, rule: str, jobs: int | None) -> Iterator[tuple[Reply, bool | None]]:
    with closing(regraded(log.replies(), Request((rule,), for_tables=False), jobs)) as results:
        for graded in results:
            grade = graded.rulings[rule].grade
            yield graded.reply, None if grade.outcome in _UNJUDGED else grade.correct


def _holds_only_verdicts(log: Log) -> bool:
    path: Path = log.path
    with faults_of(path):
        if log.response_column or not (is_pipe(path) or is_table(path)) or inspect_log(path):
            return False
    columns = columns_of(path)
    if has_column(columns, log.gold_column or "gold") and has_column(columns, "response"):
        return False
    if not has_column(columns, "correct") and (has_column(columns, "twin") or has_column(columns, "gap")):
        raise BadInput(f"{path}: holds scores, not replies; name it with --accuracies or --differences")
    return has_column(columns, "correct")


def _verdicts(log: Log) -> Iterator[tuple[Reply, bool | None]]:
    items, first_rule, first_model = Items(), None, None
    for row in read_rows(log.path, ["correct"], [*_LABELS, *ORIGIN_FIELDS]):
        said = {name: row.text(name).strip() or None for name in ("correct", *_LABELS)}
        correct = fields.verdict_of(said["correct"])
        if said["correct"] and correct is None:
            raise BadInput(
                f"{row.place}: 'correct' holds {fields.shown(said['correct'])}; write true or false"
            )
        if said["rule"] != (first_rule := first_rule or said["rule"]):
            raise BadInput(f"{row.place}: the table holds the verdicts of several rules; keep those of one")
        if log.model and said["model"] != (first_model := first_model or said["model"]):
            raise BadInput(f"{row.place}: holds several models, so they cannot all be named {log.model!r}")
        if "model" in row.values and not (said["model"] or log.model):
            raise BadInput(f"{row.place}: 'model' is empty")
        task = said["task"] or said["benchmark"] or UNNAMED_TASK
        model = log.model or said["model"] or fields.stem_of(log.path)
        with fields.faults_at(row.place, "a row of verdicts"):
            for name in ("original_id", "instance"):
                if row.text(name).strip():
                    fields.item_number(row.values[name], name)
            item = items.number(task, said["item"], said["id"], row.index)
            reply = with_origin(Reply(item, 0, "", "", model, task), row.values)
        yield reply, correct
