"""CSV and TSV as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, TextIO

from mathaudit.io.columns import (
    MAX_ROW_CHARACTERS,
    TOO_LARGE,
    FileFault,
    Record,
    folded,
    lines_from,
    match,
    next_line,
)

SEPARATORS = ",;\t|"
HEAD_LINES = 200
BAD_QUOTE = 'a quote is left open or stands inside a quoted cell (write it there as "")'
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE)


class _Header(NamedTuple):
    separator: str
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


def csv_records(stream: TextIO, usual_separator: str, names: Sequence[str]) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ROW_CHARACTERS))
    lines = lines_from(next_line(stream), stream)
    head = _head(lines)
    separators = usual_separator + SEPARATORS.replace(usual_separator, "")
    if head and (declared := _DECLARED_SEPARATOR.match(head[0])):
        separators, head[0] = declared[1], "\n"
    if (header := _find_header(head, separators, names)) is None:
        return
    # A header typed as `a, b` shows that blanks after separators are layout, not data.
    spaced = all(cell.startswith(" ") for cell in header.cells[1:]) and len(header.cells) > 1
    rows = _rows(chain(head[header.line - 1 :], lines), header.separator, header.line, spaced=spaced)
    columns = next(rows)[1]
    if isinstance(columns, str):
        raise FileFault(f"has an unreadable header on line {header.line}: {columns}")
    while not columns[-1].strip():
        columns.pop()
    for name in names:
        match(tuple(columns), name)  # A repeated name can only be seen before cells become a dict.
    width = len(columns)
    for number, cells in rows:
        if isinstance(cells, str):
            yield "line", number, cells
        elif len(cells) < width or any(map(str.strip, cells[width:])):
            yield "line", number, f"the header has {width} cells but this row has {len(cells)}"
        else:
            yield "line", number, dict(zip(columns, cells, strict=False))


def _head(lines: Iterator[str]) -> list[str]:
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if len(head) == HEAD_LINES or size > MAX_ROW_CHARACTERS:
            break
    return head


def _rows(
    lines: Iterable[str], separator: str, first: int = 1, *, spaced: bool = False
) -> Iterator[tuple[int, list[str] | str]]:
    """Each row that is not empty: the line it starts on, and its cells or its problem."""
    size, last = 0, ""

    def measured(line: str) -> str:
        nonlocal size, last
        size, last = size + len(line), line
        if size > MAX_ROW_CHARACTERS:
            raise csv.Error
        return line

    source = map(measured, lines)
    reader = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=spaced)
    while True:
        size, number = 0, first + reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            too_large = size > MAX_ROW_CHARACTERS
            # After a fault that spans lines, or one that may, nothing tells where the next row starts.
            if size > len(last) or (too_large and '"' in last):
                cause = f"{TOO_LARGE}, or a quote is left open" if too_large else BAD_QUOTE
                raise FileFault(f"cannot be read past line {number}: {cause}") from None
            if too_large or separator != "\t":
                first += too_large  # The reader never counted that line.
                yield number, TOO_LARGE if too_large else BAD_QUOTE
                continue
            cells = last.rstrip("\n").split("\t")  # Plain TSV has no quoting: its quotes are text.
        if any(map(str.strip, cells)):
            yield number, cells


def _find_header(head: list[str], separators: str, names: Sequence[str]) -> _Header | None:
    """The first row with the most of the wanted names, or else the first that is shaped like the table."""
    readings = [rows for separator in separators if (rows := _candidates(head, separator))]
    if not readings:
        if any(line.strip(SEPARATORS + ' "\n') for line in head):
            raise FileFault(f"has no readable header: {BAD_QUOTE}, or {TOO_LARGE}")
        return None
    wanted = set(map(folded, names))

    def likeness(row: _Header) -> tuple[int, bool, int]:
        return len(wanted.intersection(map(folded, row.cells))), row.filled > 1, -row.line

    best = max(chain.from_iterable(readings), key=likeness)
    if likeness(best)[0]:
        return best
    table = max(map(_commonest_shape, readings), key=len)
    if 2 * len(table) < len(readings[0]):
        return readings[0][0]
    # One name may be blank, as pandas leaves that of its index.
    least = max(2, max(row.filled for row in table) - 1)
    return next(row for row in table if row.filled >= least)


def _candidates(head: list[str], separator: str) -> list[_Header]:
    found = []
    with suppress(FileFault):  # The separator may be the wrong one, and the head may end inside a cell.
        for number, cells in _rows(head, separator):
            if not isinstance(cells, str):
                found.append(_Header(separator, number, cells))
    return found


def _commonest_shape(rows: list[_Header]) -> list[_Header]:
    widths = Counter(len(row.cells) for row in rows if row.filled > 1)
    width = max(widths, key=widths.__getitem__, default=0)
    return [row for row in rows if len(row.cells) == width]
