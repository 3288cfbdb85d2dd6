"""JSON lines, arrays of objects and lone objects, told apart by how they start."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, TextIO

from mathaudit.io.columns import (
    HUGE_NUMBER,
    MAX_NESTING,
    MAX_ROW_CHARACTERS,
    TOO_DEEP,
    TOO_LARGE,
    FileFault,
    Record,
    lines_from,
    next_line,
)

NOT_AN_OBJECT = "the row is not a JSON object"
CHUNK = 1 << 16

# NaN is how pandas and Python write a missing number.
_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=lambda word: None if word == "NaN" else Decimal(word), strict=False
)
_STARTS_DOCUMENT = re.compile(r"\s*(\[\s*(\{|\]|$)|\{\s*$)")


def json_records(stream: TextIO, *, named_json: bool) -> Iterator[Record]:
    number, line = 1, next_line(stream)
    while line.isspace():
        number, line = number + 1, next_line(stream)
    if _STARTS_DOCUMENT.match(line) or (named_json and line.rstrip().endswith((",", "[", "{", "]"))):
        return _document_records(_Feed(line, stream))
    return _line_records(lines_from(line, stream), number)


def _line_records(lines: Iterable[str], first: int) -> Iterator[Record]:
    decode = _DECODER.raw_decode
    for number, line in enumerate(lines, first):
        if len(line) > MAX_ROW_CHARACTERS:
            yield "line", number, TOO_LARGE
            continue
        # Joining files with `cat` leaves their byte order marks at the starts of lines.
        if not (line := line.strip().lstrip("\ufeff")):
            continue
        try:
            value, end = decode(line)
            if end < len(line):
                value = f"broken JSON (more text follows the value, at character {end + 1})"
            elif not isinstance(value, dict):
                value = NOT_AN_OBJECT
        except json.JSONDecodeError as error:
            value = f"broken JSON ({error.msg.removesuffix(' at')} at character {error.pos + 1})"
        except RecursionError:
            value = TOO_DEEP
        except (ValueError, ArithmeticError):
            value = HUGE_NUMBER
        if value:
            yield "line", number, value


class _Feed:
    """Bytes for ijson, refused once a single row has taken too many."""

    def __init__(self, head: str, stream: TextIO) -> None:
        self._head, self._offset, self._stream = head, 0, stream
        self.taken = 0

    def read(self, size: int) -> bytes:
        if self.taken > MAX_ROW_CHARACTERS + size and size:
            raise OverflowError
        text = self._head[self._offset : self._offset + size] or self._stream.read(size)
        self._offset += len(text)
        self.taken += len(text)
        return text.encode()


def _document_records(feed: _Feed) -> Iterator[Record]:
    import ijson

    number = 1
    try:
        for value in _values(ijson.basic_parse(feed, multiple_values=True, buf_size=CHUNK)):
            feed.taken = 0
            if value:
                yield "row", number, value
            number += 1
    except ijson.JSONError as error:
        said = error.args[0]
        cause = (said.decode(errors="replace") if isinstance(said, bytes) else str(said)).splitlines()[0]
        raise FileFault(f"has broken JSON at row {number} ({cause.rstrip('.')})") from None
    except OverflowError:
        raise FileFault(f"cannot be read past row {number}: {TOO_LARGE}") from None
    except UnicodeError:
        raise
    except (ValueError, ArithmeticError):
        raise FileFault(f"cannot be read past row {number}: {HUGE_NUMBER}") from None


def _values(events: Iterable[tuple[str, Any]]) -> Iterator[dict[str, Any] | str]:
    """Build rows from events, because `ijson.items` has no limit on depth and is quadratic in it."""
    from ijson import ObjectBuilder

    builder, depth, too_deep, in_table = ObjectBuilder(), 0, False, False
    for event, value in events:
        if depth == 0 and event == ("end_array" if in_table else "start_array"):
            in_table = not in_table
            continue
        depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
        too_deep = too_deep or depth > MAX_NESTING
        if not too_deep:
            builder.event(event, value)
        if depth == 0:
            row = builder.value
            yield TOO_DEEP if too_deep else row if isinstance(row, dict) else NOT_AN_OBJECT
            builder, too_deep = ObjectBuilder(), False
