"""The cells of an Excel workbook as the text that was typed, where that can be told."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles.numbers import STRIP_RE
from openpyxl.utils.escape import unescape

from mathaudit.io.columns import FileFault
from mathaudit.io.escape import plain_text

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 5_000_000
_DIGITS = 15
_MAX_DENOMINATOR = 99_999
_TOO_LARGE = (
    f"is over a workbook's limit of {MAX_UNPACKED_BYTES // 10**6} MB unpacked or {MAX_CELLS:,} cells; "
    'save its sheet as "CSV UTF-8"'
)
_RETYPE = "format the column as Text and type it again"
MADE_A_DATE = f"is a date, as a spreadsheet makes of 3/4 or 1-2; {_RETYPE}"
_MADE_A_TIME = f"is a time, as a spreadsheet makes of the ratio 3:4; {_RETYPE}"
_NO_RESULT = "is a formula with no saved result; open the workbook in a spreadsheet and save it"


class Cell(NamedTuple):
    text: str
    fault: str | None = None
    """Why `text` may not be what was meant."""
    is_date: bool = False


Sheet = dict[int, dict[int, Cell]]
"""The cells that are not empty, by row and then column, both from 1."""


def sheets_of(path: Path) -> dict[str, Sheet]:
    """The sheets that are neither hidden nor empty, by name."""
    status = path.stat()
    return _sheets(path.resolve(), status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=1)  # A command asks for a table's columns several times before it reads the rows.
def _sheets(path: Path, *_stamp: int) -> dict[str, Sheet]:
    sheets: dict[str, Sheet] = {}
    blanks = set()
    with _workbook_faults():
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise FileFault(_TOO_LARGE)
        for title, cell in _stored_cells(path, results=True):
            if cell.value is None and cell.data_type == "n":
                blanks.add((title, cell.row, cell.column))
            elif (read := _read(cell.value, cell)).text.strip():
                sheets.setdefault(title, {}).setdefault(cell.row, {})[cell.column] = read
        # openpyxl gives formulas or their results, never both, and a missing result looks like a blank.
        for title, cell in _stored_cells(path, results=False) if blanks else ():
            if cell.data_type == "f" and (title, cell.row, cell.column) in blanks:
                sheets.setdefault(title, {}).setdefault(cell.row, {})[cell.column] = Cell("", _NO_RESULT)
    return {title: dict(sorted(sheet.items())) for title, sheet in sheets.items()}


@contextmanager
def _workbook_faults() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            yield
    except (FileFault, MemoryError, PermissionError):
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file.
        raise FileFault(
            "is damaged, has a password or is no Excel workbook; save it again as .xlsx, with no password"
        ) from error


def _stored_cells(path: Path, *, results: bool) -> Iterator[tuple[str, Any]]:
    count = 0
    with (
        path.open("rb") as file,
        closing(load_workbook(file, read_only=True, data_only=results, keep_links=False)) as book,
    ):
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the table short.
            for row in sheet.iter_rows() if sheet.sheet_state == "visible" else ():
                if (count := count + (len(row) or 1)) > MAX_CELLS:
                    raise FileFault(_TOO_LARGE)
                yield from ((sheet.title, cell) for cell in row if cell is not EMPTY_CELL)


def _read(value: object, cell: Any) -> Cell:
    match value:
        case str() if cell.data_type == "e":
            return Cell(value, f"holds the error {value}")
        case str():
            # A control character is stored as, say, _x000D_.
            return Cell(unescape(value).replace("\r\n", "\n"))
        case int() | float() if not isinstance(value, bool):
            return Cell(_number(value, _format_of(cell)))
        case date():
            text = str(value).removesuffix(" 00:00:00")
            return Cell(text, None if "y" in _format_of(cell) else MADE_A_DATE, is_date=True)
        case time():
            return _clock(value, _format_of(cell))
        case timedelta():
            return Cell(str(value), _MADE_A_TIME)
    return Cell(plain_text(value))


def _format_of(cell: Any) -> str:
    """The number format, without its quoted text, colours and locale."""
    return str(STRIP_RE.sub("", cell.number_format)).lower()


def _number(value: float, number_format: str) -> str:
    """A spreadsheet keeps 15 digits: what follows them is the noise of binary arithmetic."""
    number = Decimal(value if isinstance(value, int) else f"{value:.{_DIGITS}g}")
    if "%" in number_format.replace("\\%", ""):
        return f"{plain_text(number.scaleb(2))}%"
    if "?/" in number_format or "#/" in number_format:
        fraction = Fraction(number).limit_denominator(_MAX_DENOMINATOR)
        if Decimal(f"{float(fraction):.{_DIGITS}g}") == number:
            return str(fraction)
    return plain_text(number)


def _clock(value: time, number_format: str) -> Cell:
    """2:30 was typed so, whether as a time or a ratio. 3:04 may have been 3:4."""
    rest = f"{value:%M:%S}" if value.second else f"{value:%M}"
    if "am/pm" in number_format:
        return Cell(f"{value.hour % 12 or 12}:{rest} {'AM' if value.hour < 12 else 'PM'}")
    is_unclear = 0 < value.minute < 10 or 0 < value.second < 10
    return Cell(f"{value.hour}:{rest}", _MADE_A_TIME if is_unclear else None)
