"""Matching the column names that were asked for to those in a file."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from mathaudit.rows.escape import terminal_text
from mathaudit.rows.record import FileFault, NoSuchColumn

ABSENT = object()
LISTED_COLUMNS = 30


def folded(name: str) -> str:
    return name.strip().casefold()


@lru_cache(maxsize=256)
def match(columns: tuple[str, ...], name: str) -> str | None:
    """The column that `name` means: itself, or else the same but for case and surrounding blanks."""
    found = [c for c in columns if c == name] or [c for c in columns if folded(c) == folded(name)]
    if len(found) > 1:
        raise FileFault(f"column {name!r} is ambiguous: there are {_listed(found)}; rename all but one")
    return found[0] if found else None


def splits(name: str) -> Iterator[tuple[str, str]]:
    """Each way to read a dotted name as a field and a path inside it."""
    return ((name[:at], name[at + 1 :]) for at, character in enumerate(name) if character == ".")


def look_up(value: Any, name: str) -> object:
    """The field of `value` that a plain or dotted name reaches, or ABSENT."""
    if value is None:
        return None
    if isinstance(value, list):
        value = {str(position): item for position, item in enumerate(value)}
    if not isinstance(value, dict):
        return ABSENT
    columns = tuple(value)
    if (column := match(columns, name)) is not None:
        return value[column]
    if "." in name:
        for head, rest in splits(name):
            column = match(columns, head)
            if column is not None and (found := look_up(value[column], rest)) is not ABSENT:
                return found
    return ABSENT


def either(names: Sequence[str]) -> str:
    return " or ".join(map(repr, names))


def no_such_column(names: Sequence[str], columns: Iterable[str]) -> NoSuchColumn:
    present = {folded(column): column for column in columns}
    near = [close for name in names for close in get_close_matches(folded(name), present, n=1)]
    fact = f"has no column {either(names)}. Its columns are {_listed([*present.values()])}"
    return NoSuchColumn(fact, present[near[0]] if near else None)


def _listed(columns: Sequence[str]) -> str:
    shown = ", ".join(f"'{terminal_text(column[:60])}'" for column in columns[:LISTED_COLUMNS])
    return shown + (f" and {len(columns) - LISTED_COLUMNS} more" if len(columns) > LISTED_COLUMNS else "")
