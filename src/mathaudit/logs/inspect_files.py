"""The two containers of an Inspect log, each as a stream: its header, then its samples."""

import json
import re
import struct
import zipfile
import zlib
from collections.abc import Generator, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from mathaudit.rows.escape import terminal_text
from mathaudit.rows.record import HUGE_NUMBER, MAX_NESTING, TOO_DEEP, FileFault
from mathaudit.rows.source import open_text

MAX_SAMPLE_BYTES = 256_000_000
_ZSTANDARD = 93
_SAMPLE_ENTRY = re.compile(r"samples/(.*)_epoch_(\d{1,9})\.json")
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|NaN|-?Infinity')


def zipped_log(path: Path) -> Generator[dict[str, Any], None, None]:
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            # A retried sample is written again under the same name; the last one counts.
            entries = {entry.filename: entry for entry in archive.infolist()}
            # A run that was interrupted has only the header that it started with.
            if not (header := entries.get("header.json") or entries.get("_journal/start.json")):
                raise FileFault("is a zip archive but not an Inspect log; unpack it first")
            yield _entry(file, archive, header)
            for found in sorted(filter(None, map(_SAMPLE_ENTRY.fullmatch, entries)), key=_sample_order):
                yield _entry(file, archive, entries[found[0]])
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError) as error:
        raise FileFault(f"is not a whole Inspect log ({terminal_text(error)})") from None


def _sample_order(found: re.Match[str]) -> tuple[int, str]:
    return int(found[2]), found[1].zfill(20) if found[1].isdigit() else found[1]


def _entry(file: BinaryIO, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Any:
    name = terminal_text(entry.filename)
    if max(entry.file_size, entry.compress_size) > MAX_SAMPLE_BYTES:
        raise FileFault(f"{name} is over the limit of {MAX_SAMPLE_BYTES:,} bytes")
    if entry.compress_type == _ZSTANDARD:
        data = _unpack_zstandard(file, entry)
    else:
        with archive.open(entry) as stream:
            data = stream.read(entry.file_size)
    try:
        return json.loads(data, parse_float=Decimal)
    except RecursionError:
        raise FileFault(f"{name}: {TOO_DEEP}") from None
    except ValueError as error:
        raise FileFault(f"{name} is broken JSON ({error})") from None


def _unpack_zstandard(file: BinaryIO, entry: zipfile.ZipInfo) -> bytes:
    """`zipfile` reads Zstandard only from Python 3.14."""
    import pyarrow as pa

    file.seek(entry.header_offset)
    name_length, extra_length = struct.unpack("<26xHH", file.read(30))
    file.seek(name_length + extra_length, 1)
    packed = pa.BufferReader(file.read(entry.compress_size))
    data: bytes = pa.CompressedInputStream(packed, "zstd").read(entry.file_size)
    if zlib.crc32(data) != entry.CRC:
        raise zipfile.BadZipFile(f"bad checksum for {entry.filename}")
    return data


def json_log(path: Path) -> Generator[dict[str, Any], None, None]:
    import ijson

    with open_text(path) as stream:
        try:
            yield from _header_and_samples(ijson.basic_parse(_StrictJson(stream)))
        except ijson.JSONError:
            raise FileFault("is not a whole Inspect log (its JSON is broken or cut short)") from None
        except UnicodeError:
            raise
        except (ValueError, ArithmeticError):
            raise FileFault(HUGE_NUMBER) from None


class _StrictJson:
    """Bytes for ijson, with null for the NaN that Inspect writes. No string spans a line end."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def read(self, size: int) -> bytes:
        if not size:
            return b""
        text = self._stream.read(size) + (rest := self._stream.readline(MAX_SAMPLE_BYTES))
        if len(rest) == MAX_SAMPLE_BYTES:
            raise FileFault(f"has a line over the limit of {MAX_SAMPLE_BYTES:,} characters")
        if "NaN" in text or "Infinity" in text:
            text = _STRING_OR_NAN.sub(lambda found: found[1] or "null", text)
        return text.encode()


def _header_and_samples(events: Iterator[tuple[str, Any]]) -> Iterator[dict[str, Any]]:
    header: dict[str, Any] = {}
    for event, key in events:
        if event == "map_key":
            first = next(events)
            if key == "samples" and first[0] == "start_array" and header.keys() >= {"eval", "status"}:
                yield header
                while (first := next(events))[0] != "end_array":
                    yield _value(first, events)
                return
            header[key] = _value(first, events)
    # Another program may have reordered the keys, so that the samples had to wait.
    samples = header.pop("samples", None)
    yield header
    yield from samples if isinstance(samples, list) else ()


def _value(first: tuple[str, Any], events: Iterator[tuple[str, Any]]) -> Any:
    from ijson import ObjectBuilder

    builder, depth, (event, value) = ObjectBuilder(), 0, first
    while True:
        builder.event(event, value)
        depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
        if depth > MAX_NESTING:
            raise FileFault(TOO_DEEP)
        if not depth:
            return builder.value
        event, value = next(events)
