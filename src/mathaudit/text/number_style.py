"""Print an exact value as its step writes numbers: as money, a percentage, a decimal or a fraction."""

import re
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.numbers import MAX_DIGITS, NUMBER, value_of, written

CURRENCIES = "$€£¥₹"

_CUT_PLACES = 4
_RESULT = re.compile(rf"(?P<currency>[{CURRENCIES}]?)[-−]?(?P<digits>{NUMBER})(?P<percent> ?%)?")
_AMOUNT = re.compile(rf"([{CURRENCIES}])({NUMBER})")
_PRODUCT = re.compile(r"[*x×]")
_IN_WORDS = re.compile(r"[0-9.,]* ?(?:dollars?|euros?|USD)\b")
_FRACTION = re.compile(r"[0-9] ?/ ?[0-9]|frac|[¼-¾⅐-⅞]")
_STROKE = re.compile(r"(?<![0-9.,])([0-9]{1,3})/([0-9]{1,3})(?![.,]?[0-9])")
_DECIMAL = re.compile(r"\.[0-9]")
_RELATION = re.compile(r"[=≈]|\b(?:equals?|is)\b")


class Style(NamedTuple):
    """How a step writes its result. `places` are the decimals that it prints."""

    currency: str = ""
    is_money: bool = False
    is_percent: bool = False
    is_fraction: bool = False
    is_grouped: bool = False
    places: int = 0

    def bare(self, value: mpq) -> str:
        """The value with no sign or separator, so that a program reads it back exactly: `18.50`, `10/3`."""
        if self.is_fraction:
            return str(value)
        text = written(value)
        whole, _, part = text.partition(".")
        return f"{whole}.{part:0<2}" if part and (self.is_money or self.places == 2) else text

    def shown(self, value: mpq) -> str:
        """The value for people: `$1,018.50`. A decimal that never ends is cut, and says so: `$3.3333...`."""
        size = abs(value) * (100 if self.is_percent else 1)
        text = self.bare(size)
        if "/" in text and not self.is_fraction and (self.is_money or self.is_percent or self.places):
            text = _cut(size, max(_CUT_PLACES, self.places + 2))
        if self.is_grouped and "/" not in text:
            text = re.sub(r"\A[0-9]{4,100}(?![0-9])", lambda whole: f"{int(whole[0]):,}", text)
        return f"{'-' * (value < 0)}{self.currency}{text}{'%' * self.is_percent}"


DOLLARS = Style("$", is_money=True)


def style_in(text: str, printed: mpq | None, before: str = "", after: str = "") -> Style:
    """The style of the equation `text`, whose right side is worth `printed`.

    `before` and `after` stand around it in the solution, and may give its currency.
    """
    right = _RELATION.split(text)[-1].strip()
    result = _RESULT.fullmatch(right.lstrip("-−"))
    if not result or printed is None or len(result["digits"]) > MAX_DIGITS:
        if _AMOUNT.search(text) and _PRODUCT.search(right):  # `5% of $30 is (5/100) * 30`
            return Style(is_money=True)
        return Style(is_fraction=not _DECIMAL.search(right) and bool(_FRACTION.search(right)))
    digits, is_percent = result["digits"], bool(result["percent"])
    if value_of(digits) != abs(printed) * (100 if is_percent else 1):
        return Style()  # The reader changed the measure, so the result's sign would be a false one.
    currency = result["currency"] or _currency_around(digits, before, after)
    is_money = bool(currency or _IN_WORDS.match(after))
    is_fraction = not (is_money or is_percent or _DECIMAL.search(text)) and _has_proper_fraction(text)
    return Style(currency, is_money, is_percent, is_fraction, "," in digits, len(digits.partition(".")[2]))


def _currency_around(digits: str, before: str, after: str) -> str:
    """That of `$<<2*3=6>>6`, `<<2*3=6>>$6` or `It costs $6 because 2 * 3 = 6`."""
    for sign in (before[-1:], after[:1]):
        if sign and sign in CURRENCIES:
            return sign
    claim = before.rpartition("\n")[2].rpartition("because")[0]
    return next((sign for sign, amount in _AMOUNT.findall(claim) if amount == digits), "")


def _has_proper_fraction(text: str) -> bool:
    """`1/2` is a fraction, where `37/2` is more likely a division."""
    return any(int(top) < int(bottom) for top, bottom in _STROKE.findall(text)) or "frac" in text


def _cut(size: mpq, places: int) -> str:
    """At least `places` decimals, and enough to show a digit other than 0."""
    while size * 10**places < 1:
        places += _CUT_PLACES
    digits = str(size.numerator * 10**places // size.denominator).zfill(places + 1)
    return f"{digits[:-places]}.{digits[-places:]}..."
