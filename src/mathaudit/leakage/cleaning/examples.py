"""What a row teaches: its question, the solutions to it, and its gold answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeGuard

from mathaudit.io.columns import ABSENT, folded, look_up
from mathaudit.io.escape import plain_text
from mathaudit.leakage.corpus import ASSISTANT_ROLES, Columns, body_of, picked, role_of, text_of

# `answer` comes last: beside any of the others it is a bare result.
SOLUTIONS = ("solution", "response", "output", "completion", "generated_solution", "rationale", "answer")
# Two rows that differ in one of these ask different things in the same words.
SETTINGS = ("body", "context", "passage", "table", "options", "choices", "image", "images")
_INSTRUCTING_ROLES = ("system", "developer")

Chat = list[dict[str, Any]]


class Example(NamedTuple):
    question: str
    solutions: tuple[str, ...]
    """One, or a chat's replies, or none if the row has no column for them."""
    gold: str = ""
    source: str = ""
    """The column of the solutions."""


def example_of(row: Mapping[str, Any], columns: Columns, gold_column: str | None) -> Example:
    """A chat's replies are its solutions, unless a column is named for them."""
    texts = picked(row, columns.texts)
    usual = tuple(name for name in SOLUTIONS if name != folded(gold_column or ""))
    cells = picked(row, (columns.solution,) if columns.solution else usual)
    # Of several columns, the first that is filled. With a gold, an empty reply must not borrow another.
    source = next((name for name, cell in cells.items() if cell or gold_column), next(iter(cells), ""))
    parts = [*map(plain_text, picked(row, () if columns.text else SETTINGS).values())]
    solutions: tuple[str, ...] = ()
    if source:
        cell = cells[source]
        solutions = _replies(cell) if _is_chat(cell) else (text_of(source, cell),)
    for name, cell in texts.items():
        if not _is_chat(cell):
            parts.append(text_of(name, cell))
            continue
        unasked = (*ASSISTANT_ROLES, *_INSTRUCTING_ROLES)
        parts += [_said(turn) for turn in cell if role_of(turn) not in unasked]
        if not columns.solution and (_replies(cell) or not source):
            source, solutions = name, _replies(cell)
    question = "\n".join(dict.fromkeys(filter(None, parts)))
    return Example(question, solutions, _gold(row, gold_column), source)


def _is_chat(cell: object) -> TypeGuard[Chat]:
    return isinstance(cell, list) and bool(cell) and all(isinstance(turn, dict) for turn in cell)


def _replies(chat: Chat) -> tuple[str, ...]:
    return tuple(_said(turn) for turn in chat if role_of(turn) in ASSISTANT_ROLES)


def _said(turn: dict[str, Any]) -> str:
    return text_of("content", body_of(turn))


def _gold(row: Mapping[str, Any], column: str | None) -> str:
    cell = look_up(row, column) if column else ABSENT
    if cell is ABSENT:
        return ""
    gold = ", ".join(map(plain_text, cell)) if isinstance(cell, list) else plain_text(cell)
    # A gold that was cut from a key may keep some of the marks before it.
    return gold.strip().lstrip("#").strip()
