"""Measure how often the tests of `mathaudit gap` reject on simulated models with no memory.

Usage: python scripts/measure_gap_test.py [RUNS]
"""

import sys
from collections.abc import Callable, Iterator

import numpy as np

from mathaudit.robustness.models import Accuracy
from mathaudit.robustness.results import LEVEL
from mathaudit.robustness.score_tests import ScoreTest, Values, independent, paired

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


def simulated(
    chances: Chances, items: int, counts: tuple[int, int], runs: int, seed: int = 0
) -> Iterator[ScoreTest]:
    random = np.random.default_rng([seed, items, *counts])
    for _ in range(runs):
        before, after = chances(random, items)
        variants = random.integers(*counts, items, endpoint=True)
        yield paired(random.binomial(1, before) - random.binomial(variants, after) / variants)


def twins(share: float, items: int, runs: int) -> Iterator[ScoreTest]:
    for pair in np.random.default_rng(items).binomial(items, share, (runs, 2)):
        yield independent(*(Accuracy(right / items, items) for right in pair))


def main(runs: int) -> None:
    disagreements = 0

    def rates(tests: Iterator[ScoreTest]) -> str:
        nonlocal disagreements
        found = np.array([(t.p("two-sided") < LEVEL, t.p("drop") < LEVEL, t.low * t.high > 0) for t in tests])
        disagreements += int((found[:, 0] != found[:, 2]).sum())
        return f"{found[:, 0].mean():.1%} ({found[:, 1].mean():.1%})"

    print("Rejections, two-sided (and for a fall), with variants an item:", ", ".join(COUNTS))
    for name, chances in MODELS.items():
        for items in ITEMS:
            each = (rates(simulated(chances, items, counts, runs)) for counts in COUNTS.values())
            print(name, items, *each, sep="\t", flush=True)
    for share in (0.5, 0.9, 0.98):
        print(f"twin, {share:.0%}", *(f"{n}: {rates(twins(share, n, runs))}" for n in ITEMS), sep="\t")
    print("Intervals that disagree with p:", disagreements)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
