"""Comparing values that are not plain numbers. This runs in a worker process."""

from typing import Any

import sympy
from gmpy2 import mpq

from mathaudit.grading.expressions import Huge, expression
from mathaudit.grading.identity import DIGITS, constant_ratio, identical
from mathaudit.grading.plain import Quantity, quantity
from mathaudit.grading.rounding import ANSWER_DIGITS, GOLD_DIGITS
from mathaudit.grading.values import UNREAD_GOLD, Values

_FACTORS = {"percent": sympy.Rational(1, 100), "degree": sympy.pi / 180, "dozen": sympy.Integer(12)}


class SymbolicValues(Values):
    def proportional(self, gold: tuple[str, str], answer: tuple[str, str], *, positive: bool) -> bool:
        sides = [self._read(quantity(text), UNREAD_GOLD) for text in gold]
        sides += [self._read(quantity(text), "the answer cannot be read") for text in answer]
        if any(side is None for side in sides):
            return False
        ratio = constant_ratio(sides[0] - sides[1], sides[2] - sides[3])
        return ratio is not None and (not positive or bool(ratio.is_positive))

    def _same_expression(self, gold: Quantity, answer: Quantity) -> bool:
        first = self._read(gold, UNREAD_GOLD)
        second = None if first is None else self._read(answer, "the answer cannot be read")
        if first is None or second is None:
            return False
        factors = [(1, 1)]
        if gold.mark != answer.mark:
            factors.append((_FACTORS.get(gold.mark or "", 1), _FACTORS.get(answer.mark or "", 1)))
        return any(
            identical(first * one, second * other)
            or self._approximates(gold, second * other / one, GOLD_DIGITS)
            or self._approximates(answer, first * one / other, ANSWER_DIGITS)
            for one, other in factors
        )

    def _approximation(self, text: str) -> mpq | None:
        value = expression(quantity(text).text)
        return None if value is None else _rational_near(value)

    def _approximates(self, printed: Quantity, exact: Any, digits: int) -> bool:
        if not (printed.number and printed.number.places):
            return False
        near = _rational_near(exact)
        return near is not None and self._rounds(printed.number, near, digits)

    def _read(self, dressed: Quantity, remark: str) -> Any:
        if dressed.number:
            return sympy.Rational(int(dressed.number.value.numerator), int(dressed.number.value.denominator))
        value = expression(dressed.text)
        if value is None:
            self.remarks.add(remark)
        elif value.atoms(Huge):
            self.remarks.add("a value is too large to work out")
        return value


def _rational_near(value: Any) -> mpq | None:
    """A real constant: exactly if it is rational, and else to DIGITS significant digits."""
    if not value.is_Rational:
        if not value.is_number or not (value := value.evalf(DIGITS + 20)).is_Float:
            return None
        return mpq(format(value, f".{DIGITS}e"))
    return mpq(value.p, value.q)
