"""Inspect's `match(numeric=True)` in three releases. Floats are used wherever Inspect uses them."""

import math
import re
import string
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import partial

from mathaudit.grading.outcomes import Reading

_ESCAPE = re.compile(r"\\(?=[$£€,*_])")
_DECORATION = re.compile(r"[$£€,*_]")
_FULL_STOP = re.compile(r"\.(?!\d)")
_BLANKS = re.compile(r"\s+")
_PUNCTUATION = string.whitespace + string.punctuation
_ENCLOSING = "()[]{}'\"`!?:;"
_WIDE_ENCLOSING = _ENCLOSING + "（）［］｛｝＇＂｀！？：；。「」『』【】"
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_POWER = re.compile("([^⁰¹²³⁴-⁹]*)(.*)")

# The numerals that Inspect accepts beyond `float`: `−3`, `2½`, `3²`, `1'000`, `十八`.
# They decide which word of a reply is its last number. A word arrives with no blanks or ASCII commas.
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_MINUS, _PLUS = "-−﹣－", "+﹢＋"
_GROUPING = "'’ʼ＇，﹐、٬"
_AS_ASCII = str.maketrans(_MINUS + _PLUS + "٫．", "----+++..", _GROUPING)
_HAN_DIGITS = {
    character: value
    for value, spellings in enumerate(
        ["零〇○", "一壹幺", "二贰貳两兩", "三叁參", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"]
    )
    for character in spellings
}
_TENS = {"廿": 20, "卅": 30, "卌": 40}
_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_MYRIADS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8, "兆": 10**12}
_MULTIPLES = {*_TENS, *_UNITS, *_MYRIADS}
_HAN = {*_HAN_DIGITS, *_MULTIPLES, *"点點"}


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
    for parse in (float, partial(_numeral_value, compound_units=compound_units)):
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
        return _five_digits(_numeral_value(word, compound_units=False))


def _leading_value(word: str) -> float:
    """0.3.130 reads as far as it can, so `1.2.3` is 1.2; it adds one `½` and applies a closing `²`."""
    base, power = _POWER.findall(word)[0]
    fractions, whole = _VULGAR_FRACTION.findall(base), _VULGAR_FRACTION.sub("", base)
    leading = re.match(r"\d+(\.\d+)?", whole)
    if len(fractions) > 1 or (whole and not leading):
        raise ValueError(word)
    value = sum(map(unicodedata.numeric, fractions), float(leading[0]) if leading else 0.0) if base else 1.0
    return value ** int(power.translate(_SUPERSCRIPTS) or "1")


def _numeral_value(word: str, *, compound_units: bool) -> float:
    """The word's value, or ValueError. `compound_units` reads `12万` and `一万亿` as 0.3.298 does."""
    body = word.lstrip(_MINUS + _PLUS + "负負正")
    minuses = sum(sign in _MINUS + "负負" for sign in word.removesuffix(body))
    sign = -1.0 if minuses % 2 else 1.0
    if len(body) == 1 and (value := unicodedata.numeric(body, None)) is not None:
        return sign * value
    base, power = _split_power(body)
    return (sign * _mixed_number(base, compound_units)) ** power


def _split_power(text: str) -> tuple[str, int]:
    trimmed = text.rstrip(_GROUPING)
    base = trimmed.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹")
    if base != trimmed and base.endswith(("⁺", "⁻")):
        base = base[:-1]
    if base in ("", trimmed):
        return text, 1
    return base, int(trimmed.removeprefix(base).translate(_SUPERSCRIPTS))


def _mixed_number(text: str, compound_units: bool) -> float:
    trimmed = text.rstrip(_GROUPING)
    if not trimmed or not _is_fraction(trimmed[-1]):
        return _unsigned(text, compound_units)
    whole = trimmed[:-1]
    if any(map(_is_fraction, whole)):
        raise ValueError(text)
    return (_unsigned(whole, compound_units) if whole else 0) + unicodedata.numeric(trimmed[-1])


def _is_fraction(character: str) -> bool:
    return 0 < unicodedata.numeric(character, 0) < 1


def _unsigned(text: str, compound_units: bool) -> float:
    if not _HAN.isdisjoint(text):
        with suppress(ValueError):
            return _han_number(text, compound_units)
    if len(text) == 1:
        return unicodedata.numeric(text)
    plain = "".join(each if each in ".e+-" else str(_digit(each)) for each in text.translate(_AS_ASCII))
    if plain.startswith(("+", "-")):
        raise ValueError(text)
    return float(plain)


def _digit(character: str) -> int:
    return _HAN_DIGITS[character] if character in _HAN_DIGITS else unicodedata.digit(character)


def _han_number(text: str, compound_units: bool) -> float:
    whole, _, decimals = text.partition(next((point for point in "点點．" if point in text), "."))
    if _MULTIPLES.isdisjoint(whole):
        integer = int("0" + "".join(str(_digit(each)) for each in whole))
    else:
        integer = _han_integer(whole, compound_units)
    fraction, place = 0.0, 0.1
    for each in decimals:  # the order of these float operations decides ties at the fifth digit
        fraction, place = fraction + _digit(each) * place, place / 10
    return integer + fraction


def _han_integer(text: str, compound_units: bool) -> int:
    terms: list[tuple[int, int]] = []  # each myriad so far, and what it contributes
    section = pending = 0
    for character in text:
        if myriad := _MYRIADS.get(character):
            count, section, pending = section + pending, 0, 0
            while compound_units and terms and terms[-1][0] < myriad:
                count += terms.pop()[1]
            terms.append((myriad, count * myriad))
        elif character in _UNITS:
            section, pending = section + (pending or 1) * _UNITS[character], 0
        elif character in _TENS:
            section += _TENS[character]
        elif character in _HAN_DIGITS:
            pending = _HAN_DIGITS[character] or pending
        else:
            pending = _digit(character) + (10 * pending if compound_units else 0)
    return sum(term for _, term in terms) + section + pending
