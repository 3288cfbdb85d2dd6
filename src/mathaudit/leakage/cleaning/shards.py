"""The files to clean, tried before any work is done, and their rows."""

import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.io.columns import ABSENT, FileFault, Record, look_up, no_such_column
from mathaudit.io.files import sha256_of
from mathaudit.io.formats import ENDINGS, WORKBOOKS, ending_of, faults_of, is_pipe, records_of
from mathaudit.io.rows import OPENING_ROWS
from mathaudit.io.terminal import notify
from mathaudit.leakage.clean_copy import NO_COPY, layout_of
from mathaudit.leakage.cleaning.checks import Candidate
from mathaudit.leakage.cleaning.examples import SOLUTIONS, Example, example_of
from mathaudit.leakage.cleaning.results import Options
from mathaudit.leakage.corpus import (
    TEXT_ENDINGS,
    Columns,
    CorpusFile,
    NoDocuments,
    NotText,
    Place,
    pieces_of,
    row_pieces,
)

_NO_EXAMPLE = Example("", ())


class Shard(NamedTuple):
    path: Path
    name: str
    """Its path under `kept/`."""
    sha256: str
    stamp: tuple[int, int]

    def check_unchanged(self) -> None:
        if _stamp(self.path) != self.stamp:
            raise BadInput(f"{self.path}: changed while it was being cleaned")


class Row(NamedTuple):
    place: Place
    fields: dict[str, Any] | None
    candidate: Candidate


def shards_of(files: Sequence[CorpusFile], options: Options) -> list[Shard]:
    """A file that was named must be usable. One from a folder or a glob is passed over if it is no corpus."""
    usable, reason = [], "it holds no files"
    for file in files:
        try:
            _try(file, options)
        except NoDocuments as error:
            if file.is_named:
                raise
            reason = str(error)
            notify(f"warning: passed over {reason}")
        else:
            usable.append(file)
    if not usable:
        raise BadInput(f"there is nothing to clean: {reason}")
    shards = []
    for file, name in layout_of(usable).items():
        stamp = _stamp(file.path)
        shards.append(Shard(file.path, name.as_posix(), sha256_of(file.path), stamp))
    return shards


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _try(file: CorpusFile, options: Options) -> None:
    if not file.is_readable:
        raise NoDocuments(f"{file.name}: is not a file with a known ending ({', '.join(ENDINGS)})")
    if is_pipe(file.path):
        raise BadInput(f"{file.name}: is a pipe, which cannot be copied or resumed; save it as a file")
    if ending_of(file.path) in TEXT_ENDINGS:
        raise NoDocuments(f"{file.name}: is plain text, with no rows; `scan --clean-copy` cuts leaks from it")
    if ending_of(file.path) in WORKBOOKS:
        raise NoDocuments(f"{file.name}: {NO_COPY}")
    next(pieces_of(file.path, _columns(options)))
    with faults_of(file.path), closing(_records(file.path, options)) as records:
        opening = [fields for _, _, fields in islice(records, OPENING_ROWS) if isinstance(fields, dict)]
        present = dict.fromkeys(chain.from_iterable(opening))
        for name in filter(None, (*options.text_column, options.solution_column, options.gold_column)):
            if all(look_up(fields, name) is ABSENT for fields in opening):
                raise no_such_column(file.name, [name], present)
    if options.answers and not any(
        row.candidate.example.solutions for row in islice(rows_of(file.path, options), OPENING_ROWS)
    ):
        error = no_such_column(file.name, SOLUTIONS[:2], present)
        raise BadInput(f"{error.fact}. Name the solutions to grade with --solution-column")


def _columns(options: Options) -> Columns:
    return Columns(options.text_column, options.solution_column)


def _records(path: Path, options: Options) -> Generator[Record, None, None]:
    columns = _columns(options)
    return records_of(path, (*columns.texts, *columns.solutions), whole=True, corpus=True)


def rows_of(path: Path, options: Options, start: int = 0) -> Iterator[Row]:
    """A file's rows, from that numbered `start`."""
    columns = _columns(options)
    with faults_of(path):
        pairs = enumerate(pairwise(chain(_records(path, options), [("", sys.maxsize, "")])))
        for row, ((unit, number, fields), following) in islice(pairs, start, None):
            place = Place(row, unit, number, following[1])
            candidate = _candidate(place, fields, columns, options.gold_column)
            yield Row(place, fields if isinstance(fields, dict) else None, candidate)


def _candidate(place: Place, fields: dict[str, Any] | str, columns: Columns, gold: str | None) -> Candidate:
    pieces = list(row_pieces(place, fields, columns))
    if isinstance(fields, str) or pieces[0].problem:
        return Candidate(pieces, _NO_EXAMPLE)
    try:
        return Candidate(pieces, example_of(fields, columns, gold))
    except (NotText, FileFault) as fault:
        return Candidate(list(row_pieces(place, str(fault), columns)), _NO_EXAMPLE)
