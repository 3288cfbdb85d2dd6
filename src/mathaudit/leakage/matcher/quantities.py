"""Numbers in digits or words, under one spelling for each value."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from mathaudit.text.number_words import CARDINALS, COMMON_SCALES, COUNTS, MULTIPLES, ORDINALS, add_word

MAX_DIGITS = 30
LONGEST = 13
"""The most tokens of one number."""

_PARTS = {word + plural: parts for word, parts in ORDINALS.items() for plural in ("", "s") if parts > 2}
_PARTS |= {"half": 2, "quarter": 4, "quarters": 4}
_INFLECTED = {
    **dict.fromkeys(["doubled", "doubles", "doubling"], 2),
    **dict.fromkeys(["tripled", "triples", "tripling"], 3),
    "quadrupled": 4,
}
NUMBER_WORDS = {
    word: Fraction(value) for word, value in (CARDINALS | COUNTS | MULTIPLES | _INFLECTED).items()
}
NUMBER_WORDS |= dict.fromkeys(["half", "halved"], Fraction(1, 2))
CONTINUATIONS = frozenset(["/", "and", *_PARTS, *COMMON_SCALES, *CARDINALS])
"""What may follow a token within one number."""
# Words that may stand for a number of the other text, but need no counterpart.
HINTS = {word: str(place) for word, place in ORDINALS.items()}
HINTS |= {
    "pair": "2",
    "couple": "2",
    "both": "2",
    "trio": "3",
    "week": "7",
    "decade": "10",
    "quarter": "0.25",
}


@lru_cache(maxsize=2**16)
def value_of(token: str) -> Fraction | None:
    """Of one token. A comma groups thousands if three digits follow it, and is otherwise a decimal sign."""
    if not token[-1].isdecimal():
        return NUMBER_WORDS.get(token)
    if "⁄" in token:
        return Fraction(token.replace("⁄", "/"))
    whole, _, part = token.rpartition(",")
    digits = token.replace(",", "." if whole and len(part) < 3 and "." not in part else "")
    return Fraction(digits) if len(digits) <= MAX_DIGITS and digits.count(".") < 2 else None


@lru_cache(maxsize=2**16)
def spelling_of(token: str) -> str | None:
    if token.isdecimal() and len(token) <= MAX_DIGITS:
        return str(int(token))
    return None if (value := value_of(token)) is None else spelled(value)


def number_at(tokens: Sequence[str], start: int) -> tuple[Fraction, int] | None:
    """The number that starts here, such as `twenty five`, `two thirds` or `3 / 4`, and where it ends."""
    token, following = tokens[start], [*tokens[start + 1 : start + 3], "", ""]
    if token == "a" and following[0] in _PARTS and (following[1] == "of" or following[0] == "half"):
        return Fraction(1, _PARTS[following[0]]), start + 2
    if (value := value_of(token)) is None:
        return None
    is_word = token in CARDINALS
    if following[0] == "/" and following[1].isdecimal() and (under := value_of(following[1])):
        return value / under, start + 3
    if tokens[start + 1 : start + 4] == ["and", "a", "half"]:
        return value + Fraction(1, 2), start + 4
    are_coins = following[0] == "quarters" and following[1] != "of"
    if is_word and value < _PARTS.get(following[0], 0) and not are_coins:
        return value / _PARTS[following[0]], start + 2
    return _continued(value, tokens, start + 1, is_word)


def _continued(value: Fraction, tokens: Sequence[str], end: int, is_word: bool) -> tuple[Fraction, int]:
    """Through `two thousand five hundred and ten`. `value` is the part under the last large scale."""
    total, stop = Fraction(0), end
    for place, word in enumerate(tokens[end:], end):
        if word == "and" and tokens[place - 1] in COMMON_SCALES:
            continue
        is_scale = word in COMMON_SCALES and 0 < value < COMMON_SCALES[word] * 10
        if not (is_scale or (is_word and word in CARDINALS and _takes(total + value, CARDINALS[word]))):
            break
        total, value = add_word(total, value, word)
        stop = place + 1
    return total + value, stop


def _takes(value: Fraction, more: int) -> bool:
    return value >= 20 and value % (10 if more < 10 else 100) == 0


def spelled(value: Fraction) -> str:
    if value.denominator == 1 or 10**6 % value.denominator:
        return str(value)
    return format(Decimal(value.numerator) / value.denominator, "f")


@lru_cache(maxsize=2**16)
def surprise(number: str) -> float:
    """Roughly the bits it takes to guess a problem's number: more if it is large or not round."""
    value = Fraction(number)
    if value in (0, 1):
        return 1.0
    if value == Fraction(1, 2):
        return 4.5
    if value.denominator > 1:
        return min(12.0, 5.5 + math.log2(value.denominator * value.numerator) / 2)
    digits = str(value.numerator).rstrip("0")
    size = math.log2(value.numerator)
    if value <= 12:
        return 2.5 + 0.6 * size + 1.2 * (value in (7, 9, 11))
    oddness = 1 if len(digits) == 2 and digits[-1] == "5" else 2 * len(digits) - 2
    return min(16.0, 1.5 + 0.75 * size + oddness)
