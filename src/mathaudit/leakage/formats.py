"""The kinds of file that a corpus is kept in, and their records."""

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from mathaudit.io.columns import FileFault, Record
from mathaudit.io.csv_rows import csv_records
from mathaudit.io.formats import ENDINGS, STANDARD_INPUT, is_pipe
from mathaudit.io.json_rows import json_records

TEXT_ENDINGS = (".txt", ".text", ".md", ".rst", ".tex", ".html", ".htm")
CORPUS_ENDINGS = (*ENDINGS, *TEXT_ENDINGS)
MAX_ROW_BYTES = 16_000_000
"""Of a row of Parquet. The other formats' readers count characters."""
TOO_MANY_BYTES = f"the row is over the limit of {MAX_ROW_BYTES:,} bytes"


def _open_zstd(path: Path, mode: str) -> Any:
    import pyarrow as pa

    return (pa.CompressedInputStream if mode == "rb" else pa.CompressedOutputStream)(path.open(mode), "zstd")


_PACKERS: dict[str, Callable[[Path, str], Any]] = {
    **dict.fromkeys([".gz", ".gzip"], partial(gzip.GzipFile, compresslevel=6, mtime=0)),
    **dict.fromkeys([".zst", ".zstd"], _open_zstd),
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


def is_packed(path: Path) -> bool:
    return path.suffix.lower() in _PACKERS


def ending_of(path: Path) -> str:
    """The ending that tells the format. A pipe holds JSON lines."""
    return ".jsonl" if is_pipe(path) else (Path(path.stem) if is_packed(path) else path).suffix.lower()


@contextmanager
def opened(
    path: Path, mode: str = "rb", encoding: str = "utf-8-sig", newline: str | None = None
) -> Iterator[TextIO]:
    """A file as text, packed as its ending says. A byte that is not UTF-8 is kept, as a lone surrogate."""
    if path in STANDARD_INPUT:
        file = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    else:
        file = _PACKERS.get(path.suffix.lower(), Path.open)(path, mode)
    try:
        with io.TextIOWrapper(file, encoding, "surrogateescape", newline) as stream:
            yield stream
    except (EOFError, zlib.error, lzma.LZMAError) as error:
        raise FileFault(f"is damaged or cut short ({error})") from None
    except UnicodeEncodeError:  # From the reader of JSON arrays.
        raise FileFault("is not UTF-8 text; save it as UTF-8") from None


def table_records(path: Path, names: Sequence[str]) -> Generator[Record, None, None]:
    """The records of a table, with at least the fields that `names` reach."""
    if (ending := ending_of(path)) not in ENDINGS:
        raise FileFault(
            f"has an unknown ending; use {', '.join(CORPUS_ENDINGS)}, with .gz, .bz2, .xz or .zst if packed"
        )
    if ending == ".parquet":
        if is_packed(path):
            raise FileFault("is Parquet inside an archive; unpack it first")
        from mathaudit.leakage.parquet import parquet_records

        yield from parquet_records(path, names)
        return
    with opened(path) as stream:
        if ending in (".csv", ".tsv"):
            yield from csv_records(stream, "," if ending == ".csv" else "\t", names)
        else:
            yield from json_records(stream, named_json=ending == ".json")
