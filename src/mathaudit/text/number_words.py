"""English number words and their values."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

_Number = TypeVar("_Number", int, Fraction)


def _numbered(words: str, first: int, by: int = 1) -> dict[str, int]:
    return {word: first + by * place for place, word in enumerate(words.split())}


_ONES = _numbered("one two three four five six seven eight nine", 1)
_TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, by=10)
CARDINALS = {"zero": 0} | _ONES | _TEENS | _TENS
ORDINALS = _numbered("second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 2)
DENOMINATORS = {"half": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if 2 < n <= 10}
MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3, "quadruple": 4}
COMMON_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SCALES = COMMON_SCALES | {"trillion": 10**12}
COUNTS = {"dozen": 12} | COMMON_SCALES
"""Words that multiply the number before them in a word problem."""

BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})[- ](?:{'|'.join(_ONES)})|{'|'.join(CARDINALS)})\b"

_MULTIPLIERS = COUNTS | SCALES
_GROUP = rf"{BELOW_100}(?: hundred(?: (?:and )?{BELOW_100})?)?"
_LARGE = f"(?:{'|'.join(word for word, value in SCALES.items() if value > 100)})"
_NUMBER = re.compile(
    rf"(?i)(?P<sign>minus |negative )?"
    rf"(?P<whole>(?:{_GROUP} {_LARGE},? (?:and )?){{0,4}}{_GROUP}(?: {_LARGE})?)"
    rf"(?:(?P<half> and a half)|(?:-| (?!quarter))(?P<part>{'|'.join(DENOMINATORS)})s?\b)?"
)
_WORD = re.compile("[a-z]+")


def add_word(total: _Number, group: _Number, word: str) -> tuple[_Number, _Number]:
    """Read one more word of a number. `total` is its part up to the last large scale, `group` the rest."""
    if word in CARDINALS:
        return total, group + CARDINALS[word]
    scaled = group * _MULTIPLIERS[word]
    return (total, scaled) if _MULTIPLIERS[word] < 1000 else (total + scaled, type(group)(0))


def number_words(text: str) -> list[str]:
    """The words of a number such as `Two hundred and twenty-one`, in lower case and without `and`."""
    return [word for word in _WORD.findall(text.lower()) if word != "and"]


def whole_number(words: Sequence[str]) -> int:
    """The value of number words. A scale with no number before it counts once."""
    total = group = 0
    for before, word in pairwise(["", *words]):
        is_bare_scale = word in _MULTIPLIERS and not group and before != "zero"
        total, group = add_word(total, 1 if is_bare_scale else group, word)
    return total + group


def in_digits(text: str) -> str:
    """The text with the number that opens it, if that is in words, put in digits."""
    found = _NUMBER.match(text)
    if not found:
        return text
    whole = whole_number(number_words(found["whole"]))
    fraction = f"/{DENOMINATORS[found['part'].lower()]}" if found["part"] else " 1/2" * bool(found["half"])
    return f"{'-' * bool(found['sign'])}{whole}{fraction}{text[found.end() :]}"
