"""Measure how hard a solution's arithmetic is."""

import operator
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.answers import answer_of
from mathaudit.keys.calculations import calculations_of
from mathaudit.robustness.variants.program import Operator, Program
from mathaudit.text.arithmetic.expression import evaluate
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.steps import MAX_SOLUTION, Step
from mathaudit.text.numbers import Unreadable, written

_SIGNS = frozenset("+-*/()")


class Difficulty(NamedTuple):
    """The measures of one worked solution. A calculation that it prints twice counts once."""

    answer_size: mpq | None
    """The answer without its sign, or None if it is not a number."""
    long_multiplications: int
    """Those in which both factors have two or more significant digits."""
    carries: int
    """The carries and borrows of its additions and subtractions."""
    digits: int
    """The significant digits of every operand and result."""
    steps: int


def difficulty_of(solution: str) -> Difficulty:
    """Measure the arithmetic that a solution prints."""
    if len(solution) > MAX_SOLUTION:
        return Difficulty(None, 0, 0, 0, 0)
    calculations = [one for one in calculations_of(read_steps(solution)) if len(one.step.tokens) != 1]
    operations = [operation for one in calculations for operation in _operations_of(one.step)]
    answer = answer_of(solution).value
    return Difficulty(
        answer_size=None if answer is None else abs(answer),
        long_multiplications=sum(is_long_multiplication(*operation) for operation in operations),
        carries=sum(carries_of(*operation) for operation in operations),
        digits=sum(
            significant_digits(number)
            for apply, left, right in operations
            for number in (left, right, apply(left, right))
        ),
        steps=sum(not one.restates for one in calculations),
    )


def _operations_of(step: Step) -> Iterator[tuple[Operator, mpq, mpq]]:
    """Each of a step's operations with its operands, if it has only `+ - * /`."""
    if not {token for token in step.tokens if isinstance(token, str)} <= _SIGNS:
        return
    program = Program()
    try:
        evaluate([token if isinstance(token, str) else program.constant(token) for token in step.tokens])
    except Unreadable:
        return
    for _, apply, left, right in program.operations:
        yield apply, program.values[left], program.values[right]


@lru_cache(maxsize=1 << 16)
def significant_digits(number: mpq) -> int:
    """Two for 45, 4,500 and 0.45. A fraction with no decimal has those of its longer part."""
    return max(len(part.replace(".", "").strip("0")) for part in written(abs(number)).split("/"))


def is_long_multiplication(apply: Operator, left: mpq, right: mpq) -> bool:
    return apply is operator.mul and significant_digits(left) > 1 and significant_digits(right) > 1


def carries_of(apply: Operator, left: mpq, right: mpq) -> int:
    """The carries of an addition or the borrows of a subtraction, when it is done in columns."""
    if apply not in (operator.add, operator.sub):
        return 0
    # Both are a sum of two smaller numbers, and each carry takes 9 from the sum of the digits.
    one, other, total = map(_digit_sum, sorted(map(abs, (left, right, apply(left, right)))))
    return 0 if one is None or other is None or total is None else (one + other - total) // 9


@lru_cache(maxsize=1 << 16)
def _digit_sum(number: mpq) -> int | None:
    text = written(number)
    return None if "/" in text else sum(map(int, text.replace(".", "")))
