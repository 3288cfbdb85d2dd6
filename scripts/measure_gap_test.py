"""Measure how often the tests of `mathaudit gap` reject on simulated models with no memory.

Usage: python scripts/measure_gap_test.py [RUNS]
"""

import sys
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from scipy.stats import norm

from mathaudit.robustness.models import Accuracy
from mathaudit.robustness.results import LEVEL
from mathaudit.robustness.score_tests import CRITICAL_Z, ScoreTest, Values, independent, paired_z

ITEMS = 30, 200, 1319
COUNTS = {"1": (1, 1), "5": (5, 5), "50": (50, 50), "1 to 50": (1, 50)}

Chances = Callable[[np.random.Generator, int], tuple[Values, Values]]
"""Draws each item's chance of a right answer, as an original and as a variant."""


def alike(right: float, wrong: float) -> Chances:
    return lambda random, items: (chance := random.beta(right, wrong, items), chance)


MODELS: dict[str, Chances] = {
    "50%, items alike": alike(50, 50),
    "50%, items easy or hard": alike(0.5, 0.5),
    "50%, variants easier or harder": lambda random, items: tuple(random.beta(0.2, 0.2, (2, items))),
    "90%": alike(2.7, 0.3),
    "98%": alike(9.8, 0.2),
    "2%": alike(0.2, 9.8),
}


def simulated(chances: Chances, items: int, counts: tuple[int, int], runs: int) -> Iterator[Values]:
    """The items' drops in each run. An item's number of variants lies within `counts`."""
    random = np.random.default_rng([items, *counts])
    for _ in range(runs):
        before, after = chances(random, items)
        variants = random.integers(*counts, items, endpoint=True)
        yield random.binomial(1, before) - random.binomial(variants, after) / variants


def twins(share: float, items: int, runs: int) -> Iterator[ScoreTest]:
    for pair in np.random.default_rng(items).binomial(items, share, (runs, 2)):
        yield independent(*(Accuracy(right / items, items) for right in pair))


def rates(z_values: Iterable[float]) -> str:
    z = np.fromiter(z_values, float)
    return f"{np.mean(abs(z) > CRITICAL_Z):.1%} ({np.mean(z > norm.isf(LEVEL)):.1%})"


def main(runs: int) -> None:
    print("Rejections, two-sided (and for a fall), with variants an item:", ", ".join(COUNTS))
    for name, chances in MODELS.items():
        for items in ITEMS:
            studies = (simulated(chances, items, counts, runs) for counts in COUNTS.values())
            print(name, items, *(rates(map(paired_z, drops)) for drops in studies), sep="\t", flush=True)
    for share in (0.5, 0.9, 0.98):
        each = (f"{items}: {rates(test.z for test in twins(share, items, runs))}" for items in ITEMS)
        print(f"twin, {share:.0%}", *each, sep="\t")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
