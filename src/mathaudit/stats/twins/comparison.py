"""Is a new set of problems matched to the original?"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import stats

from mathaudit.stats.holm import holm
from mathaudit.stats.twins.classifier import Matrix, measure_features, tell_apart, word_features
from mathaudit.stats.twins.problem_sets import MEASURES, ProblemSet, shared_measures

ALPHA = 0.05
POWER = 0.8
CLASSIFIED_PROBLEMS = 5_000


class Comparison(NamedTuple):
    """`auc` is the chance that a twin's problem ranks above an original one: 0.5 if the sets are alike."""

    measure: str
    original_items: int
    twin_items: int
    auc: float
    auc_low: float
    auc_high: float
    p_value: float
    original_median: float | None = None
    twin_median: float | None = None
    original_mean: float | None = None
    twin_mean: float | None = None
    p_adjusted: float = 1
    verdict: str = ""
    detectable_auc: float | None = None
    detectable_shift: float | None = None
    """In standard deviations of a normal measure."""
    detectable_gap: float | None = None
    """In points of accuracy."""


def compare(original: ProblemSet, twin: ProblemSet, margin: float, seed: int = 0) -> list[Comparison]:
    """A row for each measure that both sets have, then one for each classifier."""
    columns = shared_measures(original, twin)
    measured = [_measured(MEASURES[at], original.measures[:, at], twin.measures[:, at]) for at in columns]
    classified = list(_classified(original, twin, columns, np.random.default_rng(seed)))
    tests = len(measured) + len(classified)
    rows = [*(_with_limits(row, tests) for row in measured), *classified]
    gap = _detectable_gap(len(original), len(twin))
    return [
        row._replace(p_adjusted=p, verdict=_verdict(row, p, margin), detectable_gap=gap)
        for row, p in zip(rows, holm([row.p_value for row in rows]), strict=True)
    ]


def _measured(name: str, original: Matrix, twin: Matrix) -> Comparison:
    first, second = (values[np.isfinite(values)] for values in (original, twin))
    p_value = stats.mannwhitneyu(first, second).pvalue if np.ptp(np.concatenate([first, second])) else 1
    medians, means = ((float(f(first)), float(f(second))) for f in (np.median, np.mean))
    return Comparison(name, len(first), len(second), *_auc(first, second), float(p_value), *medians, *means)


def _classified(
    original: ProblemSet, twin: ProblemSet, columns: list[int], rng: np.random.Generator
) -> Iterator[Comparison]:
    first, second = (
        problems.subset(rng.permutation(len(problems))[:CLASSIFIED_PROBLEMS].tolist())
        for problems in (original, twin)
    )
    for name, features in {
        "classifier on measures": measure_features(np.vstack([first.measures, second.measures])[:, columns]),
        "classifier on words": word_features(first.words + second.words),
    }.items():
        told = tell_apart(features, len(first), rng)
        yield Comparison(name, len(first), len(second), *_auc(told.first, told.second), told.p_value)


def _auc(first: Matrix, second: Matrix) -> tuple[float, float, float]:
    """With DeLong's interval, from the share of the other sample that lies below each value."""
    ranks = np.split(stats.rankdata(np.concatenate([first, second])), [len(first)])
    shares = [
        (pooled - stats.rankdata(own)) / len(other)
        for pooled, own, other in zip(ranks, (first, second), (second, first), strict=True)
    ]
    auc, error = shares[1].mean(), math.sqrt(sum(share.var(ddof=1) / len(share) for share in shares))
    reach = stats.norm.isf(ALPHA / 2) * error
    return float(auc), float(max(0, auc - reach)), float(min(1, auc + reach))


def _verdict(row: Comparison, p_adjusted: float, margin: float) -> str:
    """A test that finds nothing shows no match: that takes an interval inside the margin."""
    # A classifier that does worse than chance has learnt nothing.
    low = 0.5 if row.original_median is None else row.auc_low
    # An interval from a few tied values can be narrow by luck.
    enough = _error_if_alike(row) < margin
    close = enough and 0.5 - margin <= low and row.auc_high <= 0.5 + margin
    if p_adjusted <= ALPHA:
        return "differs slightly" if close else "differs"
    return "matched" if close else "undecided"


def _with_limits(row: Comparison, tests: int) -> Comparison:
    """The smallest difference that the corrected test finds four times in five, if any."""
    auc = float(0.5 + _errors_needed(ALPHA / tests) * _error_if_alike(row))
    if auc >= 1:
        return row
    return row._replace(detectable_auc=auc, detectable_shift=float(math.sqrt(2) * stats.norm.ppf(auc)))


def _error_if_alike(row: Comparison) -> float:
    return math.sqrt((row.original_items + row.twin_items + 1) / (12 * row.original_items * row.twin_items))


def _detectable_gap(original: int, twin: int) -> float:
    """For one model that scores about 50%, where a gap is hardest to see."""
    return min(100.0, 100 * _errors_needed(ALPHA) * math.sqrt(0.25 / original + 0.25 / twin))


def _errors_needed(alpha: float) -> float:
    return float(stats.norm.isf(alpha / 2) + stats.norm.ppf(POWER))
