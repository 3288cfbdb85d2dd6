"""Plain tables: a gold and a response a row, and whatever else the user has."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from shlex import quote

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
from mathaudit.grading.logs.swapped import Swap
from mathaudit.io.columns import column_advice, folded
from mathaudit.io.rows import Row, columns_of, read_rows
from mathaudit.io.terminal import notify

UNNAMED_TASK = "table"
_OPTIONAL = ("item", "id", "model", "task", "question", "problem", "subject", "correct", "finish_reason")
_NAMING = ("item", "id", "model", "question", "problem")
# What a row of totals has in place of a reply: a sum, a count, or nothing.
_FIGURE = re.compile(r"[-\d\s.,%]*")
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
    columns, swap, has_models = _columns(path), Swap(), False
    for row in _rows(path, columns, [*required, *named.values()], options.verdict_column):
        if row.problem:
            raise BadInput(f"{row.place}: {row.problem}")
        with fields.faults_at(row.place, "a row of replies"):
            cells = {name: value for name, value in row.values.items() if name not in required}
            cells |= {role: row.values[column] for role, column in named.items()}
            said = {name: text_of(cells.get(name), name).strip() for name in ("model", "task", "subject")}
            task = said["task"] or UNNAMED_TASK
            label, name = _label(cells, "item", "item"), _label(cells, "id", id_column)
            item = items.number(task, label, name, row.index)
            gold, other_golds = fields.golds_of(row.values[gold_column], gold_column)
            responses = _responses(row.values[response_column], response_column)
            if row.index and all(map(_FIGURE.fullmatch, responses)):
                labels = [row.values.get(first) for first in columns[:1] if first != response_column]
                labels += [cells.get(name) for name in _NAMING] if gold else cells.values()
                _refuse_summary([gold, *labels], is_blank=not any(responses))
            if has_models and not said["model"]:
                if not any(responses) or fields.is_summary(responses[0]):
                    raise FieldFault("has no model and no reply, like a row of totals; remove the row")
                notify(f"warning: {path}: some rows name no model, and count as the model {model!r}")
            has_models |= bool(said["model"])
            if isinstance(cell := row.values[gold_column], str):
                swap.add(cell, responses[0])
            scores = fields.verifier_scores(row.values, verifier_column, len(responses))
            verdicts = fields.one_each(cells.get("correct"), verdict_column, len(responses))
            reasons = fields.one_each(cells.get("finish_reason"), "finish_reason", len(responses))
            for response, score, verdict, reason in zip(responses, scores, verdicts, reasons, strict=True):
                reply = Reply(
                    item=item,
                    sample=0,
                    gold=gold,
                    other_golds=other_golds,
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
    if swap.is_likely():
        notify(
            f"warning: {path}: {gold_column!r} reads like replies, and {response_column!r} like golds; "
            "if they are swapped, add "
            f"--gold-column {quote(response_column)} --response-column {quote(gold_column)}"
        )


def named_columns(verdict: str | None, id: str | None, model: str | None) -> dict[str, str]:
    """The columns that the user named, by the usual name that each stands for."""
    return {usual: name for usual, name in (("correct", verdict), ("id", id), ("model", model)) if name}


def _rows(path: Path, columns: list[str], required: list[str], verdict_column: str | None) -> Iterator[Row]:
    """The table's rows. After the last, a notice names any column of verdicts that went unused."""
    unused = (
        [] if verdict_column else [name for name in _named_like_verdicts(columns) if name not in required]
    )
    optional = [name for name in (*_OPTIONAL, *ORIGIN_FIELDS, *columns[:1]) if name not in required]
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


def _columns(path: Path) -> list[str]:
    with suppress(BadInput):  # Reading the rows reports the fault better.
        return columns_of(path)
    return []


def _named_like_verdicts(columns: list[str]) -> list[str]:
    """No column, if the table has the usual one."""
    if "correct" in map(folded, columns):
        return []
    return [name for name in columns if _VERDICT_NAME.fullmatch(name.strip())]


def _holds_verdicts(cell: object) -> bool:
    return all(fields.verdict_of(one) is not None for one in (cell if isinstance(cell, list) else [cell]))


def _refuse_summary(labels: list[object], is_blank: bool) -> None:
    """A total would count as one more reply. Beside a number, `mean` may be a gold or a topic."""
    for label in labels:
        if isinstance(label, str) and fields.is_summary(label) and (is_blank or "total" in label.lower()):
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
