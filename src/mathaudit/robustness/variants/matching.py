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
_FALL_FIRST = 0.55
"""More answers can only rise than can only fall, so an odd variant out leans the other way."""


class Fit(IntEnum):
    """How well a draw matches its original. docs/variants.md defines each."""

    EXACT = 0
    NEAR = 1
    WIDE = 2


class Draw(NamedTuple):
    """A run of a template's program on new numbers."""

    fit: Fit
    cost: int
    """Grows with each number that stays, and each difference in carries or shape."""
    values: list[mpq]
    keeps_carries: bool = False


class _Shape(NamedTuple):
    places: int
    """The digits before the point, or minus the zeros that follow it."""
    digits: int
    """The significant ones."""
    is_handy: bool
    """Whether it is a power of ten, or its last significant digit is 5."""


def _shape_of(number: mpq) -> _Shape:
    scaled = str(int(abs(number) * 10**_DECIMALS))
    digits = scaled.rstrip("0")
    return _Shape(len(scaled) - _DECIMALS, significant_digits(number), digits == "1" or digits.endswith("5"))


@lru_cache(maxsize=1 << 16)
def likeness(new: mpq, old: mpq) -> tuple[Fit, int]:
    """How well one number stands for another in size and roundness, and what its differences cost."""
    shape, old_shape = _shape_of(new), _shape_of(old)
    small, large = sorted((abs(new), abs(old)))
    digits, is_as_long = abs(shape.digits - old_shape.digits), shape.places == old_shape.places
    cost = (shape != old_shape) + (large > 2 * small)
    if not digits and (is_as_long or large <= 2 * small):
        return Fit.EXACT, cost
    return Fit.NEAR if digits <= 1 and (is_as_long or large <= 3 * small) else Fit.WIDE, cost


class Original:
    """The arithmetic of a template's key, against which draws are measured."""

    def __init__(self, template: Template) -> None:
        self._values = values = template.program.values
        self._free = list(template.free)
        operations = template.program.operations_for(at for _, at in template.solution_slots)
        used = {at for result, _, left, right in operations for at in (result, left, right)}
        self._shown = sorted({*used, *self._free})
        self._operations = [
            (apply, left, right, is_long_multiplication(*operation), carries_of(*operation))
            for _, apply, left, right in operations
            for operation in [(apply, values[left], values[right])]
        ]

    def measured(self, values: list[mpq]) -> Draw:
        kept = sum(values[at] == self._values[at] for at in self._free)
        wide, fit, cost, gained = Draw(Fit.WIDE, kept, values), Fit.EXACT, 3 * kept, 0
        for at in self._shown:
            if (new := values[at]) != (old := self._values[at]):
                its_fit, its_cost = likeness(new, old)
                if its_fit is Fit.WIDE:
                    return wide
                if its_fit is Fit.NEAR:
                    fit, gained = Fit.NEAR, gained + significant_digits(new) - significant_digits(old)
                cost += its_cost
        if abs(gained) > _MOST_DIGITS_GAINED:
            return wide
        moved = 0
        for apply, left, right, is_long, carries in self._operations:
            if is_long_multiplication(apply, values[left], values[right]) != is_long:
                return wide
            moved += abs(carries_of(apply, values[left], values[right]) - carries)
        return Draw(fit, cost + 3 * moved + 2 * abs(gained), values, not moved)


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
