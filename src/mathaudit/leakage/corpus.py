"""The files of a corpus, and their documents as a stream of pieces of bounded size."""

import glob
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from mathaudit.errors import BadInput
from mathaudit.io.columns import (
    ABSENT,
    NOT_UTF8,
    OVER_LIMIT,
    FileFault,
    either,
    look_up,
    match,
    no_such_column,
)
from mathaudit.io.escape import plain_text
from mathaudit.io.formats import (
    ENDINGS,
    KEEP_BYTES,
    STANDARD_INPUT,
    check_ending,
    ending_of,
    faults_of,
    is_owner_note,
    name_of,
    open_text,
    records_of,
)
from mathaudit.io.rows import OPENING_ROWS
from mathaudit.io.terminal import notify
from mathaudit.leakage.matcher.hits import Document

TEXT_ENDINGS = (".txt", ".text", ".md", ".rst", ".tex", ".html", ".htm")
CORPUS_ENDINGS = (*ENDINGS, *TEXT_ENDINGS)
TEXT_COLUMNS = (
    *("text", "question", "messages", "conversations", "conversation"),
    *("problem", "prompt", "query", "instruction", "input", "content"),
)
SOLUTION_COLUMNS = ("solution", "answer", "response", "output", "completion")
ASSISTANT_ROLES = ("assistant", "gpt", "model", "bot")
_CONTENT_FIELDS = ("content", "value", "text", "parts")

PIECE = 250_000
OVERLAP = 10_000
"""Characters that a piece shares with the next, so that one of them holds the whole of any problem."""
MAX_SOLUTION = 20_000
_STRAY_BYTE = re.compile(r"[\udc80-\udcff]")


class CorpusFile(NamedTuple):
    path: Path
    name: str
    """The name in messages and matches."""
    root: Path
    """The folder that was named, or else the file's own."""
    is_named: bool = True
    """False for a file found in a folder or by a glob, which is passed over if it is not a corpus."""

    @property
    def is_readable(self) -> bool:
        path = self.path
        return self.is_named or (
            path.is_file() and ending_of(path) in CORPUS_ENDINGS and not is_owner_note(path)
        )


def corpus_files(arguments: Sequence[str | os.PathLike[str]]) -> list[CorpusFile]:
    """Each file once, in the order given. Those of a folder or glob are sorted by name."""
    files: dict[str, CorpusFile] = {}
    for argument in (os.fspath(given) for given in arguments):
        if not (found := list(_files(argument))):
            raise BadInput(f"{argument}: {'holds no files' if Path(argument).is_dir() else 'no such file'}")
        for file in found:
            files.setdefault(os.path.realpath(file.path), file)
    return list(files.values())


def _files(argument: str) -> Iterator[CorpusFile]:
    is_named = Path(argument) in STANDARD_INPUT or Path(argument).exists()
    # Path.glob takes no absolute pattern.
    names = [argument] if is_named else sorted(glob.glob(argument, recursive=True))  # noqa: PTH207
    for path in map(Path, filter(None, names)):
        if path.is_dir():
            yield from (CorpusFile(file, str(file), path, False) for file in _under(path, frozenset()))
        else:
            yield CorpusFile(path, name_of(path), path.parent, is_named)


