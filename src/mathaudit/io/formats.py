"""Open a user's file by its ending, read its records, and turn its faults into one message."""

import bz2
import gzip
import io
import lzma
import stat
import sys
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from mathaudit.errors import BadInput
from mathaudit.io.columns import NOT_UTF8, FileFault, Record
from mathaudit.io.csv_rows import csv_records
from mathaudit.io.json_rows import json_records

WORKBOOKS = (".xlsx", ".xlsm")
SPREADSHEETS = (".csv", ".tsv", *WORKBOOKS)
ENDINGS = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", *WORKBOOKS)
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
STANDARD_INPUT = (Path("-"), Path("/dev/stdin"))
KEEP_BYTES = "surrogateescape"
"""As `errors`, this keeps a byte that is not UTF-8 as a lone surrogate."""


def _open_zstd(path: Path, mode: str) -> Any:
    import pyarrow as pa

    return (pa.CompressedInputStream if mode == "rb" else pa.CompressedOutputStream)(path.open(mode), "zstd")


COMPRESSIONS: dict[str, Callable[[Path, str], Any]] = {
    **dict.fromkeys([".gz", ".gzip"], partial(gzip.GzipFile, compresslevel=6, mtime=0)),
    **dict.fromkeys([".zst", ".zstd"], _open_zstd),
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


def name_of(path: Path) -> str:
    return "standard input" if path in STANDARD_INPUT else str(path)


def is_pipe(path: Path) -> bool:
    if path in STANDARD_INPUT:
        return True
    mode = path.stat().st_mode
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def uncompressed(path: Path) -> Path:
    """The path without an ending such as .gz."""
    return Path(path.stem) if path.suffix.lower() in COMPRESSIONS else path


def ending_of(path: Path) -> str:
    """The ending that tells the format. A pipe holds JSON lines."""
    return ".jsonl" if is_pipe(path) else uncompressed(path).suffix.lower()


def is_owner_note(path: Path) -> bool:
    """Whether this is the file that Excel keeps beside an open workbook, under the same ending."""
    return path.name.startswith("~$")


def check_ending(path: Path, known: Sequence[str]) -> None:
    if (ending := ending_of(path)) in _OTHER_WORKBOOKS:
        raise FileFault('has an unknown ending; save the workbook as .xlsx, or its sheet as "CSV UTF-8"')
    if ending not in known:
        advice = f"use {', '.join(known)}, with .gz, .bz2, .xz or .zst if compressed"
        raise FileFault(f"has an unknown ending; {advice}")


@contextmanager
def faults_of(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong while reading `path` into BadInput."""
    name = name_of(path)
    try:
        yield
    except FileFault as fault:
        raise BadInput(f"{name}: {fault}") from fault
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 20) : error.end + 10]
        advice = "save it as UTF-8" + ' (in Excel, "CSV UTF-8")' * (path.suffix.lower() == ".csv")
        raise BadInput(f"{name}: is not UTF-8 text (near {repr(near)[1:]}); {advice}") from None
    except FileNotFoundError:
        raise BadInput(f"{name}: no such file") from None
    except OSError as error:
        # A damaged compressed stream may be reported as an OSError with no error number.
        cause = f"cannot be read ({error.strerror})" if error.errno else f"is damaged or cut short ({error})"
        raise BadInput(f"{name}: {cause}") from None


@contextmanager
def open_text(
    path: Path, mode: str = "rb", *, errors: str = "strict", verbatim: bool = False
) -> Iterator[TextIO]:
    """A file as text, compressed as its ending says.

    Unless `verbatim`, a byte order mark is dropped and every line ends in LF.
    """
    encoding, newline = ("utf-8", "") if verbatim else ("utf-8-sig", None)
    try:
        with ExitStack() as stack:
            if path in STANDARD_INPUT:
                stream = io.TextIOWrapper(sys.stdin.buffer, encoding, errors, newline)
                stack.callback(lambda: stream.closed or stream.detach())
            else:
                file = COMPRESSIONS.get(path.suffix.lower(), Path.open)(path, mode)
                stream = stack.enter_context(io.TextIOWrapper(file, encoding, errors, newline))
            yield stream
    except (EOFError, zlib.error, lzma.LZMAError) as error:
        raise FileFault(f"is damaged or cut short ({error})") from None
    except UnicodeEncodeError:  # A kept byte reached the reader of JSON arrays.
        raise FileFault(NOT_UTF8) from None


def expected_rows(path: Path) -> int | None:
    """About how many rows a file has, where that is quick to tell. Its faults are left to its reader."""
    with suppress(OSError, ValueError):
        if is_pipe(path):
            return None
        if path.suffix.lower() == ".parquet":
            import pyarrow.parquet as pq

            return int(pq.read_metadata(path).num_rows)
        if path.suffix.lower() in (".jsonl", ".ndjson"):
            with path.open("rb") as file:
                return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
    return None


def records_of(
    path: Path,
    names: Sequence[str] = (),
    required: Sequence[Sequence[str]] = (),
    *,
    whole: bool = False,
    corpus: bool = False,
) -> Generator[Record, None, None]:
    """A table's records. They hold the fields that `names` reach, or all if `whole` or with no names.

    In a `corpus`, a row may be as long as a book, and bytes that are not UTF-8 are kept for the caller.
    """
    errors = KEEP_BYTES if corpus else "strict"
    if (ending := ending_of(path)) in (".parquet", *WORKBOOKS) and uncompressed(path) != path:
        kind = "a workbook" if ending in WORKBOOKS else "Parquet"
        raise FileFault(f"is {kind} inside an archive; unpack it first")
    if ending in WORKBOOKS:
        from mathaudit.io.workbook_rows import workbook_records

        yield from workbook_records(path, names, corpus=corpus)
        return
    if ending == ".parquet":
        from mathaudit.io.parquet_rows import parquet_records

        yield from parquet_records(path, () if whole else names, required, errors, long_rows=corpus)
        return
    with open_text(path, errors=errors) as stream:
        if ending in (".csv", ".tsv"):
            yield from csv_records(stream, "," if ending == ".csv" else "\t", names)
        else:
            yield from json_records(stream, named_json=ending == ".json")
