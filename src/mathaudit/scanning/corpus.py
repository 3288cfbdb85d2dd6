"""The documents of a corpus file, as a stream of pieces of bounded size."""

import re
import sys
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from mathaudit.errors import BadInput
from mathaudit.notices import notify
from mathaudit.overlap.hits import Document
from mathaudit.rows.names import either, no_such_column
from mathaudit.rows.read import OPENING_ROWS
from mathaudit.rows.record import OVER_LIMIT, FileFault
from mathaudit.rows.source import faults_of, name_of
from mathaudit.scanning.columns import Columns, NotText
from mathaudit.scanning.formats import TEXT_ENDINGS, TOO_MANY_BYTES, ending_of, opened, table_records

PIECE = 250_000
OVERLAP = 10_000
"""Characters that a piece shares with the next, so that one of them holds the whole of any problem."""
MAX_SOLUTION = 20_000
USUAL_COLUMNS = Columns()
NOT_UTF8 = "the row is not UTF-8 text"

# Such a row may well be a document, so its file is not passed over.
_OVER_LIMIT = (*OVER_LIMIT, TOO_MANY_BYTES)
_STRAY_BYTE = re.compile(r"[\udc80-\udcff]")


class NoDocuments(BadInput):
    """A file is empty, or is some other table than a corpus."""


class Place(NamedTuple):
    """A file's row, counted from 0. It fills the lines or rows from `first` to before `stop`, from 1."""

    row: int
    unit: str
    first: int
    stop: int


class Piece(NamedTuple):
    """The part of a row's `column` that starts at `offset`. A text file is one row with no column."""

    place: Place
    column: str | None
    document: Document
    offset: int = 0
    goes_on: bool = False
    problem: str | None = None
    """Why the row could not be read. Its document is then empty."""


def pieces_of(path: Path, columns: Columns = USUAL_COLUMNS) -> Iterator[Piece]:
    """At least one piece for each row, in order. A fault of the whole file raises BadInput."""
    with faults_of(path):
        if ending_of(path) in TEXT_ENDINGS:
            yield from _text_pieces(path)
        else:
            yield from _table_pieces(path, columns)


def _text_pieces(path: Path) -> Iterator[Piece]:
    line = 1
    with opened(path) as stream:
        for offset, text, goes_on in _overlapping(stream):
            if not offset and "\0" in text[:4]:
                raise FileFault("is not UTF-8 text; save it as UTF-8")
            yield Piece(Place(0, "line", line, sys.maxsize), None, Document(text), offset, goes_on)
            line += text.count("\n", 0, PIECE - OVERLAP)


def _overlapping(stream: TextIO) -> Iterator[tuple[int, str, bool]]:
    offset, text = 0, stream.read(PIECE)
    while more := stream.read(PIECE - OVERLAP):
        yield offset, text, True
        offset, text = offset + PIECE - OVERLAP, text[-OVERLAP:] + more
    yield offset, text, False


def _table_pieces(path: Path, columns: Columns) -> Iterator[Piece]:
    records = table_records(path, (*columns.texts, *columns.solutions))
    held: list[Piece] | None = []  # Until a row shows that the file is a corpus.
    seen: dict[str, None] = {}
    for row, (record, following) in enumerate(pairwise(chain(records, [("", sys.maxsize, "")]))):
        unit, number, fields = record
        pieces = _row_pieces(Place(row, unit, number, following[1]), fields, columns)
        if held is not None:
            if (first := next(pieces)).problem and first.problem not in _OVER_LIMIT:
                held.append(first)
                if isinstance(fields, dict):
                    seen.update(dict.fromkeys(fields))
                if row < OPENING_ROWS:
                    continue
                break
            pieces, held = chain(held, [first], pieces), None
            if isinstance(fields, dict) and (missing := columns.named_but_not_in(fields)):
                notify(f"warning: {name_of(path)}, {unit} {number}: the row has no field {either(missing)}")
        yield from pieces
    if held is not None:
        raise NoDocuments(_why_unusable(name_of(path), held, seen, columns))


def _row_pieces(place: Place, fields: dict[str, Any] | str, columns: Columns) -> Iterator[Piece]:
    documents = fields if isinstance(fields, str) else _documents(fields, columns)
    if isinstance(documents, str):
        yield Piece(place, None, Document(""), problem=documents)
        return
    for column, (text, solution) in documents.items():
        for offset in range(0, max(1, len(text) - OVERLAP), PIECE - OVERLAP):
            document = Document(text[offset : offset + PIECE], solution[-MAX_SOLUTION:])
            yield Piece(place, column, document, offset, offset + PIECE < len(text))


def _documents(fields: dict[str, Any], columns: Columns) -> dict[str, Document] | str:
    try:
        documents = columns.documents_in(fields)
    except (NotText, FileFault) as fault:
        return str(fault)
    if any(not text.isascii() and _STRAY_BYTE.search(text) for text, _ in documents.values()):
        return NOT_UTF8
    return documents or _lacking(columns)


def _lacking(columns: Columns) -> str:
    return f"the row has no field {either(columns.texts[:3])}"


def _why_unusable(name: str, unread: list[Piece], seen: dict[str, None], columns: Columns) -> str:
    if not unread:
        return f"{name}: has no rows"
    if (first := unread[0]).problem == _lacking(columns):
        advice = "Name the text's column with --text-column; a CSV or TSV file needs a header row"
        return f"{name}: {no_such_column(columns.texts[:3], seen)}. {advice}"
    return f"{name}, {first.place.unit} {first.place.first}: {first.problem}"