def _under(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Hidden entries are left out. Links are followed, but not in a circle."""
    if (real := folder.resolve()) not in above:
        for path in sorted(folder.iterdir()):
            if not path.name.startswith("."):
                yield from _under(path, above | {real}) if path.is_dir() else [path]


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
        return [name for name in (*self.text, self.solution) if name and not picked(row, (name,))]

    def documents_in(self, row: Mapping[str, Any]) -> dict[str, Document]:
        """By column, or by message, as in `messages.0`. Empty if the row has none of the columns."""
        values = picked(row, self.texts)
        solutions = picked(row, self.solutions).values()
        solution = next((text_of("", s) for s in solutions if s and not isinstance(s, dict | list)), "")
        if len(self.text) > 1 and values:
            joined = "\n".join(text_of(name, value) for name, value in values.items())
            return {"+".join(values): Document(joined, solution)}
        documents: dict[str, Document] = {}
        for name, value in values.items():
            if isinstance(value, list) and value and all(isinstance(turn, dict) for turn in value):
                documents.update(_turns(name, value, solution))
            else:
                documents[name] = Document(text_of(name, value), solution)
        return documents


USUAL_COLUMNS = Columns()


def picked(row: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, object]:
    found = ((name, look_up(row, name)) for name in _possible(tuple(row), names))
    return {name: value for name, value in found if value is not ABSENT}


@lru_cache(maxsize=256)
def _possible(columns: tuple[str, ...], names: tuple[str, ...]) -> list[str]:
    columns = tuple(column for column in columns if column)
    return [name for name in names if "." in name or match(columns, name) is not None]


def _turns(name: str, chat: list[dict[str, Any]], solution: str) -> Iterator[tuple[str, Document]]:
    """Each message, with the reply to it as its solution."""
    if not any(body in turn for turn in chat for body in _CONTENT_FIELDS):
        raise NotText(f"{name!r} holds objects that are not chat messages")
    said = [(role_of(turn), text_of(name, body_of(turn))) for turn in chat]
    for at, ((_, text), (speaker, reply)) in enumerate(pairwise([*said, ("", "")])):
        yield f"{name}.{at}", Document(text, reply if speaker in ASSISTANT_ROLES else solution)


def role_of(turn: dict[str, Any]) -> str:
    return str(turn.get("role") or turn.get("from")).lower()


def body_of(turn: dict[str, Any]) -> object:
    """The content of a message or one of its parts. None for an image or a tool call."""
    return next((turn[body] for body in _CONTENT_FIELDS if turn.get(body) is not None), None)


def text_of(name: str, value: object) -> str:
    if isinstance(value, list):
        parts = (body_of(part) if isinstance(part, dict) else part for part in value)
        return "\n".join(plain_text(part) for part in parts if part is not None)
    if isinstance(value, dict):
        raise NotText(f"{name!r} holds an object, not text; name a field in it, as in {name}.text")
    return value.decode(errors=KEEP_BYTES) if isinstance(value, bytes) else plain_text(value)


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
    continues: bool = False
    problem: str | None = None
    """Why the row could not be read. Its document is then empty."""


def pieces_of(path: Path, columns: Columns = USUAL_COLUMNS) -> Iterator[Piece]:
    """At least one piece for each row, in order. A fault of the whole file raises BadInput."""
    with faults_of(path):
        check_ending(path, CORPUS_ENDINGS)
        if ending_of(path) in TEXT_ENDINGS:
            yield from _text_pieces(path)
        else:
            yield from _table_pieces(path, columns)


def _text_pieces(path: Path) -> Iterator[Piece]:
    line = 1
    with open_text(path, errors=KEEP_BYTES) as stream:
        for offset, text, continues in _overlapping(stream):
            if not offset and "\0" in text[:4]:
                raise FileFault(NOT_UTF8)
            yield Piece(Place(0, "line", line, sys.maxsize), None, Document(text), offset, continues)
            line += text.count("\n", 0, PIECE - OVERLAP)


def _overlapping(stream: TextIO) -> Iterator[tuple[int, str, bool]]:
    offset, text = 0, stream.read(PIECE)
    while more := stream.read(PIECE - OVERLAP):
        yield offset, text, True
        offset, text = offset + PIECE - OVERLAP, text[-OVERLAP:] + more
    yield offset, text, False


def _table_pieces(path: Path, columns: Columns) -> Iterator[Piece]:
    records = records_of(path, (*columns.texts, *columns.solutions), corpus=True)
    held: list[Piece] | None = []  # Until a row shows that the file is a corpus.
    seen: dict[str, None] = {}
    for row, (record, following) in enumerate(pairwise(chain(records, [("", sys.maxsize, "")]))):
        unit, number, fields = record
        pieces = row_pieces(Place(row, unit, number, following[1]), fields, columns)
        if held is not None:
            # A row over a limit may well be a document, so its file is not passed over.
            if (first := next(pieces)).problem and first.problem not in OVER_LIMIT:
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


def row_pieces(place: Place, fields: dict[str, Any] | str, columns: Columns) -> Iterator[Piece]:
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
        return "the row is not UTF-8 text"
    return documents or _lacking(columns)


def _lacking(columns: Columns) -> str:
    return f"the row has no field {either(columns.texts[:3])}"


def _why_unusable(name: str, unread: list[Piece], seen: dict[str, None], columns: Columns) -> str:
    if not unread:
        return f"{name}: has no rows"
    if (first := unread[0]).problem == _lacking(columns):
        advice = "Name the text's column with --text-column; a CSV or TSV file needs a header row"
        return f"{no_such_column(name, columns.texts[:3], seen)}. {advice}"
    return f"{name}, {first.place.unit} {first.place.first}: {first.problem}"
