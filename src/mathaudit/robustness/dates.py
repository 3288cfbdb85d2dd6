"""Read dates as people spell them. One that reads two ways is an error, never a guess."""

import re
import warnings
from calendar import monthrange
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from dateutil import parser

from mathaudit.errors import BadInput
from mathaudit.robustness.results import DATE_ORDERS

YEARS = range(1900, 2200)
MAX_LENGTH = 100

_TIME = r"(?:(?:T|,? +)\d{1,2}:\d\d[\d:.,]* ?(?:[AP]M)? ?[A-Z]{0,4} ?(?:[-+][\d:]+)?|T\d{4,6}Z?)?"
_SEPARATOR = r" ?[-/. 年月] ?"
_THREE_PARTS = re.compile(
    rf"(\d{{1,4}}){_SEPARATOR}(\d\d?){_SEPARATOR}(\d{{1,4}})[.日]?{_TIME}", re.IGNORECASE
)
_COMPACT = re.compile(rf"(\d{{4}})(\d\d)(\d\d){_TIME}")
_MONTH = re.compile(r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)月?|(?P<first>\d\d?)[-/.](?P<last>\d{4})")
_COUNT = re.compile(r"(\d+)(?:\.\d+)?")
_ZEROS = re.compile(r"^(\d+)\.0+$")
_UNIX_DAY_ZERO, _SPREADSHEET_DAY_ZERO = date(1970, 1, 1), date(1899, 12, 30)
_UNIX_TICKS_A_SECOND = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 16: 10**6, 19: 10**9}  # by digits


class Period(NamedTuple):
    """A day, a month or a year."""

    first: date
    last: date

    def __str__(self) -> str:
        width = 10 if self.first == self.last else 7 if self.first.month == self.last.month else 4
        return self.first.isoformat()[:width]


def read_dates(places: Mapping[str, str], order: str | None = None) -> dict[str, Period]:
    """Read a column, given as each distinct text and where it first stands.

    Without `order`, the column's dates must leave a single one: 25/03/2023 settles 01/02/2023.
    """
    readings = {text: _readings(text, place) for text, place in places.items()}
    orders, settled_by = [order] if order else list(DATE_ORDERS), f"the date order {order}"
    for text, ways in readings.items():
        if not (left := [way for way in orders if way in ways]):
            raise BadInput(f"{places[text]}: the date {text!r} does not fit {settled_by}")
        if left != orders:
            orders, settled_by = left, f"the order of {text!r} ({places[text]})"
    periods = {}
    for text, ways in readings.items():
        periods[text], *others = sorted({ways[way] for way in orders})
        if others:
            choices = " or ".join(f"{ways[way]} ({way})" for way in orders)
            raise BadInput(
                f"{places[text]}: the date {text!r} is ambiguous: it may be {choices}. "
                "Write it as YYYY-MM-DD, or give --date-order (`date_order` in a config)"
            )
    return periods


def _readings(text: str, place: str) -> dict[str, Period]:
    """What the text means under each order of day, month and year that it allows."""
    ways: dict[str, Period] = {}
    if len(text) <= MAX_LENGTH:
        # A spreadsheet may keep the apostrophe that marks text, and pandas writes 2023 as 2023.0.
        tidy = _ZEROS.sub(r"\1", " ".join(text.lstrip("'").split()))
        with suppress(ValueError, OverflowError):
            parts = _THREE_PARTS.fullmatch(tidy) or _COMPACT.fullmatch(tidy)
            ways = _by_order(*parts.groups()) if parts else dict.fromkeys(DATE_ORDERS, _only_reading(tidy))
    if not ways:
        raise BadInput(f"{place}: {text[:MAX_LENGTH]!r} is not a date with a year; write it as YYYY-MM-DD")
    return ways


def _by_order(*parts: str) -> dict[str, Period]:
    if len(parts[0]) == 4:
        return dict.fromkeys(DATE_ORDERS, _period(*map(int, parts)))
    ways = {}
    for order in DATE_ORDERS:
        year, month, day = (parts[order.index(letter)] for letter in "ymd")
        with suppress(ValueError):
            full_year = datetime.strptime(year, "%y").year if len(year) == 2 else int(year)
            ways[order] = _period(full_year, int(month), int(day))
    return ways


def _only_reading(text: str) -> Period:
    if month := _MONTH.fullmatch(text):
        return _period(int(month["year"] or month["last"]), int(month["month"] or month["first"]))
    if count := _COUNT.fullmatch(text):
        return _from_digits(count[1])
    return _in_words(text)


def _from_digits(digits: str) -> Period:
    """A year, a spreadsheet's day number, or Unix time."""
    if len(digits) == 4:
        return _period(int(digits))
    if len(digits) == 5:
        day = _SPREADSHEET_DAY_ZERO + timedelta(int(digits))
    elif ticks := _UNIX_TICKS_A_SECOND.get(len(digits)):
        day = _UNIX_DAY_ZERO + timedelta(seconds=int(digits) // ticks)
    else:
        raise ValueError(digits)
    return _period(day.year, day.month, day.day)


def _in_words(text: str) -> Period:
    """dateutil fills in what a text lacks, so two different fillings show what it states."""
    with warnings.catch_warnings(action="ignore"):
        one, other = (
            parser.parse(text, default=filling, ignoretz=True)
            for filling in (datetime(2000, 1, 1), datetime(2004, 3, 15))
        )
    if one.year != other.year or one.month != other.month or not re.search("[A-Za-z]{3}", text):
        raise ValueError(text)
    return _period(one.year, one.month, one.day if one.day == other.day else None)


def _period(year: int, month: int | None = None, day: int | None = None) -> Period:
    if year not in YEARS:
        raise ValueError(year)
    if month is None:
        return Period(date(year, 1, 1), date(year, 12, 31))
    if day is None:
        return Period(date(year, month, 1), date(year, month, monthrange(year, month)[1]))
    return Period(date(year, month, day), date(year, month, day))
