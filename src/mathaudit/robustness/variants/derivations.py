"""Draw one easy step of arithmetic that ends at a given number."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.robustness.variants.difficulty import significant_digits

_GRAINS = [mpq(10) ** power * digit for power in range(6, -3, -1) for digit in (5, 1)]
_MOST_GROUPS = 9


class Derivation(NamedTuple):
    """`base`, `sign` and `by` give `result`, as in 4 * 3 = 12."""

    base: mpq
    sign: str
    by: mpq
    result: mpq


def comparison_for(number: mpq, most_times: int, random: Random) -> Derivation | None:
    """A number as a multiple or a part of another, or as somewhat more or less than it."""
    factors = [mpq(factor) for factor in range(2, most_times + 1)]
    gaps = [gap for gap in _round_parts(number) if 2 * gap < number or number in (2, 3, 4)]
    ways = [
        [Derivation(number / by, "*", by, number) for by in factors if _divides(by, number)],
        [Derivation(number * by, "/", by, number) for by in factors[:2]],
        [Derivation(number - gap, "+", gap, number) for gap in gaps if number - gap != 1],
        [Derivation(number + gap, "-", gap, number) for gap in gaps],
    ]
    ways = [way for way in ways if way]
    return random.choice(random.choice(ways)) if ways else None


def groups_for(number: mpq, random: Random) -> Derivation | None:
    """A number as `by` equal groups of `base`."""
    counts = [mpq(count) for count in range(2, _MOST_GROUPS + 1) if _divides(mpq(count), number)]
    return Derivation(number / (by := random.choice(counts)), "*", by, number) if counts else None


def parts_for(number: mpq, random: Random) -> Derivation | None:
    """A number as the sum of two unequal parts."""
    parts = [part for part in _round_parts(number) if part != 1 and 2 * part < number <= 5 * part]
    return Derivation(number - (by := random.choice(parts)), "+", by, number) if parts else None


def _divides(factor: mpq, number: mpq) -> bool:
    """Whether the quotient is over 1, and no harder to write than the number."""
    quotient = number / factor
    is_even = (quotient if number.denominator == 1 else quotient * 20).denominator == 1
    return quotient > 1 and is_even and significant_digits(quotient) <= max(2, significant_digits(number))


def _round_parts(number: mpq) -> Iterator[mpq]:
    """Smaller numbers that are about as round."""
    fitting = (
        grain
        for grain in _GRAINS
        if (number / grain).denominator == 1 and (4 * grain <= number or grain == 1)
    )
    if grain := next(fitting, None):
        stride = grain * 10 ** max(0, len(str(number // grain)) - 2)
        yield from (stride * count for count in range(1, 21) if stride * count < number)
