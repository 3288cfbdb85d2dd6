"""When a printed number is a fair rounding of an exact one."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from gmpy2 import mpq

from mathaudit.text.numbers import NUMBER, value_of

_FLOAT_DIGITS = 12
_ROUGHLY = mpq(1, 20)
_STATEMENT = re.compile(
    r"(?i)\bround(?:s|ed|ing)?\b(?= (?:up|down|off|to|it|this|that|the|\$?[0-9]))[^\n=]{0,90}"
)
_NUMBER = re.compile(rf"(?<![\w.])({NUMBER})(%?)")


def unit_of_last_place(digits: str) -> mpq:
    return mpq(1, 10 ** len(digits.partition(".")[2]))


def is_rounding(exact: mpq, printed: mpq, digits: str, *, scale: mpq | int = 1, stated: bool = False) -> bool:
    """`printed` is `digits` times `scale`. Where the text states that it rounds, it may go either way."""
    error = abs(exact - printed)
    if error >= 1 >= scale and not stated and len(digits) <= _FLOAT_DIGITS:
        return False
    unit = unit_of_last_place(digits) * scale
    if 2 * error <= unit:
        return True
    if len(digits) > _FLOAT_DIGITS and "." in digits:  # what a calculator's floating point printed
        return bool(error * 10**_FLOAT_DIGITS <= abs(exact))
    cut_short = "." in digits and abs(printed) < abs(exact) and not _terminates(exact)
    if stated and "." not in digits:
        unit *= 10 ** (len(digits.replace(",", "")) - len(digits.replace(",", "").rstrip("0") or "0"))
        return bool(error < scale or 2 * error <= unit)
    return bool(error < unit and (stated or cut_short))


def is_rough(exact: mpq, printed: mpq) -> bool:
    """Near enough for `about`."""
    return bool(abs(exact - printed) <= _ROUGHLY * abs(exact))


def _terminates(value: mpq) -> bool:
    """Whether its decimals end within a few places."""
    return bool(10**3 % value.denominator == 0)


def stated_roundings(text: str, values: Sequence[tuple[int, mpq]]) -> Iterator[tuple[int, int, mpq, mpq]]:
    """Each `rounds up to 7` that fits the value worked out before it: its span, that value and the result."""
    ends = [end for end, _ in values]
    used = 0
    for statement in _STATEMENT.finditer(text):
        latest = bisect_right(ends, statement.start())
        if latest > used and (found := _rounding_of(values[latest - 1][1], statement)):
            used = latest
            yield statement.start(), *found


def _rounding_of(value: mpq, statement: re.Match[str]) -> tuple[int, mpq, mpq] | None:
    for number in _NUMBER.finditer(statement.string, *statement.span()):
        digits = number[1]
        if len(digits) < _FLOAT_DIGITS and len(digits.partition(".")[2]) < 3:
            printed = value_of(digits)
            for exact in (value, value * 100) if number[2] else (value,):
                if exact != printed and is_rounding(exact, printed, digits, stated=True):
                    return number.end(), exact, printed
    return None
