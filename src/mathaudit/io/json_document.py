"""A file that is one JSON object, perhaps a very large one, read a piece at a time."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from mathaudit.io.columns import HUGE_NUMBER, MAX_NESTING, TOO_DEEP, FileFault
from mathaudit.io.formats import faults_of, open_text

MAX_LINE_CHARACTERS = 256_000_000
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|NaN|-?Infinity')

Events = Iterator[tuple[str, Any]]


def members(path: Path) -> Iterator[tuple[str, Any]]:
    """Each key of the object, with its value."""
    with _events(path) as events:
        for event, key in events:
            if event == "map_key":
                yield key, json_value(next(events), events)


def entries(path: Path, name: str) -> Iterator[Any]:
    """The values in the list or object that lies under the key `name`, if there is one."""
    with _events(path) as events:
        if name in _keys(events) and next(events)[0] in ("start_map", "start_array"):
            while (first := next(events))[0] not in ("end_map", "end_array"):
                if first[0] != "map_key":
                    yield json_value(first, events)


def keys_of(path: Path) -> list[str]:
    with _events(path) as events:
        return list(_keys(events))


def _keys(events: Events) -> Iterator[str]:
    depth = 0
    for event, value in events:
        depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
        if event == "map_key" and depth == 1:
            yield value


@contextmanager
def _events(path: Path) -> Iterator[Events]:
    import ijson

    with faults_of(path), open_text(path) as stream:
        try:
            yield ijson.basic_parse(StrictJson(stream))
        except ijson.JSONError:
            raise FileFault("has JSON that is broken or cut short") from None
        except UnicodeError:
            raise
        except (ValueError, ArithmeticError):
            raise FileFault(HUGE_NUMBER) from None


class StrictJson:
    """Bytes for ijson, with null for the NaN that Python writes. No string spans a line end."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def read(self, size: int) -> bytes:
        if not size:
            return b""
        text = self._stream.read(size) + (rest := self._stream.readline(MAX_LINE_CHARACTERS))
        if len(rest) == MAX_LINE_CHARACTERS:
            raise FileFault(f"has a line over the limit of {MAX_LINE_CHARACTERS:,} characters")
        if "NaN" in text or "Infinity" in text:
            text = _STRING_OR_NAN.sub(lambda found: found[1] or "null", text)
        return text.encode()


def json_value(first: tuple[str, Any], events: Events) -> Any:
    """The value that starts with the event `first`."""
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
