"""Printed numbers and their exact values."""

import re
from functools import lru_cache

from gmpy2 import mpq, remove

MAX_DIGITS = 100

DECIMAL = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
GROUPED = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?"
NUMBER = rf"(?:{GROUPED}|{DECIMAL})"

_LITERAL = re.compile(rf"\s*\$?([-−]?)\$?({NUMBER})(?:/([0-9]+))?(%?)\s*")


class Unreadable(ValueError):
    """Text outside the grammar or past a limit, or a division by zero."""


@lru_cache(maxsize=2**13)  # Few numbers make up most of any text, and parsing one is slow.
def value_of(number: str) -> mpq:
    """The value of text that matches NUMBER."""
    if len(number) > MAX_DIGITS:
        raise Unreadable(f"a number is longer than {MAX_DIGITS} characters")
    return mpq(number.replace(",", ""))


def literal_value(text: str) -> mpq:
    """The value of one integer, decimal or `p/q`, with optional sign, `$`, `%` and thousands commas."""
    if text.isdigit() and text.isascii():
        return value_of(text)
    match = _LITERAL.fullmatch(text)
    if not match:
        raise Unreadable("not a single number")
    sign, number, denominator, percent = match.groups()
    divisor = value_of(denominator or "1") * (100 if percent else 1)
    if not divisor:
        raise Unreadable("division by zero")
    return value_of(number) / (-divisor if sign else divisor)


def written(value: mpq) -> str:
    """A value as a decimal if it has one, and as `p/q` if not."""
    if value.denominator == 1:
        return str(value)
    odd, twos = remove(value.denominator, 2)
    rest, fives = remove(odd, 5)
    if rest != 1:
        return str(value)
    places = max(twos, fives)
    digits = str(abs(value) * mpq(10) ** places).zfill(places + 1)
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def last_place(text: str) -> mpq | None:
    """One unit in the last printed place, if `text` is a plain number."""
    match = _LITERAL.fullmatch(text)
    if not match or match[3]:
        return None
    places = len(match[2].partition(".")[2]) + (2 if match[4] else 0)
    return mpq(1, 10**places)
