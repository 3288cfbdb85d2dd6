"""Choosing a reader by a file's ending, and turning its faults into one message."""

import io
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from mathaudit.errors import BadInput
from mathaudit.io.columns import FileFault, Record
from mathaudit.io.csv_rows import csv_records
from mathaudit.io.json_rows import json_records

COMPRESSIONS = {".gz": "gzip", ".gzip": "gzip", ".zst": "zstd", ".zstd": "zstd"}
ENDINGS = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
STANDARD_INPUT = (Path("-"), Path("/dev/stdin"))


def name_of(path: Path) -> str:
    return "standard input" if path in STANDARD_INPUT else str(path)


def is_pipe(path: Path) -> bool:
    if path in STANDARD_INPUT:
        return True
    mode = path.stat().st_mode
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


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
        # Arrow reports a damaged stream as an OSError with no error number.
        cause = f"cannot be read ({error.strerror})" if error.errno else f"is damaged or cut short ({error})"
        raise BadInput(f"{name}: {cause}") from None


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """A file's text, unpacked if its ending says so, with every line ending as LF."""
    if path in STANDARD_INPUT:
        stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig")
        try:
            yield stream
        finally:
            if not stream.closed:
                stream.detach()
    elif compression := COMPRESSIONS.get(path.suffix.lower()):
        import pyarrow as pa

        with path.open("rb") as file:
            yield io.TextIOWrapper(pa.CompressedInputStream(file, compression), encoding="utf-8-sig")
    else:
        with path.open(encoding="utf-8-sig") as stream:
            yield stream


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
    path: Path, required: Sequence[Sequence[str]], names: Sequence[str], *, whole: bool = False
) -> Iterator[Record]:
    """A file's records. They hold the fields that `names` reach, or all if `whole` or with no names."""
    compressed = path.suffix.lower() in COMPRESSIONS
    ending = (Path(path.stem) if compressed else path).suffix.lower()
    if is_pipe(path):
        ending = ".jsonl"
    elif path.is_dir():
        raise FileFault("is a folder; name a file in it")
    elif ending not in ENDINGS:
        advice = f"use {', '.join(ENDINGS)}, with .gz or .zst if compressed"
        if ending in WORKBOOKS:
            advice = 'save the workbook\'s sheet as "CSV UTF-8"'
        raise FileFault(f"has an unknown ending; {advice}")
    elif not path.stat().st_size:
        raise FileFault("is empty")
    if ending == ".parquet":
        if compressed:
            raise FileFault("is Parquet inside an archive; unpack it first")
        from mathaudit.io.parquet_rows import parquet_records

        yield from parquet_records(path, required, () if whole else names)
        return
    with open_text(path) as stream:
        if ending in (".csv", ".tsv"):
            yield from csv_records(stream, "," if ending == ".csv" else "\t", names)
        else:
            yield from json_records(stream, named_json=ending == ".json")
