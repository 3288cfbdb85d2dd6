"""Intervals and tests of a gap, rank correlation, and Holm's correction for many tests."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import atanh, hypot, sqrt, tanh
from statistics import fmean, stdev
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.stats import PermutationMethod, bootstrap, norm, pearsonr, rankdata

from mathaudit.robustness.models import Accuracy
from mathaudit.robustness.results import LEVEL, Correlation, Side, TwinGap, VariantGap, VariantSet

RESAMPLES = 9_999
_DRAWS_AT_ONCE = 2_000_000
_ROUNDING = 1e-9

Values = NDArray[np.float64]
Originals = Mapping[int, float]
Variants = Mapping[int, Mapping[int, float]]
"""Scores from 0 to 1, by item and then by instance. Each item has an original."""

CRITICAL_Z = float(norm.isf(LEVEL / 2))
_FEWEST_EXPECTED = 5

_FEWEST_MODELS = 3
# Gaps that are equal must tie, whatever subtraction left in their last digits.
_DIGITS = 10

Tested = TypeVar("Tested", TwinGap, VariantGap)


def variant_sets(model: str, kind: str, originals: Originals, variants: Variants) -> list[VariantSet]:
    """A model's accuracy on each set of variants, beside that on the same items' originals."""
    pairs: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    for item, scores in variants.items():
        for instance, score in scores.items():
            pairs[instance].append((originals[item], score))
    return [
        VariantSet(model, kind, instance, len(both), *(100 * fmean(side) for side in zip(*both, strict=True)))
        for instance, both in sorted(pairs.items())
    ]


def variant_gap(
    model: str,
    kind: str,
    originals: Originals,
    variants: Variants,
    side: Side,
    seed: int,
    resamples: int = RESAMPLES,
) -> VariantGap:
    """Test a model's fall on one kind of variant. The item is the unit, since its variants move together.

    The p-value is the larger of two, since each test alone finds too much in some case. The bootstrap does
    where few originals happen to be wrong. The permutation does where varying makes some items easier and
    others harder.
    """
    versions = [np.array([originals[item], *sorted(variants[item].values())]) for item in sorted(variants)]
    drops = np.array([scores[0] - scores[1:].mean() for scores in versions])
    original, gap = fmean(scores[0] for scores in versions), float(drops.mean())
    random = np.random.default_rng(seed)
    low, high, p = None, None, 1.0
    if len(drops) > 1:
        batch = max(1, _DRAWS_AT_ONCE // len(drops))
        drawn = bootstrap(
            [drops],
            np.mean,
            n_resamples=resamples,
            batch=batch,
            confidence_level=1 - LEVEL,
            method="percentile",
            rng=random,
        )
        low, high = (100 * float(end) for end in drawn.confidence_interval)
        nulls = drawn.bootstrap_distribution - gap, _permuted(versions, random, resamples)
        p = max(_p_value(gap, null, side) for null in nulls)
    accuracies = [each.accuracy for each in variant_sets(model, kind, originals, variants)]
    return VariantGap(
        model=model,
        kind=kind,
        items=len(drops),
        original=100 * original,
        variants=100 * fmean(scores[1:].mean() for scores in versions),
        gap=100 * gap,
        low=low,
        high=high,
        sets=len(accuracies),
        set_sd=stdev(accuracies) if len(accuracies) > 1 else None,
        worst_set=min(accuracies),
        best_set=max(accuracies),
        side=side,
        p=p,
    )


def _permuted(versions: Sequence[Values], random: np.random.Generator, resamples: int) -> Values:
    """The gaps that arise when any version of an item may play its original."""
    total = np.zeros(resamples)
    for scores in versions:
        total += random.choice(scores - (scores.sum() - scores) / (len(scores) - 1), resamples)
    return total / len(versions)


def _p_value(gap: float, null: Values, side: Side) -> float:
    beyond = null >= gap - _ROUNDING if side == "drop" else np.abs(null) >= abs(gap) - _ROUNDING
    return (1 + int(beyond.sum())) / (1 + len(null))


def twin_gap(model: str, original: Accuracy, twin: Accuracy, side: Side) -> TwinGap:
    """The pooled z test, with Newcombe's interval, which stays sound near 0% and 100%."""
    gap, pooled = original.share - twin.share, _pooled(original, twin)
    error = sqrt(max(0, pooled * (1 - pooled)) * (1 / original.size + 1 / twin.size))
    z = gap / error if error else 0.0
    (original_below, original_above), (twin_below, twin_above) = _wilson(original), _wilson(twin)
    return TwinGap(
        model=model,
        original_size=original.size,
        original=100 * original.share,
        twin_size=twin.size,
        twin=100 * twin.share,
        gap=100 * gap,
        low=100 * (gap - hypot(original_below, twin_above)),
        high=100 * (gap + hypot(original_above, twin_below)),
        z=z,
        side=side,
        p=float(norm.sf(z) if side == "drop" else 2 * norm.sf(abs(z))),
    )


def is_z_test_rough(original: Accuracy, twin: Accuracy) -> bool:
    """Whether there are too few right or wrong answers for z to be near normal."""
    pooled = _pooled(original, twin)
    return min(pooled, 1 - pooled) * min(original.size, twin.size) < _FEWEST_EXPECTED


def _pooled(first: Accuracy, second: Accuracy) -> float:
    return (first.share * first.size + second.share * second.size) / (first.size + second.size)


def _wilson(score: Accuracy) -> tuple[float, float]:
    """How far Wilson's interval reaches below and above. SciPy's takes only a whole count."""
    share, weight = score.share, CRITICAL_Z**2 / score.size
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return share - centre + half, centre + half - share


def correlation(
    against: str,
    gaps: Sequence[float],
    loglikelihoods: Sequence[float],
    seed: int,
    resamples: int = RESAMPLES,
) -> Correlation:
    """Spearman's rho, with Bonett and Wright's interval and a two-sided permutation test."""
    count = len(gaps)
    ranks = [rankdata(np.round(values, _DIGITS)) for values in (gaps, loglikelihoods)]
    if count < _FEWEST_MODELS or any(np.ptp(values) == 0 for values in ranks):
        return Correlation(against, count, None)
    method = PermutationMethod(resamples, batch=1_000, rng=np.random.default_rng(seed))
    found = pearsonr(*ranks, method=method)
    rho, p = round(float(found.statistic), _DIGITS), float(found.pvalue)
    if count == _FEWEST_MODELS or abs(rho) == 1:
        return Correlation(against, count, rho, p=p)
    half_width = CRITICAL_Z * sqrt((1 + rho**2 / 2) / (count - 3))
    return Correlation(against, count, rho, tanh(atanh(rho) - half_width), tanh(atanh(rho) + half_width), p)


def corrected(rows: Sequence[Tested]) -> list[Tested]:
    """Fill in each row's `p_holm` and `significant`."""
    adjusted = holm([row.p for row in rows])
    return [row._replace(p_holm=p, significant=p < LEVEL) for row, p in zip(rows, adjusted, strict=True)]


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values by Holm's method, which holds however the tests depend on each other."""
    adjusted, floor = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted
