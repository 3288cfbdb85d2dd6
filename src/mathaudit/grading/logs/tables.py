"""Plain tables: a gold and a response a row, and whatever else the user has."""

from collections.abc import Iterator
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import (
    ORIGIN_FIELDS,
    FieldFault,
    Reply,
    is_chat,
    last_message,
    text_of,
    with_origin,
)
from mathaudit.grading.logs.format import Options
from mathaudit.io.columns import column_advice
from mathaudit.io.rows import Row, read_rows

UNNAMED_TASK = "table"
_OPTIONAL = ("item", "id", "model", "task", "question", "problem", "subject", "correct", "finish_reason")


def table_replies(path: Path, options: Options) -> Iterator[Reply]:
    gold_column, response_column = options.gold_column, options.response_column
    verifier_column, items = options.verifier_column, options.items
    required = [gold_column, response_column, *([verifier_column] if verifier_column else [])]
    model = fields.stem_of(path)
    for row in _rows(path, required):
        if row.problem:
            raise BadInput(f"{row.place}: {row.problem}")
        with fields.faults_at(row.place, "a row of replies"):
            cells = {name: value for name, value in row.values.items() if name not in required}
            said = {name: text_of(cells.get(name), name).strip() for name in ("model", "task", "subject")}
            task = said["task"] or UNNAMED_TASK
            label, name = _label(cells, "item"), _label(cells, "id")
            item = items.number(task, label, name, row.index)
            gold = fields.gold_of(row.values[gold_column], gold_column)
            responses = _responses(row.values[response_column], response_column)
            if not any(responses):
                _refuse_summary(gold, cells)
            scores = fields.verifier_scores(row.values, verifier_column, len(responses))
            verdicts = fields.one_each(cells.get("correct"), "correct", len(responses))
            reasons = fields.one_each(cells.get("finish_reason"), "finish_reason", len(responses))
            for response, score, verdict, reason in zip(responses, scores, verdicts, reasons, strict=True):
                reply = Reply(
                    item=item,
                    sample=0,
                    gold=gold,
                    response=response,
                    model=said["model"] or model,
                    task=task,
                    question=fields.first_text(cells, fields.QUESTION_FIELDS),
                    subject=said["subject"] or None,
                    cut_off=reason in ("length", "max_tokens"),
                    verifier_score=score,
                    recorded=_recorded(verdict),
                    id=name or label,
                )
                yield with_origin(reply, cells)


def _rows(path: Path, required: list[str]) -> Iterator[Row]:
    with column_advice({"gold": "--gold-column", "response": "--response-column"}):
        yield from read_rows(
            path, required, [name for name in (*_OPTIONAL, *ORIGIN_FIELDS) if name not in required]
        )


def _refuse_summary(gold: str, cells: dict[str, object]) -> None:
    """A spreadsheet's last row would count as one more wrong reply."""
    for label in (gold,) if gold else cells.values():
        if isinstance(label, str) and fields.is_summary(label):
            raise FieldFault(f"{fields.shown(label)} seems to sum up the replies; remove the row")


def _label(cells: dict[str, object], column: str) -> str | None:
    if column not in cells:
        return None
    if not (label := text_of(cells[column], column).strip()):
        raise FieldFault(f"{column!r} is empty")
    return label


def _responses(value: object, column: str) -> list[str]:
    samples = value if isinstance(value, list) and not is_chat(value) else [value]
    samples = [[one] if is_chat([one]) else one for one in samples]
    return [text_of(last_message(one) if is_chat(one) else one, column) for one in samples] or [""]


def _recorded(value: object) -> dict[str, bool]:
    if not text_of(value, "correct").strip():
        return {}
    if (verdict := fields.verdict_of(value)) is None:
        raise FieldFault(f"'correct' holds {fields.shown(value)}; write true or false, or rename the column")
    return {fields.RECORDED: verdict}
