"""What the readers of all formats share: records, their limits and faults, and finding a column by name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TextIO

from mathaudit.errors import BadInput
from mathaudit.io.escape import terminal_text

MAX_ROW_CHARACTERS = 16_000_000
MAX_NESTING = 1000
TOO_LARGE = f"the row is over the limit of {MAX_ROW_CHARACTERS:,} characters"
TOO_DEEP = f"the row is nested beyond the limit of about {MAX_NESTING:,} levels"
HUGE_NUMBER = "a number is over the limit of 4,300 digits"
OVER_LIMIT = (TOO_LARGE, TOO_DEEP, HUGE_NUMBER)
NOT_UTF8 = "is not UTF-8 text; save it as UTF-8"
LISTED_COLUMNS = 30
ABSENT = object()

# Where a row is (such as "line", 12), then its fields or the reason why it cannot be read.
Record = tuple[str, int, dict[str, Any] | str]

# One column, several to be joined, or none named.
Names = str | Sequence[str] | None


class FileFault(Exception):
    """The file cannot be read any further. `faults_of` adds its name."""


class NoSuchColumn(BadInput):
    """A file lacks `column`. `fact` is the message without its guess at the column that was meant."""

    column: str
    fact: str


def next_line(stream: TextIO) -> str:
    """One line, cut just past the size limit so that an endless one costs no memory."""
    return stream.readline(MAX_ROW_CHARACTERS + 1)


def lines_from(line: str, stream: TextIO) -> Iterator[str]:
    """`line`, then the rest of the stream. What a line holds beyond the size limit is dropped."""
    if "\0" in line[:4]:
        raise FileFault(NOT_UTF8)
    while line:
        yield line
        while len(line) > MAX_ROW_CHARACTERS and not line.endswith("\n"):
            line = next_line(stream)
        line = next_line(stream)


def as_names(names: Names) -> tuple[str, ...]:
    return tuple(filter(None, [names] if isinstance(names, str) else names or ()))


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


def no_such_column(file: str, names: Sequence[str], columns: Iterable[str]) -> NoSuchColumn:
    """The error for a file that has none of `names`, of which the first is the usual one."""
    present = {folded(column): column for column in columns}
    near = [close for name in names for close in get_close_matches(folded(name), present, n=1)]
    fact = f"{file}: has no column {either(names)}. Its columns are {_listed([*present.values()])}"
    error = NoSuchColumn(f"{fact}; the nearest is {present[near[0]]!r}" if near else fact)
    error.column, error.fact = names[0], fact
    return error


def _listed(columns: Sequence[str]) -> str:
    shown = ", ".join(f"'{terminal_text(column[:60])}'" for column in columns[:LISTED_COLUMNS])
    return shown + (f" and {len(columns) - LISTED_COLUMNS} more" if len(columns) > LISTED_COLUMNS else "")


@contextmanager
def column_advice(options: Mapping[str, str]) -> Iterator[None]:
    """Add to the error for a missing column the option that names another. `options` is by column."""
    try:
        yield
    except NoSuchColumn as error:
        if error.column not in options:
            raise
        raise BadInput(f"{error}. Name the {error.column} column with {options[error.column]}") from None
