"""The order that a problem's values must keep, where no subtraction in its key enforces it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from mathaudit.variants.facts import bounds_of
from mathaudit.variants.givens import Given
from mathaudit.variants.program import Value
from mathaudit.variants.roles import FEW
from mathaudit.variants.slots import Slot

_CHOOSING = frozenset(
    """cheaper cheapest best better most least highest lowest largest smallest maximum minimum
    exceed whichever which enough limit qualify choose option oldest youngest faster fastest
    tallest shortest""".split()
)
_FAR_APART = 4

Shown = tuple[Slot, Value]


class Order(NamedTuple):
    low: Value
    high: Value
    may_be_equal: bool = False


def orderings(
    givens: Sequence[Given],
    unused: Sequence[Given],
    worked: Sequence[Shown],
    results: Sequence[Value],
    words: set[str],
) -> Iterator[Order]:
    for one, other in _compared(givens, unused, worked, results if words & _CHOOSING else ()):
        if one.number != other.number:
            yield Order(one, other) if one.number < other.number else Order(other, one)
    for slot, value in [*((given.slot, given.value) for given in givens), *worked]:
        for bound in bounds_of(slot, words):
            if value.number <= bound:
                yield Order(value, value.program.constant(bound), slot.unit != "%" or value.number == bound)
    if len(shares := [given.value for given in givens if given.slot.unit == "%"]) > 1:
        total = sum(shares[1:], shares[0])
        whole = total.program.constant(100)
        if total.number < 100:
            yield Order(total, whole)
        elif total.number == 100:
            yield from (Order(total, whole, True), Order(whole, total, True))


def _compared(
    givens: Sequence[Given], unused: Sequence[Given], worked: Sequence[Shown], rivals: Sequence[Value]
) -> Iterator[tuple[Value, Value]]:
    """Like quantities; a part and its likely whole; a result and a limit that no step uses; rival choices."""
    for one, other in combinations(givens, 2):
        low, high = sorted((one.value.number, other.value.number))
        are_counts = {"$", "%"}.isdisjoint([one.slot.unit, other.slot.unit])
        if one.slot.unit == other.slot.unit or (are_counts and _FAR_APART * low <= high):
            yield one.value, other.value
    for given, (slot, value) in product(unused, worked):
        if given.slot.unit == slot.unit or given.slot.number > FEW:
            yield given.value, value
    yield from combinations(rivals, 2)
