"""Comparing single values. What plain numbers cannot settle is left to a subclass that has SymPy."""

import re
from collections.abc import Iterable

from gmpy2 import mpq

from mathaudit.grading.notation import squeezed
from mathaudit.grading.plain import Number, Quantity, quantity
from mathaudit.grading.rounding import ANSWER_DIGITS, GOLD_DIGITS, is_rounding
from mathaudit.grading.tokens import infinity, is_phrase, same_token
from mathaudit.grading.units import LETTER_UNITS, is_word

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
