"""Test every pair of runs under one check, and bound each run's rank."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from statistics import median_low

from mathaudit.robustness.comparison.checks import Check
from mathaudit.robustness.comparison.paired import estimate, items_needed
from mathaudit.robustness.comparison.results import Difference, Rank
from mathaudit.robustness.statistics import holm


def differences(
    check: Check, names: Sequence[str], samples: Sequence[Sequence[int]], alpha: float, seed: int
) -> list[Difference]:
    """A row for each pair, corrected over all of them. `samples` counts each run's replies to each item."""
    scores = scores_of(check)
    pairs = list(combinations(range(len(names)), 2))
    if len(names) > 2:
        pairs = list(combinations(sorted(range(len(names)), key=lambda run: -scores[run]), 2))
    rows = []
    for a, b in pairs:
        by_item = {item: each[a] - each[b] for item, each in check.scores.items()}
        values = list(by_item.values())
        balanced = median_low(samples[a]) == median_low(samples[b])
        found = estimate(values, balanced=balanced, alpha=alpha, tests=len(pairs), seed=seed)
        only_a, only_b = ([item for item, lead in by_item.items() if sign * lead > 0] for sign in (1, -1))
        rows.append(
            Difference(
                check=check.name,
                a=names[a],
                b=names[b],
                items=len(values),
                only_a=len(only_a),
                only_b=len(only_b),
                score_a=scores[a],
                score_b=scores[b],
                difference=100 * found.difference,
                low=100 * found.low,
                high=100 * found.high,
                p=found.p,
                p_holm=found.p,
                significant=False,
                test=found.test,
                fits=check.fits,
                items_needed=items_needed(values, found.test, alpha),
                only_a_items=only_a,
                only_b_items=only_b,
            )
        )
    adjusted = holm([row.p for row in rows])
    return [row._replace(p_holm=p, significant=p < alpha) for row, p in zip(rows, adjusted, strict=True)]


def scores_of(check: Check) -> list[float]:
    return [float(Fraction(100) * sum(run) / len(run)) for run in zip(*check.scores.values(), strict=True)]


def ranks_of(rows: Sequence[Difference], unshared: dict[str, int]) -> list[Rank]:
    """The best first. A run is below those that beat it and above those that it beats, and else anywhere."""
    scores = {name: score for row in rows for name, score in ((row.a, row.score_a), (row.b, row.score_b))}
    ranks = []
    for name in sorted(scores, key=lambda name: -scores[name]):
        winners = [row.better for row in rows if row.significant and name in (row.a, row.b)]
        wins = winners.count(name)
        rank = 1 + sum(score > scores[name] for score in scores.values())
        ranks.append(
            Rank(name, scores[name], rank, 1 + len(winners) - wins, len(scores) - wins, unshared[name])
        )
    return ranks
