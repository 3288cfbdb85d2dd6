"""The rows of tested gaps, rank correlation, and Holm's correction for many tests."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import atanh, sqrt, tanh
from statistics import fmean, stdev
from typing import TypeVar

import numpy as np
from scipy.stats import PermutationMethod, pearsonr, rankdata

from mathaudit.robustness.item_scores import Pairs
from mathaudit.robustness.models import Accuracy
from mathaudit.robustness.results import LEVEL, Correlation, Side, TwinGap, VariantGap, VariantSet
from mathaudit.robustness.score_tests import CRITICAL_Z, independent, paired, pooled_share

RESAMPLES = 9_999

_FEWEST_EXPECTED = 5

_FEWEST_MODELS = 3
# Gaps that are equal must tie, whatever subtraction left in their last digits.
_DIGITS = 10

Tested = TypeVar("Tested", TwinGap, VariantGap)


def variant_sets(model: str, kind: str, pairs: Pairs) -> list[VariantSet]:
    """A model's accuracy on each set of variants, beside that on the same items' originals."""
    sets: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    for original, variants in pairs.values():
        for instance, same in groupby(variants, lambda variant: variant.instance):
            sets[instance].append((original.score, fmean(variant.score for variant in same)))
    return [
        VariantSet(model, kind, instance, len(both), *(100 * fmean(side) for side in zip(*both, strict=True)))
        for instance, both in sorted(sets.items())
    ]


def variant_gap(model: str, kind: str, pairs: Pairs, side: Side) -> VariantGap:
    """Test a model's fall on one kind of variant. The item is the unit, since its variants move together."""
    before = np.array([pair.original.score for pair in pairs.values()])
    after = np.array([fmean(variant.score for variant in pair.variants) for pair in pairs.values()])
    test, is_testable = paired(before - after), len(pairs) > 1
    accuracies = [each.accuracy for each in variant_sets(model, kind, pairs)]
    return VariantGap(
        model=model,
        kind=kind,
        items=len(pairs),
        original=100 * fmean(before),
        variants=100 * fmean(after),
        gap=100 * test.gap,
        low=100 * test.low if is_testable else None,
        high=100 * test.high if is_testable else None,
        sets=len(accuracies),
        set_sd=stdev(accuracies) if len(accuracies) > 1 else None,
        worst_set=min(accuracies),
        best_set=max(accuracies),
        side=side,
        p=test.p(side) if is_testable else 1.0,
        variants_used=sum(len(pair.variants) for pair in pairs.values()),
    )


def twin_gap(model: str, original: Accuracy, twin: Accuracy, side: Side) -> TwinGap:
    """Test a model's fall from the original to an independent twin."""
    test = independent(original, twin)
    return TwinGap(
        model=model,
        original_size=original.size,
        original=100 * original.share,
        twin_size=twin.size,
        twin=100 * twin.share,
        gap=100 * test.gap,
        low=100 * test.low,
        high=100 * test.high,
        z=test.z,
        side=side,
        p=test.p(side),
    )


def is_z_test_rough(original: Accuracy, twin: Accuracy) -> bool:
    """Whether there are too few right or wrong answers for z to be near normal."""
    pooled = pooled_share(original, twin)
    return min(pooled, 1 - pooled) * min(original.size, twin.size) < _FEWEST_EXPECTED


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
