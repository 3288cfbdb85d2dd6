"""The numbers of a text in a language other than English."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from num2words import num2words

from mathaudit.overlap.quantities import spelled, value_of

_LANGUAGES = "ar bn cs da de es fa fi fr he hu id it ja ko nl no pl pt ro ru sv te th tr uk vi"
# What num2words does not spell: halves, doubles, other cases and genders, and Swahili.
_MORE = {
    "0.5": "halb halbe halben hälfte moitié demi demie mitad medio media metade metà helft половина половину "
    "половины вдвое 半 ครึ่ง অর্ধেক nusu",
    "2": "doppelt zweimal double doble dobro doppio dubbel duas две двух двое дважды вдвое 两 兩"
    " 2倍 দ্বিগুণ mbili wawili miwili",
    "3": "dreimal dreifache triple triplo трех трёх трое трижды втрое tatu watatu mitatu",
    "4": "viermal четырех четырёх четверо nne wanne minne",
    "5": "fünfmal пяти пятеро tano watano mitano",
    "12": "dutzend douzaine douzaines docena docenas dúzia дюжина дюжину дюжины 打 ダース",
    "1/3": "drittel tiers tercio terço terzo треть 三分之一",
    "0.25": "viertel quart четверть 四分之一",
    **{str(value): word for value, word in enumerate(["sita", "saba", "nane", "tisa", "kumi"], 6)},
}
_GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3})++(?!\d)"
_DIGITS = r"\d++(?:,\d{3}(?!\d))*+(?:[.,]\d++)?"
_SCALES = {"千": 10**3, "万": 10**4, "萬": 10**4}
_UNSPACED = "\u0e00"  # From Thai on, words may have no blanks between them.


class Figure(NamedTuple):
    start: int
    number: str
    is_certain: bool
    """False for a word, which may mean something else in the text's own language."""


@cache
def _words() -> dict[str, str]:
    values = [*range(2, 21), *range(30, 101, 10)]
    words = {num2words(n, lang=language): str(n) for language in _LANGUAGES.split() for n in values}
    return words | {word: number for number, spellings in _MORE.items() for word in spellings.split()}


@cache
def _pattern() -> re.Pattern[str]:
    unspaced = sorted((word for word in _words() if word >= _UNSPACED), key=len, reverse=True)
    return re.compile(
        rf"({_GROUPED})|({_DIGITS})(?: ?/ ?(\d++)| ?([{''.join(_SCALES)}]))?"
        rf"|(?=[{_UNSPACED}-\uffff])(?:{'|'.join(unspaced)})|[^\x00-@[-`{{-¿{_UNSPACED}-\uffff]++"
    )


def figures_in(text: str) -> Iterator[Figure]:
    words = _words()
    for found in _pattern().finditer(text):
        if not found.lastindex:
            if number := words.get(found[0].lower()):
                yield Figure(found.start(), number, False)
        elif value := value_of(found[2] or re.sub(r"\D", "", found[1])):
            value = value * _SCALES.get(found[4], 1) / (value_of(found[3] or "1") or 1)
            if value != 1:
                yield Figure(found.start(), spelled(value), True)
