"""Compare single values: numbers, times of day, numerals in a base, choices and words."""

import re
from collections.abc import Iterable

from gmpy2 import mpq

from mathaudit.grading.plain import ANSWER_DIGITS, GOLD_DIGITS, Number, Quantity, is_rounding, quantity
from mathaudit.text.notation import squeezed
from mathaudit.text.units import LETTER_UNITS, is_word

_TIME = re.compile(r"(?i)([01]?\d|2[0-4])(?: ?: ?([0-5]\d))? ?(?:([ap])\.? ?m\.?|(o'clock))?")
_NUMERAL = re.compile(
    r"\(?(-? ?\d[\dA-F.]*|[A-F][\dA-F]+)\)? ?(?:_\{? ?\(?(\d+)\)? ?\}?|\(?(?:in )?base (\d+)\)?)"
)
_CHOICE = re.compile(r"(?:(?i:option|choice) )?(?:\(?([A-H])\)?|\(([A-Ha-h])\) [^()]*|([A-H])[).:] [^()]*)")
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '-]+[^\W\d_]+)*")
_OTHER_CHOICE = re.compile(r"\b(?:or|and|not)\b")
_ARTICLE = re.compile(r"^(?:the|an?) ")
_INFINITY = re.compile(r"(?i)(?:(-|negative )|\+|positive )? ?(?:\\infty|inf|infinity|oo)")
_SYNONYMS = {"true": "yes", "false": "no", "dne": "does not exist"}


def same_token(gold: str, answer: str) -> bool | None:
    """Whether the two are the same, or None if they are to be compared as values."""
    for compare in (_same_time, _same_numeral, _same_choice, _same_infinity, _same_words):
        if (verdict := compare(gold, answer)) is not None:
            return verdict
    return None


def infinity(text: str) -> int:
    """1 or -1 for an infinity of that sign, and 0 for any other text."""
    found = _INFINITY.fullmatch(text)
    return (-1 if found[1] else 1) if found else 0


def is_time(text: str) -> bool:
    found = _TIME.fullmatch(text)
    return bool(found and found[3])


def is_phrase(text: str) -> bool:
    if not _PHRASE.fullmatch(text):
        return False
    words = re.findall(r"\w+", text)
    return not text.isascii() or (
        any(len(word) > 2 and is_word(word) for word in words) or text.lower() in ("no", "up")
    )


def _same_time(gold: str, answer: str) -> bool | None:
    first, second = _TIME.fullmatch(gold), _TIME.fullmatch(answer)
    if not (first and second):
        return None
    named = any(time[3] or time[4] for time in (first, second))
    on_the_hour = "00" in (first[2], second[2])
    if not (named or on_the_hour or (first[2] and second[2])):
        return None
    return int(first[2] or 0) == int(second[2] or 0) and not _hours(first).isdisjoint(_hours(second))


def _hours(time: re.Match[str]) -> set[int]:
    hour = int(time[1])
    if hour > 12 or hour == 0:
        return {hour % 24}
    return {hour % 12 + 12 * (half == "p") for half in (time[3] or "ap").lower()}


def _same_numeral(gold: str, answer: str) -> bool | None:
    found = [_NUMERAL.fullmatch(text) for text in (gold, answer)]
    if not any(found):
        return None
    digits = {
        (each[1] if each else text).lstrip("0") for each, text in zip(found, (gold, answer), strict=True)
    }
    return len(digits) == 1 and len({each[2] or each[3] for each in found if each}) == 1


def _same_choice(gold: str, answer: str) -> bool | None:
    first, second = _CHOICE.fullmatch(gold), _CHOICE.fullmatch(answer.upper() if len(answer) == 1 else answer)
    if not (first and second):
        return None
    letters = {each[each.lastindex or 1].upper() for each in (first, second)}
    return len(letters) == 1 and not _OTHER_CHOICE.search(answer)


def _same_infinity(gold: str, answer: str) -> bool | None:
    signs = infinity(gold), infinity(answer)
    return signs[0] == signs[1] if any(signs) else None


