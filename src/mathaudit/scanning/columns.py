"""Where a row of a corpus keeps its texts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from mathaudit.overlap.hits import Document
from mathaudit.rows.escape import plain_text
from mathaudit.rows.names import ABSENT, look_up, match

TEXT_COLUMNS = (
    *("text", "question", "messages", "conversations", "conversation"),
    *("problem", "prompt", "query", "instruction", "input", "content"),
)
SOLUTION_COLUMNS = ("solution", "answer", "response", "output", "completion")
_ANSWERERS = ("assistant", "gpt", "model", "bot")
_BODIES = ("content", "value", "text", "parts")


class NotText(Exception):
    """A column holds something that cannot be scanned."""


@dataclass(frozen=True)
class Columns:
    """With no names, every usual column is read. Several named `text` columns are read as one text."""

    text: tuple[str, ...] = ()
    solution: str | None = None

    @cached_property
    def texts(self) -> tuple[str, ...]:
        return self.text or TEXT_COLUMNS

    @cached_property
    def solutions(self) -> tuple[str, ...]:
        return (self.solution,) if self.solution else SOLUTION_COLUMNS

    def named_but_not_in(self, row: Mapping[str, Any]) -> list[str]:
        return [name for name in (*self.text, self.solution) if name and not _picked(row, (name,))]

    def documents_in(self, row: Mapping[str, Any]) -> dict[str, Document]:
        """By column, or by message, as in `messages.0`. Empty if the row has none of the columns."""
        values = _picked(row, self.texts)
        solutions = _picked(row, self.solutions).values()
        solution = next((_text("", s) for s in solutions if s and not isinstance(s, dict | list)), "")
        if len(self.text) > 1 and values:
            joined = "\n".join(_text(name, value) for name, value in values.items())
            return {"+".join(values): Document(joined, solution)}
        documents: dict[str, Document] = {}
        for name, value in values.items():
            if isinstance(value, list) and value and all(isinstance(turn, dict) for turn in value):
                documents.update(_turns(name, value, solution))
            else:
                documents[name] = Document(_text(name, value), solution)
        return documents


def _picked(row: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, object]:
    found = ((name, look_up(row, name)) for name in _possible(tuple(row), names))
    return {name: value for name, value in found if value is not ABSENT}


@lru_cache(maxsize=256)
def _possible(columns: tuple[str, ...], names: tuple[str, ...]) -> list[str]:
    columns = tuple(column for column in columns if column)
    return [name for name in names if "." in name or match(columns, name) is not None]


def _turns(name: str, chat: list[dict[str, Any]], solution: str) -> Iterator[tuple[str, Document]]:
    """Each message, with the reply to it as its solution."""
    if not any(body in turn for turn in chat for body in _BODIES):
        raise NotText(f"{name!r} holds objects that are not chat messages")
    said = [(turn.get("role") or turn.get("from"), _text(name, _body(turn))) for turn in chat]
    for at, ((_, text), (speaker, reply)) in enumerate(pairwise([*said, (None, "")])):
        yield f"{name}.{at}", Document(text, reply if str(speaker).lower() in _ANSWERERS else solution)


def _body(turn: dict[str, Any]) -> object:
    """Of a message or one of its parts. None for an image or a tool call."""
    return next((turn[body] for body in _BODIES if turn.get(body) is not None), None)


def _text(name: str, value: object) -> str:
    if isinstance(value, list):
        parts = (_body(part) if isinstance(part, dict) else part for part in value)
        return "\n".join(plain_text(part) for part in parts if part is not None)
    if isinstance(value, dict):
        raise NotText(f"{name!r} holds an object, not text; name a field in it, as in {name}.text")
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else plain_text(value)
