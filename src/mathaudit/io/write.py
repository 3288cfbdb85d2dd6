"""Rows as an aligned table, JSON lines or CSV, on standard output or in a file."""

import csv
import io
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, TextIO

import msgspec

from mathaudit.errors import BadInput
from mathaudit.io.escape import csv_cell, json_text, plain_text, terminal_text
from mathaudit.io.files import draft_of

# A table takes its widths from its first rows, so that it can stream. Longer cells overflow, uncut.
MEASURED_ROWS = 1000
MAX_PADDED_WIDTH = 60

Rows = Iterable[Mapping[str, object]]

_ENCODER = msgspec.json.Encoder(enc_hook=plain_text, decimal_format="number")


def write_rows(rows: Rows, columns: Sequence[str], format: str, output: Path | None) -> None:
    """Write `columns` of each row, as UTF-8. A file appears whole or not at all."""
    if format not in _WRITERS:
        raise BadInput(f"unknown format {format!r}; use {', '.join(FORMATS)}")
    # Most bad input shows by the first row: take it before printing a header or making a folder.
    rows = iter(rows)
    rows = chain(list(islice(rows, 1)), rows)
    with _faults_of(output), _opened(output) as file:
        # An escaped lone surrogate is also valid JSON.
        stream = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")
        try:
            _WRITERS[format](rows, columns, stream)
        finally:
            stream.detach()


@contextmanager
def byte_writer(output: Path | None) -> Iterator[Callable[[bytes], None]]:
    """Yield a function that writes rows already encoded by `json_lines` or `csv_lines`."""
    with _faults_of(output), _opened(output) as file:

        def write(data: bytes) -> None:
            with _faults_of(output):  # Here too, or the error would name a file opened later.
                file.write(data)
                file.flush()

        yield write


def json_lines(rows: Sequence[object]) -> bytes:
    """Compact JSON lines, quickly. A Decimal stays the number that it was when it was read."""
    try:
        data = _ENCODER.encode_lines(rows)
    except ValueError:  # A lone surrogate, or an infinite number.
        if len(rows) > 1:
            return b"".join(json_lines([row]) for row in rows)
        return json_text(rows[0]).encode(errors="backslashreplace") + b"\n"
    # Some readers split lines at these too.
    for mark in "\x85\u2028\u2029":
        data = data.replace(mark.encode(), b"\\u%04x" % ord(mark))
    return data


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [cell if type(cell) is int else csv_cell(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode(errors="backslashreplace")


@contextmanager
def _faults_of(output: Path | None) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # As in `| head`, which is no fault.
    except OSError as error:
        raise BadInput(f"{output or 'standard output'}: cannot be written ({error.strerror})") from None


@contextmanager
def _opened(output: Path | None) -> Iterator[BinaryIO]:
    if output is None or output in (Path("-"), Path("/dev/stdout")):
        sys.stdout.flush()
        yield sys.stdout.buffer
    elif output.exists() and (not output.is_file() or output.parent in (Path("/dev"), Path("/dev/fd"))):
        with output.open("ab") as file:  # A device or a pipe is written to, never replaced.
            yield file
    else:
        with draft_of(output.resolve()) as draft, draft.open("wb") as file:
            yield file


def _write_jsonl(rows: Rows, columns: Sequence[str], stream: TextIO) -> None:
    for row in rows:
        stream.write(json_text({column: row.get(column) for column in columns}) + "\n")


def _write_csv(rows: Rows, columns: Sequence[str], stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(csv_cell, columns))
    writer.writerows([csv_cell(row.get(column)) for column in columns] for row in rows)


def _write_table(rows: Rows, columns: Sequence[str], stream: TextIO) -> None:
    body = ([terminal_text(row.get(column)) for column in columns] for row in rows)
    head = [[terminal_text(column) for column in columns], *islice(body, MEASURED_ROWS)]
    widths = [min(MAX_PADDED_WIDTH, max(map(_width, cells))) for cells in zip(*head, strict=True)]
    head.insert(1, ["-" * width for width in widths])
    for cells in chain(head, body):
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True))
        stream.write("  ".join(padded).rstrip() + "\n")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


_WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv}
FORMATS = tuple(_WRITERS)
