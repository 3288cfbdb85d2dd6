"""Inspect's `match(numeric=True)` in three releases. Floats are used wherever Inspect uses them."""

import math
import re
import string
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import partial

from mathaudit.grading.inspect_numerals import SUPERSCRIPTS, numeral_value
from mathaudit.grading.reading import Reading

_ESCAPE = re.compile(r"\\(?=[$£€,*_])")
_DECORATION = re.compile(r"[$£€,*_]")
_FULL_STOP = re.compile(r"\.(?!\d)")
_BLANKS = re.compile(r"\s+")
_PUNCTUATION = string.whitespace + string.punctuation
_ENCLOSING = "()[]{}'\"`!?:;"
_WIDE_ENCLOSING = _ENCLOSING + "（）［］｛｝＇＂｀！？：；。「」『』【】"
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_POWER = re.compile("([^⁰¹²³⁴-⁹]*)(.*)")


def by_suffix(gold: str, response: str) -> Reading:
    """0.3.130: the reply must end with the key. Only a key of bare digits is treated as a number."""
    key, reply = gold.casefold(), response.strip().casefold()
    if not key.isnumeric():
        return Reading(_ends_with(key, reply), response.strip() or None)
    words = _BLANKS.split(_undecorated(reply))
    last = next(filter(_is_unsigned, reversed(words)), words[-1])
    try:
        answer = _rounded_if_unsigned(last)
        return Reading(answer.endswith(_rounded_if_unsigned(key)), answer or None)
    except (ValueError, ArithmeticError):
        # That release raises here, so the sample earns no mark.
        return Reading(False, None)


def by_five_digits(gold: str, response: str) -> Reading:
    """0.3.285: the last number must equal the key at five significant digits."""
    key, reply = _cleaned(gold), response.strip().casefold()
    value_of = partial(_value, compound_units=False)
    expected = value_of(key.strip(_ENCLOSING))
    if expected is None:
        return Reading(_ends_with(key, reply), response.strip() or None)
    if found := _last_number(reply, _ENCLOSING, value_of):
        answer = _five_digits(found[1])
        return Reading(answer == _five_digits(expected), answer)
    return Reading(False, None)


def by_exact_integers(gold: str, response: str) -> Reading:
    """0.3.298: two integers are compared exactly, other numbers at five significant digits."""
    key, reply = _cleaned(gold), response.strip().casefold()
    value_of = partial(_value, compound_units=True)
    bare_key = key.strip(_WIDE_ENCLOSING)
    expected = value_of(bare_key)
    if expected is None:
        return Reading(_ends_with_whole(key, reply), response.strip() or None)
    if found := _last_number(reply, _WIDE_ENCLOSING, value_of):
        word, value = found
        answer, integers = _five_digits(value), (_integer(word), _integer(bare_key))
        same = answer == _five_digits(expected) if None in integers else integers[0] == integers[1]
        return Reading(same, answer)
    return Reading(False, None)


def _undecorated(text: str) -> str:
    return _FULL_STOP.sub("", _DECORATION.sub("", text))


def _cleaned(text: str) -> str:
    return _undecorated(_ESCAPE.sub("", text.casefold()))


def _five_digits(value: float) -> str:
    return f"{value:.5g}"


def _ends_with(key: str, reply: str) -> bool:
    return reply.strip(_PUNCTUATION).endswith(key.strip(_PUNCTUATION))


def _ends_with_whole(key: str, reply: str) -> bool:
    """As `_ends_with`, but a key that opens with a digit may not be the tail of a longer number."""
    key = key.strip(_PUNCTUATION)
    before = reply.strip(_PUNCTUATION).removesuffix(key)[-2:]
    return _ends_with(key, reply) and not (key[:1].isdigit() and re.search(r"\d[.,]?\Z", before))


def _last_number(
    reply: str, enclosing: str, value_of: Callable[[str], float | None]
) -> tuple[str, float] | None:
    for token in reversed(_cleaned(reply).split()):
        word = token.strip(enclosing)
        if (value := value_of(word)) is not None:
            return word, value
    return None


def _value(word: str, *, compound_units: bool) -> float | None:
    for parse in (float, partial(numeral_value, compound_units=compound_units)):
        with suppress(ValueError, ArithmeticError):
            if math.isfinite(value := parse(word)):
                return value
    return None


def _integer(word: str) -> Decimal | None:
    with suppress(ValueError, InvalidOperation):
        if math.isfinite(float(word)) and (exact := Decimal(word)) == exact.to_integral_value():
            return exact
    return None


def _is_unsigned(word: str) -> bool:
    return word.replace(".", "").isnumeric()


def _rounded_if_unsigned(word: str) -> str:
    if not _is_unsigned(word):
        return word
    try:
        return _five_digits(_leading_value(word))
    except ValueError:
        return _five_digits(numeral_value(word, compound_units=False))


def _leading_value(word: str) -> float:
    """0.3.130 reads as far as it can, so `1.2.3` is 1.2; it adds one `½` and applies a closing `²`."""
    base, power = _POWER.findall(word)[0]
    fractions, whole = _VULGAR_FRACTION.findall(base), _VULGAR_FRACTION.sub("", base)
    leading = re.match(r"\d+(\.\d+)?", whole)
    if len(fractions) > 1 or (whole and not leading):
        raise ValueError(word)
    value = sum(map(unicodedata.numeric, fractions), float(leading[0]) if leading else 0.0) if base else 1.0
    return value ** int(power.translate(SUPERSCRIPTS) or "1")
