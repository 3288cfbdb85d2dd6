"""What every format's reader yields, and the limits they share."""

from collections.abc import Iterator
from typing import Any, TextIO

MAX_ROW_CHARACTERS = 16_000_000
MAX_NESTING = 1000
TOO_LARGE = f"the row is over the limit of {MAX_ROW_CHARACTERS:,} characters"
TOO_DEEP = f"the row is nested beyond the limit of about {MAX_NESTING:,} levels"
HUGE_NUMBER = "a number is over the limit of 4,300 digits"
OVER_LIMIT = (TOO_LARGE, TOO_DEEP, HUGE_NUMBER)

# Where a row is (such as "line", 12), then its fields or the reason why it cannot be read.
Record = tuple[str, int, dict[str, Any] | str]


class FileFault(Exception):
    """The file cannot be read any further. `read_rows` adds its name."""


class NoSuchColumn(FileFault):
    def __init__(self, fact: str, nearest: str | None = None) -> None:
        super().__init__(fact + (f"; the nearest is {nearest!r}" if nearest else ""))
        self.fact = fact


def next_line(stream: TextIO) -> str:
    """One line, cut just past the size limit so that an endless one costs no memory."""
    return stream.readline(MAX_ROW_CHARACTERS + 1)


def lines_from(line: str, stream: TextIO) -> Iterator[str]:
    """`line`, then the rest of the stream. What a line holds beyond the size limit is dropped."""
    if "\0" in line[:4]:
        raise FileFault("is not UTF-8 text; save it as UTF-8")
    while line:
        yield line
        while len(line) > MAX_ROW_CHARACTERS and not line.endswith("\n"):
            line = next_line(stream)
        line = next_line(stream)
