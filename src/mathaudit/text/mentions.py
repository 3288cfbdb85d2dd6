"""The numbers that a text mentions, in digits or in words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.number_words import (
    BELOW_100,
    CARDINALS,
    COUNTS,
    DENOMINATORS,
    MULTIPLES,
    number_words,
    whole_number,
)
from mathaudit.text.numbers import MAX_DIGITS, NUMBER, value_of

_MULTIPLES = MULTIPLES | {"pair": 2, "couple": 2}

_SCALE = rf"(?:{'|'.join(COUNTS)})\b"
_PART = rf"(?P<part>{'|'.join(DENOMINATORS)})s?\b"
_WORDS = [*CARDINALS, *COUNTS, *DENOMINATORS, *_MULTIPLES]
_FIRST, _SECOND, _THIRD = ("".join(sorted({word[place] for word in _WORDS})) for place in range(3))
_MENTION = re.compile(
    # Most places fail this first test, which is several times quicker than the rest.
    rf"(?=[0-9.]|\b[{_FIRST}][{_SECOND}][{_THIRD}])"
    rf"(?:(?:(?P<whole>[0-9]+) (?:and )?)?(?P<top>[0-9]+)/(?P<bottom>[0-9]+)"
    rf"|(?P<digits>[0-9]{{1,3}}(?:(?: |\{{,\}}|\\,|,\\!)[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)?|{NUMBER})"
    rf"(?P<scales>(?: {_SCALE}){{0,2}})"
    rf"|\b(?P<words>(?:{BELOW_100}|{_SCALE})(?:[- ]{_SCALE}|(?<=[dn]) (?:and )?{BELOW_100}){{0,8}})"
    rf"(?:[- ]{_PART})?"
    rf"|\b(?P<lone>{'|'.join(DENOMINATORS | _MULTIPLES)})[sd]?\b)"
    r"(?P<percent> ?\\?%| per ?cent\b)?",
    re.IGNORECASE | re.ASCII,
)
_SEPARATOR = re.compile(r"[^0-9.]+")


class Mention(NamedTuple):
    """The number at `text[start:end]`. `forms` are the values it may take in a step, its own first."""

    start: int
    end: int
    forms: tuple[mpq, ...]
    in_digits: bool

    @property
    def value(self) -> mpq:
        return self.forms[0]


def mentions_in(text: str) -> Iterator[Mention]:
    return filter(None, map(_mention, _MENTION.finditer(text)))


def mention_at(text: str, position: int) -> Mention | None:
    match = _MENTION.match(text, position)
    return _mention(match) if match else None


def values_in(text: str) -> set[mpq]:
    return {form for mention in mentions_in(text) for form in mention.forms}


def _mention(match: re.Match[str]) -> Mention | None:
    if len(match[0]) > MAX_DIGITS:
        return None
    return Mention(match.start(), match.end(), *_reading(match[0]))


@lru_cache(maxsize=2**12)
def _reading(text: str) -> tuple[tuple[mpq, ...], bool]:
    """The forms of a mention, and whether it is in digits."""
    match = next(_MENTION.finditer(text))
    forms = _forms(match)
    if match["percent"]:
        share = forms[0] / 100
        forms = [share, *forms, 1 - share, 1 + share, 100 - forms[0], 100 + forms[0]]
    return tuple(forms), not (match["words"] or match["lone"])


def _forms(match: re.Match[str]) -> list[mpq]:
    if digits := match["digits"]:
        value = value_of(_SEPARATOR.sub("", digits))
        # "3 100" may be one number or two.
        forms = [value, *map(value_of, _SEPARATOR.split(digits))] if " " in digits else [value]
        for scale in match["scales"].lower().split():
            forms.insert(0, forms[0] * COUNTS[scale])
        return forms
    if match["top"]:
        whole, top, bottom = (mpq(int(match[name] or 0)) for name in ("whole", "top", "bottom"))
        return [whole + top / bottom, top / bottom, whole, top, bottom] if bottom else [top]
    if lone := (match["lone"] or "").lower():
        return (
            [mpq(1, DENOMINATORS[lone]), mpq(DENOMINATORS[lone])]
            if lone in DENOMINATORS
            else [mpq(_MULTIPLES[lone])]
        )
    words = number_words(match["words"])
    value = mpq(whole_number(words))
    if part := DENOMINATORS.get((match["part"] or "").lower()):
        return [value / part, value, mpq(part)]
    return [value, *(mpq(whole_number([word])) for word in words if len(words) > 1)]
