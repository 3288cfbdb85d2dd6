"""Plain tables: a gold and a response a row, and whatever else the user has."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.grader import gold_answer
from mathaudit.grading.reply import Reply
from mathaudit.logs import fields
from mathaudit.logs.fields import FieldFault, text_of
from mathaudit.logs.messages import is_chat, last_said
from mathaudit.rows.read import read_rows

UNNAMED_TASK = "table"
_OPTIONAL = ("item", "id", "model", "task", "question", "problem", "subject", "correct", "finish_reason")


def table_replies(
    path: Path, gold_column: str, response_column: str, verifier_column: str | None, model: str | None
) -> Iterator[Reply]:
    required = [gold_column, response_column, *([verifier_column] if verifier_column else [])]
    numberings: defaultdict[str, fields.Numbering] = defaultdict(fields.Numbering)
    model = model or ("stdin" if str(path) == "-" else fields.stem_of(path))
    for row in read_rows(path, required, [name for name in _OPTIONAL if name not in required]):
        if row.problem:
            raise BadInput(f"{row.place}: {row.problem}")
        with fields.faults_at(row.place, "a row of replies"):
            cells = {name: value for name, value in row.values.items() if name not in required}
            said = {name: text_of(cells.get(name), name).strip() for name in ("model", "task", "subject")}
            task = said["task"] or UNNAMED_TASK
            name = _id(cells)
            responses = _responses(row.values[response_column], response_column)
            scores = fields.verifier_scores(row.values, verifier_column, len(responses))
            verdicts = fields.one_each(cells.get("correct"), "correct", len(responses))
            reasons = fields.one_each(cells.get("finish_reason"), "finish_reason", len(responses))
            for response, score, verdict, reason in zip(responses, scores, verdicts, reasons, strict=True):
                yield Reply(
                    item=row.index if name is None else numberings[task](name),
                    sample=0,
                    gold=gold_answer(text_of(row.values[gold_column], gold_column)),
                    response=response,
                    model=said["model"] or model,
                    task=task,
                    question=fields.first_text(cells, fields.QUESTION_FIELDS),
                    subject=said["subject"] or None,
                    cut_off=reason in ("length", "max_tokens"),
                    verifier_score=score,
                    recorded=_recorded(verdict),
                    id=name,
                )


def _id(cells: dict[str, object]) -> str | None:
    for column in ("item", "id"):
        if column in cells:
            if not (name := text_of(cells[column], column).strip()):
                raise FieldFault(f"{column!r} is empty")
            return name
    return None


def _responses(value: object, column: str) -> list[str]:
    samples = value if isinstance(value, list) and not is_chat(value) else [value]
    return [text_of(last_said(one) if is_chat(one) else one, column) for one in samples] or [""]


def _recorded(value: object) -> dict[str, bool]:
    if not text_of(value, "correct").strip():
        return {}
    if (verdict := fields.verdict_of(value)) is None:
        raise FieldFault(f"'correct' holds {fields.shown(value)}; write true or false")
    return {fields.RECORDED: verdict}
