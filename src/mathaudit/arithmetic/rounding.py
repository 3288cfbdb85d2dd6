"""When a printed number is a fair rounding of an exact one."""

import re
from collections.abc import Iterator, Sequence

from gmpy2 import mpq

from mathaudit.arithmetic.numbers import NUMBER, Unreadable, value_of

_FLOAT_DIGITS = 12
_ROUGHLY = mpq(1, 20)


def unit_of_last_place(digits: str) -> mpq:
    return mpq(1, 10 ** len(digits.partition(".")[2]))


def is_rounding(exact: mpq, printed: mpq, digits: str, *, scale: mpq | int = 1, stated: bool = False) -> bool:
    """`printed` is `digits` times `scale`. Where the text states that it rounds, it may go either way."""
    error, unit = abs(exact - printed), unit_of_last_place(digits) * scale
    if 2 * error <= unit:
        return True
    if len(digits) > _FLOAT_DIGITS and "." in digits:  # what a calculator's floating point printed
        return bool(error * 10**_FLOAT_DIGITS <= abs(exact))
    cut_short = "." in digits and abs(printed) < abs(exact) and not _ends(exact)
    if stated and "." not in digits:
        unit *= 10 ** (len(digits.replace(",", "")) - len(digits.replace(",", "").rstrip("0") or "0"))
        return bool(error < scale or 2 * error <= unit)
    return bool(error < unit and (stated or cut_short))


def is_rough(exact: mpq, printed: mpq) -> bool:
    """Near enough for `about`."""
    return bool(abs(exact - printed) <= _ROUGHLY * abs(exact))


def _ends(value: mpq) -> bool:
    """Whether its decimals end within a few places."""
    return bool(10**3 % value.denominator == 0)


_STATEMENT = re.compile(
    r"(?i)\bround(?:s|ed|ing)?\b(?= (?:up|down|off|to|it|this|that|the|\$?[0-9]))[^\n=]{0,90}"
)
_NUMBER = re.compile(rf"(?<![\w.])({NUMBER})(%?)")


def stated_roundings(text: str, values: Sequence[tuple[int, mpq]]) -> Iterator[tuple[int, int, mpq, mpq]]:
    """Each `rounds up to 7` that fits the value worked out last: its span, that value and the result."""
    pending = iter(values)
    upcoming, latest = next(pending, None), None
    for statement in _STATEMENT.finditer(text):
        while upcoming and upcoming[0] <= statement.start():
            latest, upcoming = upcoming[1], next(pending, None)
        for number in _NUMBER.finditer(text, *statement.span()) if latest is not None else ():
            try:
                printed = value_of(number[1])
            except Unreadable:
                continue
            for exact in (latest, latest * 100) if number[2] else (latest,):
                if (
                    len(number[1]) < _FLOAT_DIGITS
                    and exact != printed
                    and _is_coarser(printed, exact, number[1])
                ):
                    yield statement.start(), number.end(), exact, printed
                    latest = None
                    break
            if latest is None:
                break


def _is_coarser(printed: mpq, exact: mpq, digits: str) -> bool:
    return is_rounding(exact, printed, digits, stated=True) and len(digits.partition(".")[2]) < 3
