"""Plain tables: a gold and a response a row, and whatever else the user has."""

import re
from collections.abc import Iterator
from contextlib import suppress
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
from mathaudit.io.columns import column_advice, folded
from mathaudit.io.rows import Row, columns_of, read_rows
from mathaudit.io.terminal import notify

UNNAMED_TASK = "table"
_OPTIONAL = ("item", "id", "model", "task", "question", "problem", "subject", "correct", "finish_reason")
_VERDICT_NAME = re.compile(
    r"(?:.*[\W_])?(?:(?:is)?correct(?:ness)?|verdict|judge?ment|exact.match|pass(?:ed)?|acc(?:uracy)?|score|reward)",
    re.IGNORECASE,
)


def table_replies(path: Path, options: Options) -> Iterator[Reply]:
    gold_column, response_column = options.gold_column, options.response_column
    verifier_column, items = options.verifier_column, options.items
    required = [gold_column, response_column, *([verifier_column] if verifier_column else [])]
    named = named_columns(options.verdict_column, options.id_column, options.model_column)
    id_column, verdict_column = named.get("id", "id"), named.get("correct", "correct")
    model = fields.stem_of(path)
    for row in _rows(path, [*required, *named.values()], options.verdict_column):
        if row.problem:
            raise BadInput(f"{row.place}: {row.problem}")
        with fields.faults_at(row.place, "a row of replies"):
            cells = {name: value for name, value in row.values.items() if name not in required}
            cells |= {role: row.values[column] for role, column in named.items()}
            said = {name: text_of(cells.get(name), name).strip() for name in ("model", "task", "subject")}
            task = said["task"] or UNNAMED_TASK
            label, name = _label(cells, "item", "item"), _label(cells, "id", id_column)
            item = items.number(task, label, name, row.index)
            gold = fields.gold_of(row.values[gold_column], gold_column)
            responses = _responses(row.values[response_column], response_column)
            if not any(responses):
                _refuse_summary(gold, cells)
            scores = fields.verifier_scores(row.values, verifier_column, len(responses))
            verdicts = fields.one_each(cells.get("correct"), verdict_column, len(responses))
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
                    cut_off=reason in fields.LIMIT_REASONS,
                    verifier_score=score,
                    recorded=_recorded(verdict, verdict_column),
                    id=name or label,
                )
                yield with_origin(reply, {"answer": row.values[gold_column]} | cells)


def named_columns(verdict: str | None, id: str | None, model: str | None) -> dict[str, str]:
    """The columns that the user named, by the usual name that each stands for."""
    return {usual: name for usual, name in (("correct", verdict), ("id", id), ("model", model)) if name}


def _rows(path: Path, required: list[str], verdict_column: str | None) -> Iterator[Row]:
    """The table's rows. After the last, a notice names any column of verdicts that went unused."""
    unused = [] if verdict_column else [name for name in _named_like_verdicts(path) if name not in required]
    optional = [name for name in (*_OPTIONAL, *ORIGIN_FIELDS) if name not in required]
    filled = set()
    with column_advice({"gold": "--gold-column", "response": "--response-column"}):
        for row in read_rows(path, required, [*optional, *unused]):
            for name in [name for name in unused if row.values.get(name) not in (None, "")]:
                filled.add(name)
                if not _holds_verdicts(row.values[name]):
                    unused.remove(name)
            yield row
    if names := [fields.shown(name) for name in unused if name in filled]:
        notify(f"{path}: to set its own verdicts beside ours, add --verdict-column {' or '.join(names)}")


def _named_like_verdicts(path: Path) -> list[str]:
    """No column, if the table has the usual one."""
    with suppress(BadInput):  # Reading the rows reports the fault better.
        columns = columns_of(path)
        if "correct" not in map(folded, columns):
            return [name for name in columns if _VERDICT_NAME.fullmatch(name.strip())]
    return []


def _holds_verdicts(cell: object) -> bool:
    return all(fields.verdict_of(one) is not None for one in (cell if isinstance(cell, list) else [cell]))


def _refuse_summary(gold: str, cells: dict[str, object]) -> None:
    """A spreadsheet's last row would count as one more wrong reply."""
    for label in (gold,) if gold else cells.values():
        if isinstance(label, str) and fields.is_summary(label):
            raise FieldFault(f"{fields.shown(label)} seems to sum up the replies; remove the row")


def _label(cells: dict[str, object], role: str, column: str) -> str | None:
    if role not in cells:
        return None
    if not (label := text_of(cells[role], column).strip()):
        raise FieldFault(f"{column!r} is empty")
    return label


def _responses(value: object, column: str) -> list[str]:
    samples = value if isinstance(value, list) and not is_chat(value) else [value]
    samples = [[one] if is_chat([one]) else one for one in samples]
    return [text_of(last_message(one) if is_chat(one) else one, column) for one in samples] or [""]


def _recorded(value: object, column: str) -> dict[str, bool]:
    if not text_of(value, column).strip():
        return {}
    if (verdict := fields.verdict_of(value)) is None:
        advice = "rename the column" if column == "correct" else "name another column"
        raise FieldFault(f"{column!r} holds {fields.shown(value)}; write true or false, or {advice}")
    return {fields.RECORDED: verdict}
