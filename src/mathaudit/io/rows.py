"""Users' tables as a stream of rows, whatever their format. See docs/files.md."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io.columns import (
    ABSENT,
    OVER_LIMIT,
    TOO_LARGE,
    FileFault,
    Names,
    Record,
    as_names,
    either,
    look_up,
    no_such_column,
)
from mathaudit.io.escape import plain_text
from mathaudit.io.formats import (
    ENDINGS,
    check_ending,
    ending_of,
    faults_of,
    is_owner_note,
    is_pipe,
    name_of,
    records_of,
    uncompressed,
)
from mathaudit.io.json_document import keys_of

# JSON has no header: a column is absent from the file when this many opening rows all lack it.
OPENING_ROWS = 1000

# Some benchmarks keep a problem's story apart from what it asks.
STORIES = ("body", "context", "story")

_SURROGATE = re.compile(r"[\ud800-\udfff]")

# A pipe can be read only once, so what `columns_of` opened waits here for `read_rows`.
_opened_pipes: dict[Path, Iterator[Record]] = {}


@dataclass(slots=True)
class Row:
    """The wanted columns of one data row or, in `problem`, why it has none."""

    index: int
    place: str
    values: dict[str, object]
    problem: str | None = None
    fields: dict[str, object] | None = None
    """Every column, if `read_rows` was asked for whole rows."""

    @property
    def over_limit(self) -> bool:
        """Whether the row is only too large or deep, rather than malformed."""
        return self.problem in OVER_LIMIT

    def text(self, column: str) -> str:
        """A cell as text: lines end in LF, numbers keep every digit, and null or absent is empty."""
        value = self.values.get(column)
        if isinstance(value, str):
            return _tidied(value)
        if self.problem:
            raise BadInput(f"{self.place}: {self.problem}")
        if isinstance(value, list | dict):
            kind = "a list" if isinstance(value, list) else "an object"
            raise BadInput(f"{self.place}: {column!r} holds {kind}, not text")
        return plain_text(value)

    def lines(self, column: str) -> str:
        """As `text`, but a list of texts, such as the steps of a solution, gives a line for each."""
        value = self.values.get(column)
        if isinstance(value, list) and all(isinstance(line, str) for line in value):
            return _tidied("\n".join(value))
        return self.text(column)


class QuestionColumns:
    """A table's questions: the named columns joined, or else a usual column after any story."""

    def __init__(self, named: Names = None, usual: tuple[str, ...] = ("question",)) -> None:
        self.named, self.usual = as_names(named), usual
        self.required: tuple[str | tuple[str, ...], ...] = self.named or (usual,)
        self.optional = () if self.named else (*usual, *STORIES)

    def text(self, row: Row) -> str:
        if self.named:
            parts = [row.lines(column) for column in self.named]
        else:
            asked = next(filter(None, map(row.lines, self.usual)), "")
            stories = (row.text(column) for column in STORIES if isinstance(row.values.get(column), str))
            story = next(filter(None, stories), "")
            parts = [story, asked] if asked and story.strip() not in asked else [asked]
        return parts[0] if len(parts) == 1 else " ".join(filter(None, map(str.strip, parts)))


def _tidied(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # JSON can spell half a character, as when an emoji is cut short. UTF-8 cannot.
    return text if text.isascii() else _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)


def read_rows(
    path: Path,
    required: Sequence[str | tuple[str, ...]],
    optional: Sequence[str] = (),
    *,
    whole: bool = False,
) -> Iterator[Row]:
    """Stream a table's rows. A tuple in `required` asks for at least one of its columns.

    A fault of one row sets its `problem`. A fault of the file raises BadInput, while iterating.
    """
    groups = [(entry,) if isinstance(entry, str) else entry for entry in required]
    names = list(dict.fromkeys(chain(*groups, optional)))
    with faults_of(path):
        records = _records(path, names, groups, whole)
        seen: dict[str, None] = {}
        rows = _rows(records, name_of(path), groups, names, seen, whole)
        opening = []
        for row in rows:
            opening.append(row)
            if not row.problem or len(opening) == OPENING_ROWS:
                break
        if not opening:
            raise FileFault("has no rows")
        if opening[-1].problem and not all(row.over_limit for row in opening):
            _refuse_unusable(name_of(path), next(row for row in opening if not row.over_limit), groups, seen)
        yield from opening
        yield from rows


