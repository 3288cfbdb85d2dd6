"""Decide whether new numbers are as hard to work with as a template's own, and choose a balanced set."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.robustness.variants.difficulty import carries_of, is_long_multiplication, significant_digits
from mathaudit.robustness.variants.template import Template

FEWEST_MATCHED = 5
"""An item gets this many matched variants if it can, even if they are only near or all on one side."""
_MOST_DIGITS_GAINED = 2
_DECIMALS = 12
_FALL_FIRST = 0.6
"""More answers can only rise than can only fall, so an odd variant out leans the other way."""


class Fit(IntEnum):
    """How well a draw matches its original. docs/variants.md defines each."""

    EXACT = 0
    NEAR = 1
    WIDE = 2


class Draw(NamedTuple):
    """A run of a template's program on new numbers. The best sort first."""

    fit: Fit
    cost: int
    """Grows with each number that stays, and each difference in carries or shape."""
    values: list[mpq]


class Shape(NamedTuple):
    places: int
    """The digits before the point, or minus the zeros that follow it."""
    digits: int
    """The significant ones."""
    is_handy: bool
    """Whether it is a power of ten, or its last significant digit is 5."""


@lru_cache(maxsize=1 << 16)
def shape_of(number: mpq) -> Shape:
    scaled = str(int(abs(number) * 10**_DECIMALS))
    digits = scaled.rstrip("0")
    return Shape(len(scaled) - _DECIMALS, significant_digits(number), digits == "1" or digits.endswith("5"))


def is_like_in_size(number: mpq, other: mpq) -> bool:
    return _within_twice(number, other) or shape_of(number).places == shape_of(other).places


def _within_twice(number: mpq, other: mpq) -> bool:
    size, other_size = abs(number), abs(other)
    return size <= 2 * other_size and other_size <= 2 * size


class Original:
    """The arithmetic of a template's key, against which draws are measured."""

    def __init__(self, template: Template) -> None:
        self._values = values = template.program.values
        self._free = list(template.free)
        operations = template.program.operations_for(at for _, at in template.solution_slots)
        used = {at for result, _, left, right in operations for at in (result, left, right)}
        self._shapes = [(at, values[at], shape_of(values[at])) for at in sorted({*used, *self._free})]
        self._operations = [
            (apply, left, right, is_long_multiplication(*operation), carries_of(*operation))
            for _, apply, left, right in operations
            for operation in [(apply, values[left], values[right])]
        ]

    def measured(self, values: list[mpq]) -> Draw:
        kept = sum(values[at] == self._values[at] for at in self._free)
        wide, fit, cost, gained = Draw(Fit.WIDE, kept, values), Fit.EXACT, 3 * kept, 0
        for at, old, old_shape in self._shapes:
            if (new := values[at]) == old:
                continue
            shape, is_far = shape_of(new), not _within_twice(new, old)
            if abs(shape.digits - old_shape.digits) > 1 or (is_far and shape.places != old_shape.places):
                return wide
            if shape.digits != old_shape.digits:
                fit, gained = Fit.NEAR, gained + shape.digits - old_shape.digits
            cost += (shape != old_shape) + is_far
        if abs(gained) > _MOST_DIGITS_GAINED:
            return wide
        for apply, left, right, is_long, carries in self._operations:
            if is_long_multiplication(apply, values[left], values[right]) != is_long:
                return wide
            cost += 2 * abs(carries_of(apply, values[left], values[right]) - carries)
        return Draw(fit, cost + 2 * abs(gained), values)


def balanced(
    rising: Sequence[Draw], falling: Sequence[Draw], random: Random
) -> tuple[list[Draw], list[Draw]]:
    """The draws that count as matched, with rising and falling answers in turn, and those left over.

    Most numbers have more room above than below, so matching ends when a side has no exact draw left.
    """
    sides = [sorted(side, key=rank) for side in (rising, falling)]
    if random.random() < _FALL_FIRST:
        sides.reverse()
    in_turn = [draw for draw in chain(*zip_longest(*sides)) if draw]
    pairs = min(sum(draw.fit is Fit.EXACT for draw in side) for side in sides)
    end = max(2 * pairs, FEWEST_MATCHED)
    return in_turn[:end], in_turn[end:]


def rank(draw: Draw) -> tuple[Fit, int]:
    """Equal draws stay in the order in which they were found, which favours no size."""
    return draw.fit, draw.cost
