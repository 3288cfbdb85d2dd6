"""A benchmark against its own variants. The item is the unit, since its variants rise and fall together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev

import numpy as np
from numpy.typing import NDArray
from scipy.stats import bootstrap

from mathaudit.stats.gaps.results import LEVEL, Side, VariantGap, VariantSet

RESAMPLES = 9_999
_DRAWS_AT_ONCE = 2_000_000
_ROUNDING = 1e-9

Values = NDArray[np.float64]
Originals = Mapping[int, float]
Variants = Mapping[int, Mapping[int, float]]
"""Scores from 0 to 1, by item and then by instance. Each item has an original."""


def variant_sets(model: str, kind: str, originals: Originals, variants: Variants) -> list[VariantSet]:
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
    """The p-value is the larger of two, since each test alone finds too much in some case.

    The bootstrap does where few originals happen to be wrong. The permutation does where varying makes some
    items easier and others harder.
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