def columns_of(path: Path) -> list[str]:
    """The top-level columns of the first readable row. A pipe can still be given to `read_rows` after."""
    try:
        return _opening_columns(path)
    except BadInput as error:
        # Some harnesses write a whole log as one object, which may be far larger than a row, or hold NaN.
        is_document = re.search(f" 1: {TOO_LARGE}$|at row 1 .lexical error: invalid char", str(error))
        if is_document and ending_of(path) == ".json" and (keys := keys_of(path)):
            return keys
        raise


def _opening_columns(path: Path) -> list[str]:
    with faults_of(path):
        records = _records(path)
        opening: list[Record] = []
        for record in records:
            opening.append(record)
            if isinstance(record[2], dict):
                if is_pipe(path):
                    _opened_pipes[path] = chain(opening, records)
                return list(record[2])
            if len(opening) == OPENING_ROWS:
                break
        if not opening:
            raise FileFault("has no rows")
        unit, number, problem = opening[0]
        raise BadInput(f"{name_of(path)}, {unit} {number}: {problem}")


def is_table(path: Path) -> bool:
    return uncompressed(path).suffix.lower() in ENDINGS and not is_owner_note(path)


def count_rows(path: Path, required: Sequence[str] = (), optional: Sequence[str] = ()) -> int:
    """Raises BadInput at a row that would stop a build. The columns also tell a CSV header from a title."""
    count = 0
    for row in read_rows(path, required, optional):
        if row.problem and not row.over_limit:
            raise BadInput(f"{row.place}: {row.problem}")
        count += 1
    return count


def check_rows(raw: Path, found: int, pinned: int | None) -> None:
    """Raise CheckFailed unless the count of rows is the pinned one."""
    if pinned not in (None, found):
        raise CheckFailed(
            f"{raw}: has {found:,} rows, but the config pins {pinned:,}. "
            f"If it is the file that you meant, write `rows: {found}` in its entry under `sources`."
        )


def _records(
    path: Path, names: Sequence[str] = (), groups: Sequence[tuple[str, ...]] = (), whole: bool = False
) -> Iterator[Record]:
    if path in _opened_pipes:
        return _opened_pipes.pop(path)
    if not is_pipe(path):
        if path.is_dir():
            raise FileFault("is a folder; name a file in it")
        check_ending(path, ENDINGS)
        if not path.stat().st_size:
            raise FileFault("is empty")
    return records_of(path, names, groups, whole=whole)


def _rows(
    records: Iterator[Record],
    file: str,
    groups: list[tuple[str, ...]],
    names: list[str],
    seen: dict[str, None],
    whole: bool,
) -> Iterator[Row]:
    """Pick the wanted columns, and note in `seen` those of opening rows that lack a required one."""
    for index, (unit, number, fields) in enumerate(records):
        place = f"{file}, {unit} {number}"
        if isinstance(fields, str):
            yield Row(index, place, {}, fields)
            continue
        values = {}
        for name in names:
            if name in fields:
                values[name] = fields[name]
            elif (value := look_up(fields, name)) is not ABSENT:
                values[name] = value
        for group in groups:
            if group[0] not in values and values.keys().isdisjoint(group):
                if index < OPENING_ROWS:
                    seen.update(dict.fromkeys(chain(fields, values)))
                yield Row(index, place, {}, f"the row has no field {either(group)}")
                break
        else:
            yield Row(index, place, values, None, fields if whole else None)


def _refuse_unusable(file: str, first: Row, groups: list[tuple[str, ...]], seen: dict[str, None]) -> None:
    """When no opening row could be read, the fault is the file's."""
    if not seen:
        raise BadInput(f"{first.place}: {first.problem}")
    for group in groups:
        if seen.keys().isdisjoint(group):
            raise no_such_column(file, group, seen)
