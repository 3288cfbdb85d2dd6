"""Search for new numbers under which a template's story still holds."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from random import Random

from gmpy2 import mpq

from mathaudit.robustness.variants.facts import words_of
from mathaudit.robustness.variants.matching import (
    FEWEST_MATCHED,
    Draw,
    Fit,
    Original,
    balanced,
    likeness,
    rank,
)
from mathaudit.robustness.variants.slots import Slot
from mathaudit.robustness.variants.template import Template

TRIES = 1500
"""At each reach, and more for a larger count."""
_REACHES = (2, 0), (3, 1), (5, 2), (10, 3)
"""How many times larger or smaller a number may get, and how much less round.

The first is where exact matches are sought, and the second near ones.
"""
_SPARE = 5
"""More of the best draws than are needed on each side, so that those which change most can be chosen."""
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


def draws(template: Template, count: int, random: Random) -> Iterator[tuple[list[mpq], bool]]:
    """Distinct runs of the program, each with a new answer, and whether it is matched. Those come first."""
    search = _Search(template, count, random)
    matched, spare = balanced(*search.alike(), random)
    yield from ((draw.values, True) for draw in matched)
    yield from ((draw.values, False) for draw in chain(spare, search.wider()))


class _Search:
    """A random walk from the original's numbers, which never tries the same numbers twice."""

    def __init__(self, template: Template, count: int, random: Random) -> None:
        self._template, self._count, self._random = template, count, random
        self._conditions, self._original = _Conditions(template), Original(template)
        self._are_ages = "old" in words_of(template.question)
        self._start = tuple(slot.number for slot in template.free.values())
        self._tried, self._bases = {self._start}, [self._start]
        self._wide: list[Draw] = []

    def alike(self) -> tuple[list[Draw], list[Draw]]:
        """The exact and near draws whose answer rises, and those whose answer falls."""
        answer, rising, falling = self._template.answer, list[Draw](), list[Draw]()
        best = [0, 0]
        for fit in (Fit.EXACT, Fit.NEAR):
            choices = [
                [one for one in options if likeness(one, number)[0] <= fit] or [number]
                for number, options in zip(self._start, self._choices(*_REACHES[fit]), strict=True)
            ]
            for draw in self._walk(choices, Fit.NEAR):
                if draw.fit is Fit.WIDE:
                    self._wide.append(draw)
                    continue
                rises = abs(draw.values[answer]) > abs(self._template.program.values[answer])
                (rising if rises else falling).append(draw)
                best[rises] += draw.fit is Fit.EXACT and draw.keeps_carries
                if min(best) >= self._count // 2 + _SPARE:
                    break
            if 2 * min(len(rising), len(falling)) >= min(self._count, FEWEST_MATCHED):
                break
        return rising, falling

    def wider(self) -> Iterator[Draw]:
        """Draws of any fit, from ever further away."""
        self._bases += [tuple(draw.values[at] for at in self._template.free) for draw in self._wide]
        found = self._wide
        for reach, finer in _REACHES:
            found += islice(
                self._walk(self._choices(reach, finer), Fit.WIDE), max(0, 2 * self._count - len(found))
            )
            yield from sorted(found, key=rank)
            found = []

    def _choices(self, reach: int, finer: int) -> list[list[mpq]]:
        return [_choices(self._template, at, reach, finer, self._are_ages) for at in self._template.free]

    def _walk(self, choices: Sequence[Sequence[mpq]], worst: Fit) -> Iterator[Draw]:
        """The draws with a new answer. The walk goes on from those that fit no worse than `worst`."""
        template = self._template
        for numbers in self._proposals(choices):
            if numbers in self._tried:
                continue
            self._tried.add(numbers)
            if values := self._conditions.values(numbers):
                draw = self._original.measured(values)
                if draw.fit <= worst:
                    self._bases.append(numbers)
                if values[template.answer] != template.program.values[template.answer]:
                    yield draw

    def _proposals(self, choices: Sequence[Sequence[mpq]]) -> Iterable[Numbers]:
        """Every set of numbers in a random order, or if they are too many, changes to sets that did well."""
        tries, random = TRIES + 30 * self._count, self._random
        if (size := math.prod(map(len, choices))) <= tries:
            return random.sample(list(product(*choices)), size)
        return (_proposal(random.choice(self._bases), choices, random) for _ in range(tries))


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
