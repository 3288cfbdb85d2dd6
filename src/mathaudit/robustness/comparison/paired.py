"""The test and interval of a paired difference, with the item as the unit. See docs/scores.md."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, log2, sqrt
from typing import Literal, NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import betainc, betaincinv
from scipy.stats import binomtest, norm, t

from mathaudit.robustness.results import LEVEL
from mathaudit.robustness.score_tests import Values

POWER = 0.8
Test = Literal["mcnemar", "sign-flip", "bounded-mean"]

_FEWEST_DRAWS, _MOST_DRAWS = 20_000, 2_000_000
_DRAWS_IN_TAIL = 10
_QUANTILES = (np.arange(1_000) + 0.5) / 1_000
# A sum that is zero must stay so, whatever addition left in its last digits.
_DIGITS = 12


class Estimate(NamedTuple):
    """A mean difference and its interval, from -1 to 1, and a two-sided p-value."""

    difference: float
    low: float
    high: float
    p: float
    test: Test


def estimate(
    differences: Sequence[Fraction],
    *,
    balanced: bool = True,
    alpha: float = LEVEL,
    tests: int = 1,
    seed: int = 0,
) -> Estimate:
    """Test the items' differences in score. The interval leaves out 0 exactly when p is below `alpha`.

    `balanced` says that both runs have as many replies to an item. `tests` is how many share `alpha`.
    """
    mean = sum(differences) / len(differences)
    # Working on the side that leads gives the same draws whichever run comes first.
    values = np.array(differences, dtype=float) * (-1 if mean < 0 else 1)
    draws = min(_MOST_DRAWS, max(_FEWEST_DRAWS, ceil(_DRAWS_IN_TAIL * tests / alpha)))
    random = np.random.default_rng(seed)
    test: Test
    if np.isin(values, (-1, 0, 1)).all():
        test, (low, high, p) = "mcnemar", _mcnemar(values, alpha)
    elif balanced:
        test, (low, high, p) = "sign-flip", _sign_flip(values, alpha, draws, random)
    else:
        test, (low, high, p) = "bounded-mean", _bounded_mean(values, alpha, draws, random)
    return Estimate(float(mean), *((-high, -low) if mean < 0 else (low, high)), p, test)


def _mcnemar(values: Values, alpha: float) -> tuple[float, float, float]:
    """The exact test, with Gaffke's interval, which needs no draws where every difference is whole."""
    wins, losses = int((values > 0).sum()), int((values < 0).sum())
    p = float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
    return _lower_end(wins, losses, len(values), alpha), -_lower_end(losses, wins, len(values), alpha), p


def _lower_end(wins: int, losses: int, items: int, alpha: float) -> float:
    """A quantile of the share of wins less that of losses, which are Dirichlet with one loss added."""
    ties = items - wins - losses
    if not wins:
        return -float(betaincinv(losses + 1, ties, 1 - alpha / 2)) if ties else -1.0
    untied = betaincinv(wins + losses + 1, ties, _QUANTILES) if ties else np.ones(1)

    def excess(end: float) -> float:
        # At 0 this is the exact test's tail, so the two cannot disagree.
        return float(betainc(wins, losses + 1, np.clip((1 + end / untied) / 2, 0, 1)).mean()) - alpha / 2

    return round(float(brentq(excess, -1, 1, xtol=1e-14)), _DIGITS)


def _sign_flip(
    values: Values, alpha: float, draws: int, random: np.random.Generator
) -> tuple[float, float, float]:
    """Flipping some signs raises the sum just when those items' mean is negative, so such means invert it."""
    sums, sizes = np.zeros(draws), np.zeros(draws)
    for value, count in zip(*np.unique(values, return_counts=True), strict=True):
        flipped = random.binomial(count, 0.5, draws)
        sums += value * flipped
        sizes += flipped
    means = sums / np.maximum(sizes, 1)
    low, high, p = _tails(np.where(sizes, means, -1), np.where(sizes, means, 1), alpha)
    # Where few items differ, that interval is too short. Widen it, but never across the test's verdict.
    mean, reach = float(values.mean()), _padded_margin(values, alpha)
    if low <= 0 or mean - reach > 0:
        low = min(low, mean - reach)
    return max(low, -1), min(max(high, mean + reach), 1), p


def _padded_margin(values: Values, alpha: float) -> float:
    """Half of Student's interval, with the spread of two more items: one that each run alone gets right."""
    items = len(values)
    squares = items * float(values.var()) + 2
    return float(t.isf(alpha / 2, items - 1)) * sqrt(squares / items / (items - 1)) if items > 1 else 2


def _bounded_mean(
    values: Values, alpha: float, draws: int, random: np.random.Generator
) -> tuple[float, float, float]:
    """Gaffke's test and interval: the mean under Dirichlet weights, with one more item at the far bound.

    Unlike flipping signs, it holds for skewed differences, as between one reply and the mean of many.
    """
    added = random.exponential(size=draws)
    sums, weights = np.zeros(draws), added.copy()
    for value, count in zip(*np.unique(values, return_counts=True), strict=True):
        weight = random.gamma(count, size=draws)
        sums += value * weight
        weights += weight
    return _tails((sums - added) / weights, (sums + added) / weights, alpha)


def _tails(lows: Values, highs: Values, alpha: float) -> tuple[float, float, float]:
    """An interval and a p-value from the same draws. The observed case counts as one more."""
    lows = np.sort(np.append(lows.round(_DIGITS), -1))
    highs = np.sort(np.append(highs.round(_DIGITS), 1))
    outside = ceil(alpha / 2 * len(lows))
    beyond = int(min((lows <= 0).sum(), (highs >= 0).sum()))
    return float(lows[outside - 1]), float(highs[-outside]), min(1.0, 2 * beyond / len(lows))


def items_needed(differences: Sequence[Fraction], test: Test, alpha: float = LEVEL) -> int | None:
    """About how many items give the test its POWER, if the true difference is the observed one."""
    if not (mean := abs(float(sum(differences) / len(differences)))):
        return None
    values = np.array(differences, dtype=float)
    spread = norm.isf(alpha / 2) * sqrt((values**2).mean()) + norm.ppf(POWER) * values.std()
    # Connor's formula, with a continuity correction for the tests that are cautious by one item.
    correction = 0 if test == "sign-flip" else 1
    root = (spread + sqrt(spread**2 + 4 * mean * correction)) / (2 * mean)
    return ceil(max(root**2, log2(2 / alpha)))
