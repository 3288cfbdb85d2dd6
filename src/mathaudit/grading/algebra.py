"""Compare values that are not plain numbers, with SymPy. This runs in a worker process."""

import sys
from collections.abc import Iterator
from random import Random
from typing import Any

import sympy
from gmpy2 import mpq

from mathaudit.grading.matching import verdict
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.values import (
    ANSWER_DIGITS,
    GOLD_DIGITS,
    UNREAD_ANSWER,
    UNREAD_GOLD,
    Quantity,
    Values,
    quantity,
)
from mathaudit.text.formulas import Huge, expression, worked_out

DIGITS = 100
POINTS = 16
ENOUGH_POINTS = 3

_UNDEFINED = (sympy.nan, sympy.zoo, sympy.oo, -sympy.oo)
_COUNTING = (sympy.floor, sympy.ceiling, sympy.factorial, sympy.binomial, sympy.Mod)
_FACTORS = {"percent": sympy.Rational(1, 100), "degree": sympy.pi / 180, "dozen": sympy.Integer(12)}


def prepare_worker() -> None:
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(3000)
    # SymPy and the parser load parts of themselves on first use, which no answer should pay for.
    verdict(r"\frac{1+\sqrt{2}}{x^2}", r"\sin(\pi x)", SymbolicValues())


def symbolic_verdict(gold: str, answer: str) -> tuple[Outcome, str]:
    try:
        return verdict(gold, answer, SymbolicValues())
    except MemoryError:
        return Outcome.TIMED_OUT, "over the limit of memory"
    except Exception as error:  # SymPy raises many kinds on strange values
        return Outcome.WRONG, f"the values cannot be compared ({type(error).__name__})"


def _identical(first: Any, second: Any) -> bool:
    if first == second:
        return True
    if not (_variables(first) | _variables(second)):
        return _is_zero(first - second)
    # Where only one is real, as with `\ln x^2` and `2 \ln x`, the point is outside the problem's domain.
    is_complex = first.has(sympy.I) or second.has(sympy.I)
    agreed, outside = 0, []
    for one, other in _evaluations(first, second):
        if not is_complex and (_is_nonreal(one) or _is_nonreal(other)):
            outside.append(one - other)
        elif _is_zero(one - other):
            agreed += 1
        else:
            return False
    return agreed >= ENOUGH_POINTS or (len(outside) >= ENOUGH_POINTS and all(map(_is_zero, outside)))


def _constant_ratio(first: Any, second: Any) -> Any | None:
    """The constant, not zero, that `second` must be multiplied by to give `first`."""
    if not _variables(first) or _variables(first) != _variables(second):
        return None
    for one, other in _evaluations(first, second):
        if one.is_number and other.is_number and not (_is_zero(one) or _is_zero(other)):
            return one / other if _identical(first * other, second * one) else None
    return None


def _variables(tree: Any) -> set[Any]:
    return {symbol for symbol in tree.free_symbols if not isinstance(symbol, Huge)}


def _evaluations(first: Any, second: Any) -> Iterator[tuple[Any, Any]]:
    """Both values at each of some seeded points, small and large and of both signs."""
    names = sorted(_variables(first) | _variables(second), key=str)
    counts = any(
        each.has(*_COUNTING) or any(power.base == -1 for power in each.atoms(sympy.Pow))
        for each in (first, second)
    )
    random = Random(0)
    for turn in range(POINTS):
        point = {}
        for place, name in enumerate(names):
            if counts and name.name in "dkmnN":
                point[name] = sympy.Integer(random.randint(1, 24))
                continue
            size = (
                sympy.Rational(random.randint(1, 96), 97) + (0, random.randint(1, 9), 0, 13 * turn)[turn % 4]
            )
            negative = turn >= POINTS // 2 and (turn < 3 * POINTS // 4 or (turn >> place % 2) % 2 == 1)
            point[name] = -size if negative else size
        try:
            values = worked_out(first, point), worked_out(second, point)
        except (ValueError, ArithmeticError):
            continue
        if not any(value.has(*_UNDEFINED) for value in values):
            yield values


def _is_nonreal(value: Any) -> bool:
    return not value.is_Rational and value.is_number and value.evalf(20).as_real_imag()[1] != 0


def _is_zero(difference: Any) -> bool:
    if difference.is_Rational:
        return bool(difference == 0)
    if not difference.is_number or difference.has(sympy.core.function.AppliedUndef):
        return bool(sympy.expand_mul(difference) == 0)
    if difference.has(*_UNDEFINED) or _converges(difference, 15):
        return False
    longest = max(
        (max(abs(each.p), each.q).bit_length() for each in difference.atoms(sympy.Rational)), default=0
    )
    digits = DIGITS + longest
    if _converges(difference, digits):
        return False
    size = abs(difference.evalf(2 * digits))
    return bool(size.is_Number and size < sympy.Rational(1, 10 ** (digits // 2)))


def _converges(number: Any, digits: int) -> bool:
    """Whether a value is not zero and keeps its digits when the precision doubles, unlike rounding error."""
    coarse, fine = number.evalf(digits), number.evalf(2 * digits, maxn=4 * digits + 100)
    size, change = abs(fine), abs(fine - coarse)
    return bool(size.is_Number and change.is_Number and size != 0 and change * 1000 < size)


class SymbolicValues(Values):
    def proportional(self, gold: tuple[str, str], answer: tuple[str, str], *, positive: bool) -> bool:
        sides = [self._read(quantity(text), UNREAD_GOLD) for text in gold]
        sides += [self._read(quantity(text), UNREAD_ANSWER) for text in answer]
        if any(side is None for side in sides):
            return False
        ratio = _constant_ratio(sides[0] - sides[1], sides[2] - sides[3])
        return ratio is not None and (not positive or bool(ratio.is_positive))

    def _same_expression(self, gold: Quantity, answer: Quantity) -> bool:
        first = self._read(gold, UNREAD_GOLD)
        second = None if first is None else self._read(answer, UNREAD_ANSWER)
        if first is None or second is None:
            return False
        factors = [(1, 1)]
        if gold.mark != answer.mark:
            factors.append((_FACTORS.get(gold.mark or "", 1), _FACTORS.get(answer.mark or "", 1)))
        return any(
            _identical(first * one, second * other)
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

    def _read(self, amount: Quantity, remark: str) -> Any:
        if amount.number:
            return sympy.Rational(int(amount.number.value.numerator), int(amount.number.value.denominator))
        value = expression(amount.text)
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
