"""The table in an Excel workbook: its sheet, its header and its rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from mathaudit.io.columns import FileFault, Record, folded, match
from mathaudit.io.csv_rows import HEAD_LINES
from mathaudit.io.terminal import notify
from mathaudit.io.workbook_cells import MADE_A_DATE, Sheet, sheets_of


class _Table(NamedTuple):
    title: str
    sheet: Sheet
    header: int
    found: int
    """How many of the wanted names the header holds."""

    @property
    def size(self) -> int:
        return sum(map(len, self.sheet.values()))


def workbook_records(path: Path, names: Sequence[str], *, corpus: bool) -> Iterator[Record]:
    """The rows of the sheet with most of `names`, or else of the largest. A corpus is every sheet with any.

    A doubtful cell in a named column costs its row, except in a corpus, where the rest may still leak.
    """
    tables = [_table(title, sheet, names) for title, sheet in sheets_of(path).items()]
    tables = [table for table in tables if table.header < max(table.sheet)]
    if not tables:
        return
    best = max(tables, key=lambda table: (table.found, table.size))
    least = 1 if corpus else max(1, best.found)
    chosen = [table for table in tables if table.found >= least] or [best]
    if len(chosen) > 1 and not corpus:
        raise FileFault(
            f"has such a table on each of the sheets {_titles(chosen)}; hide or delete all but one"
        )
    if best.found and (others := [table for table in tables if table.found < least]):
        notify(f"{path}: of its sheets, read {_titles(chosen)} and left out {_titles(others)}")
    for table in chosen:
        unit = f"sheet {table.title!r}, row" if len(tables) > 1 else "row"
        yield from _records(table, unit, () if corpus else names)


def _titles(tables: Sequence[_Table]) -> str:
    return ", ".join(repr(table.title) for table in tables)


def _table(title: str, sheet: Sheet, names: Sequence[str]) -> _Table:
    """The header is the first row with the most of the names, or else the first that spans the table."""
    head = dict(islice(sheet.items(), HEAD_LINES))
    wanted = set(map(folded, names))
    found = {row: len(wanted & {folded(cell.text) for cell in cells.values()}) for row, cells in head.items()}
    best = max(head, key=lambda row: (found[row], len(head[row]) > 1))
    if found[best]:
        return _Table(title, sheet, best, found[best])
    wide = {row: cells for row, cells in head.items() if len(cells) > 1}
    uses = Counter(column for cells in wide.values() for column in cells)
    # The first name may be blank, as pandas leaves that of its index.
    usual = sorted(column for column in uses if 2 * uses[column] > len(wide))[1:]
    header = next((row for row, cells in wide.items() if all(column in cells for column in usual)), best)
    return _Table(title, sheet, header, 0)


def _records(table: _Table, unit: str, names: Sequence[str]) -> Iterator[Record]:
    columns = {column: cell.text for column, cell in sorted(table.sheet[table.header].items())}
    wanted = {match(tuple(columns.values()), name) for name in names}
    body = {row: cells for row, cells in table.sheet.items() if row > table.header}
    # A date is believed only among dates. Among answers, it was most likely typed as a fraction.
    mixed = {column for cells in body.values() for column, cell in cells.items() if not cell.is_date}
    for row, cells in body.items():
        if cells.keys().isdisjoint(columns):
            continue
        faults = (
            f"cell {get_column_letter(column)}{row} ({columns[column]!r}) {fault}"
            for column, cell in cells.items()
            if column in columns and columns[column] in wanted
            if (fault := MADE_A_DATE if cell.is_date and column in mixed else cell.fault)
        )
        fields = {name: cells[column].text if column in cells else "" for column, name in columns.items()}
        yield unit, row, next(faults, fields)