def _same_words(gold: str, answer: str) -> bool | None:
    if not is_phrase(gold):
        return None
    spellings = [_ARTICLE.sub("", text.casefold().replace("-", " ")) for text in (gold, answer)]
    if len({_SYNONYMS.get(text, text).replace(" ", "") for text in spellings}) == 1:
        return True
    # `ahb` may be a product, and `a \cdot b \cdot h` its equal.
    return None if len(gold) == 3 and not answer.isalpha() else False


UNREAD_GOLD = "the gold cannot be read"

_FACTORS = {"percent": mpq(1, 100), "dozen": mpq(12)}
_LETTER_UNIT = re.compile(r"(?<=[\d}]) ?([mgL]|(?<= )[shl])(?=(?:\^[23]|/[a-z]+(?:\^2)?)?$)")
_PROSE = re.compile(r"(?<![\\a-zA-Z{])[a-zA-Z]{4,}")


class NeedsAlgebra(Exception):
    """The comparison cannot be made without the parser."""


class Values:
    """One comparison's values. `remarks` gathers what its reason should mention."""

    def __init__(self) -> None:
        self.remarks: set[str] = set()

    def same(self, gold: str, answer: str) -> bool:
        if squeezed(gold) == squeezed(answer):
            return True
        first = quantity(gold)
        if first.number:
            answer = _LETTER_UNIT.sub(lambda found: f" {LETTER_UNITS[found[1]]}", answer)
        second = quantity(answer)
        verdict = None if first.number and is_phrase(gold) else same_token(gold, answer)
        return self._same_quantity(first, second) if verdict is None else verdict

    def ranks(self, texts: Iterable[str]) -> dict[str, int] | None:
        """The place of each value in order of size, from 0; None unless all are real constants."""
        keys = {text: (infinity(text), 0 if infinity(text) else self._size(text)) for text in texts}
        if any(size is None for _, size in keys.values()):
            return None
        order = sorted(set(keys.values()))
        return {text: order.index(key) for text, key in keys.items()}

    def proportional(self, gold: tuple[str, str], answer: tuple[str, str], *, positive: bool) -> bool:
        """Whether the differences of two pairs of sides are constant multiples of each other."""
        raise NeedsAlgebra

    def _same_expression(self, gold: Quantity, answer: Quantity) -> bool:
        """Whether two values, of which one is no plain number or is in degrees, are equal."""
        raise NeedsAlgebra

    def _approximation(self, text: str) -> mpq | None:
        raise NeedsAlgebra

    def _size(self, text: str) -> mpq | None:
        number = quantity(text).number
        return number.value if number else self._approximation(text)

    def _same_quantity(self, gold: Quantity, answer: Quantity) -> bool:
        units = {gold.unit, answer.unit} - {None}
        if len(units) > 1 and units != {"degree", "radian"}:
            self.remarks.add("the units differ")
            return False
        if gold.number and answer.number:
            return self._same_number(gold.number, answer.number) or (
                gold.mark != answer.mark and self._same_number(_meant(gold), _meant(answer))
            )
        if squeezed(gold.text) == squeezed(answer.text):
            return True
        if not answer.text or (gold.number and _is_prose(answer.text)):
            return False
        return self._same_expression(gold, answer)

    def _same_number(self, gold: Number, answer: Number) -> bool:
        if gold.value == answer.value:
            return True
        if answer.last_place is None:
            return self._rounds(gold, answer.value, GOLD_DIGITS)
        return gold.last_place is None and self._rounds(answer, gold.value, ANSWER_DIGITS)

    def _rounds(self, printed: Number, exact: mpq, digits: int) -> bool:
        if verdict := is_rounding(printed, exact, digits):
            self.remarks.add("by rounding")
        return verdict


def _meant(dressed: Quantity) -> Number:
    """`35%` as 0.35."""
    assert dressed.number
    value, last_place, places = dressed.number
    factor = _FACTORS.get(dressed.mark or "", 1)
    return Number(value * factor, last_place and last_place * factor, places)


def _is_prose(text: str) -> bool:
    return text.count(" ") > 2 and sum(map(is_word, _PROSE.findall(text))) > 1
