"""Plain numbers, however dressed, and their exact values. No SymPy."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq, mpz

from mathaudit.text.notation import MAX_LENGTH, tidy
from mathaudit.text.number_words import SCALES, in_digits
from mathaudit.text.units import without_unit

_BARE = re.compile(r"\$?(-?(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?)\.?")
_DECIMAL = r"(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+)|\d+)(?:\.\d*)?|\.\d+"
_TERM = rf"-? ?(?:{_DECIMAL})"
_PRINTED = re.compile(
    rf"({_DECIMAL})(?:(?:e(?![-+]1$)|E)([-+]?\d{{1,4}})"
    r"| ?(?:\\times|\\cdot|[*x]) ?10\^[{(]? ?([-+]?\d{1,4}) ?[})]?)?",
    re.ASCII,
)
_FRACTION = re.compile(
    rf"(?:(\d+)(?: and | |(?=\\)))??(?:({_TERM}) ?/ ?({_TERM})"
    rf"|\\frac ?(?:\{{ ?({_TERM}) ?\}}|(\d)) ?(?:\{{ ?({_TERM}) ?\}}|(\d)))",
    re.ASCII,
)
_REPEATING = re.compile(r"(\d*)\.(\d*) ?\\(?:overline|bar|dot) ?(?:\{(\d+)\}|(\d))", re.ASCII)
_OPENING = re.compile(r"(?i)(?:(?:about|approximately|approx\.?|exactly|only|just|usd|rs\.?) |\\approx|=) ?")
_NEGATIVE = re.compile(r"(?i)^(?:negative|minus) (?=\d)")
_SCALE = re.compile(rf"(?i)(?<=[\d}}]) ?({'|'.join(SCALES)})s?\b")
_MARK = re.compile(r"(?i)(?:(%|\bper ?cent)|(°(?: ?[CF])?|\bdeg(?:rees?)?)|(\bdozens?))(?= [a-z]|$)")
_ORDINAL = re.compile(r"(?<=\d)\^\{? ?(st|nd|rd|th) ?\}?")


class Number(NamedTuple):
    value: mpq
    last_place: mpq | None = None
    """One unit in the last digit of a number that is printed in digits; None for a fraction."""
    places: int = 0
    """How many digits follow the point, if any of them is not zero."""


class Quantity(NamedTuple):
    """A value, with its dressing set apart."""

    text: str
    number: Number | None
    """None unless `text` is a plain number."""
    mark: str | None = None
    """`percent`, `degree` or `dozen`, each of which gives the value a second reading."""
    unit: str | None = None


def plain_value(text: str) -> mpq | None:
    """The value of a dressed plain number. A percent sign is a unit here: `35%` gives 35."""
    if len(text) > MAX_LENGTH:
        return None
    if (value := bare_value(text)) is not None:
        return value
    number = quantity(tidy(text)).number
    return number.value if number else None


def bare_value(text: str) -> mpq | None:
    """The value of an integer or decimal with at most a dollar sign, commas and a full stop."""
    found = _BARE.fullmatch(text)
    return mpq(found[1].replace(",", "")) if found else None


@lru_cache(maxsize=1 << 14)
def quantity(text: str) -> Quantity:
    """Undress tidy text."""
    if number := _number(text):
        return Quantity(text, number)
    if opening := _OPENING.match(text):
        text = text[opening.end() :]
    text = _ORDINAL.sub(r"\1", _NEGATIVE.sub("-", in_digits(text)))
    scale = _SCALE.search(text)
    if scale and (number := _number(text[: scale.start()])):
        text = f"{number.value * SCALES[scale[1].lower()]}{text[scale.end() :]}"
    text, unit = without_unit(text) if not _MARK.search(text) else (text, None)
    mark = None
    if (found := _MARK.search(text)) and without_unit(f"1{text[found.end() :]}")[0] == "1":
        value = text[: found.start()].rstrip()
        if value and not re.search("[%°]|sin|cos|tan|cot|sec|csc", value):
            text, mark = value, ("percent", "degree", "dozen")[(found.lastindex or 1) - 1]
    return Quantity(text, _number(text), mark, "degree" if mark == "degree" else unit)


def _number(text: str) -> Number | None:
    if text[:1] + text[-1:] in ("()", "{}", "[]") and "," not in text:
        text = text[1:-1].strip()
    sign = -1 if text.startswith("-") else 1
    text = text[1:].lstrip() if text.startswith(("-", "+")) else text
    if found := _PRINTED.fullmatch(text):
        decimals, scale = found[1].partition(".")[2], mpq(10) ** int(found[2] or found[3] or 0)
        places = len(decimals) if decimals.strip("0") else 0
        return Number(sign * _decimal(found[1]) * scale, scale / 10 ** len(decimals), places)
    if found := _FRACTION.fullmatch(text):
        top, bottom = (_decimal(term) for term in found.groups()[1:] if term)
        if not bottom or (found[1] and not 0 < top < bottom):
            return None
        return Number(sign * (_decimal(found[1] or "0") + top / bottom))
    if found := _REPEATING.fullmatch(text):
        whole, fixed, cycle = found[1], found[2], found[3] or found[4]
        repeated = _decimal(cycle) / (10 ** len(cycle) - 1) / 10 ** len(fixed)
        return Number(sign * (_decimal(f"0{whole}.{fixed}") + repeated))
    return None


def _decimal(text: str) -> mpq:
    whole, _, decimals = text.replace(",", "").replace(" ", "").partition(".")
    return mpq(mpz(whole + decimals, 10), 10 ** len(decimals))


GOLD_DIGITS = 3
ANSWER_DIGITS = 4
TRUNCATED_DIGITS = 6
PLACES = 2


def is_rounding(printed: Number, exact: mpq, digits: int) -> bool:
    """Whether `printed` has `digits` significant digits or more, and is `exact` to its last place."""
    if printed.last_place is None or printed.places < PLACES:
        return False
    size = abs(printed.value) / printed.last_place
    shortfall = (exact - printed.value) / printed.last_place * (1 if printed.value > 0 else -1)
    if size >= 10 ** (TRUNCATED_DIGITS - 1) and 0 <= shortfall < 1:
        return True
    return bool(size >= 10 ** (digits - 1) and 2 * abs(shortfall) <= 1)
