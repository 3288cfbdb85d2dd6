"""The numerals Inspect accepts beyond `float`: `−3`, `2½`, `3²`, `1'000`, `十八`.

These decide which word of a reply is its last number. A word arrives with no blanks or ASCII commas.
"""

import unicodedata
from contextlib import suppress

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")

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


def numeral_value(word: str, *, compound_units: bool) -> float:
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
    return base, int(trimmed.removeprefix(base).translate(SUPERSCRIPTS))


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
