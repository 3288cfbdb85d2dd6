"""A benchmark against an independent twin: two proportions."""

from math import hypot, sqrt
from typing import NamedTuple

from scipy.stats import norm

from mathaudit.stats.gaps.results import LEVEL, Side, TwinGap

_REACH = float(norm.isf(LEVEL / 2))
_FEWEST_EXPECTED = 5


class Score(NamedTuple):
    share: float
    size: int


def twin_gap(model: str, original: Score, twin: Score, side: Side) -> TwinGap:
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


def is_rough(original: Score, twin: Score) -> bool:
    """Whether there are too few right or wrong answers for z to be near normal."""
    pooled = _pooled(original, twin)
    return min(pooled, 1 - pooled) * min(original.size, twin.size) < _FEWEST_EXPECTED


def _pooled(first: Score, second: Score) -> float:
    return (first.share * first.size + second.share * second.size) / (first.size + second.size)


def _wilson(score: Score) -> tuple[float, float]:
    """How far Wilson's interval reaches below and above. SciPy's takes only a whole count."""
    share, weight = score.share, _REACH**2 / score.size
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return share - centre + half, centre + half - share
