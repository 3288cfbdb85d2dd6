"""Search for new numbers under which a template's story still holds."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from gmpy2 import mpq

from mathaudit.robustness.variants.facts import words_of
from mathaudit.robustness.variants.slots import Slot
from mathaudit.robustness.variants.template import Template

TRIES = 1500
"""At each reach, and more for a larger count."""
_REACHES = (2, 0), (3, 1), (5, 2), (10, 3)
"""How many times larger or smaller a number may get, and how much less round."""
_GRAINS = [mpq(10) ** power * digit for power in range(-4, 13) for digit in (1, 5)]
_MOST_GROWTH = 50
_SINGULAR_SAFE = frozenset(["", "$", "%", "x", "and", "to", "for", "in", "because", "so", "left", "per"])

Numbers = tuple[mpq, ...]


class _Conditions:
    """What new values must satisfy: whole where the original's are, of the same sign, order and size."""

    def __init__(self, template: Template) -> None:
        self._template, original = template, template.program.values
        self._indexes = list(template.free)
        moving = set(self._indexes)
        slots = template.question_slots + template.solution_slots
        needed = [at for _, at in slots] + list(chain(*template.equal, *template.less, *template.at_most))
        self._operations = []
        for result, apply, left, right in template.program.operations_for(needed):
            if left in moving or right in moving:
                moving.add(result)
                self._operations.append((result, apply, left, right))
        slots = [(slot, at) for slot, at in slots if at in moving]
        printed = {at for _, at in slots}
        self._whole = {at for at in moving if original[at].denominator == 1}
        self._signs = [(at, _sign(original[at])) for at in sorted(moving)]
        self._scales = sorted(
            {(at, 10 ** max(2, slot.places)) for slot, at in slots if at not in self._whole}
        )
        self._plurals = sorted(
            {(at, slot.number == 1) for slot, at in slots if slot.unit not in _SINGULAR_SAFE}
        )
        self._sizes = [(at, abs(original[at]) * _MOST_GROWTH) for at in sorted(printed)]

    def values(self, numbers: Numbers) -> list[mpq] | None:
        """All the program's values, if these numbers will do."""
        template, whole = self._template, self._whole
        values = template.program.values.copy()
        for index, number in zip(self._indexes, numbers, strict=True):
            values[index] = number
        for result, apply, left, right in self._operations:
            try:
                values[result] = value = apply(values[left], values[right])
            except ZeroDivisionError:
                return None
            if value.denominator != 1 and result in whole:
                return None
        holds = (
            all(values[one] < values[other] for one, other in template.less)
            and all(_sign(values[at]) == sign for at, sign in self._signs)
            and all(values[one] <= values[other] for one, other in template.at_most)
            and all(values[one] == values[other] for one, other in template.equal)
            and all(scale % values[at].denominator == 0 for at, scale in self._scales)
            and all((values[at] == 1) == is_one for at, is_one in self._plurals)
            and all(abs(values[at]) <= size for at, size in self._sizes)
        )
        return values if holds else None


def _sign(number: mpq) -> int:
    return int(number > 0) - int(number < 0)


def draws(template: Template, count: int, random: Random) -> Iterator[list[mpq]]:
    """Distinct runs of the program, each with a new answer. Those nearest the original's size come first."""
    conditions, words = _Conditions(template), words_of(template.question)
    original = tuple(slot.number for slot in template.free.values())
    tried, good = {original}, [original]
    for reach, finer in _REACHES:
        choices = [_choices(template, index, reach, finer, "old" in words) for index in template.free]
        found: list[tuple[int, list[mpq]]] = []
        for _ in range(min(TRIES + 30 * count, 12 * math.prod(map(len, choices)))):
            numbers = _proposal(random.choice(good), choices, random)
            if numbers not in tried:
                tried.add(numbers)
                if values := conditions.values(numbers):
                    good.append(numbers)
                    if values[template.answer] != template.program.values[template.answer]:
                        found.append((sum(map(mpq.__eq__, numbers, original)), values))
                    if len(found) >= 2 * count:
                        break
        yield from (values for _, values in sorted(found, key=lambda draw: draw[0]))


def _proposal(numbers: Numbers, choices: Sequence[Sequence[mpq]], random: Random) -> Numbers:
    """Change some of the numbers at random.

    Where divisions must come out even, changing few numbers of a good set succeeds far more often.
    """
    share = random.choice((1, 0.6, 0.3))
    return tuple(
        options[int(random.random() * len(options))] if random.random() < share else number
        for number, options in zip(numbers, choices, strict=True)
    )


def _choices(template: Template, index: int, reach: int, finer: int, are_ages: bool) -> list[mpq]:
    """The numbers that the value at `index` may take."""
    slots = [slot for slot, at in template.question_slots if at == index]
    number, units = slots[0].number, {slot.unit for slot in slots}
    low, high = number / reach, max(number * reach, number + 6 * reach if number.denominator == 1 else 0)
    if are_ages and "year" in units:
        low, high = number / (1 + mpq(reach, 8)), number * (1 + mpq(reach, 8)) + reach
    if "time" in units:
        high = min(high, max(2 * number, mpq(20)))
    if "%" in units:
        high = min(high, mpq(95 if number < 100 else 300))
    grain = _rounding_unit(slots[0], finer)
    steps = range(math.ceil(low / grain), math.floor(high / grain) + 1)
    return [step * grain for step in steps[:: len(steps) // 500 + 1] if step * grain != 1] or [number]


def _rounding_unit(slot: Slot, finer: int) -> mpq:
    """The unit that new numbers are multiples of, so that they are about as round as the old."""
    number = slot.number
    least = mpq(1) if number.denominator == 1 else mpq(1, 10 ** max(slot.places, 2 * (slot.unit == "$")))
    grains = [
        grain
        for grain in _GRAINS
        if grain >= least and (number / grain).denominator == 1 and 4 * grain <= number
    ]
    return grains[max(0, len(grains) - 1 - finer)] if grains else least
