"""Score tests of a fall in accuracy, each with the interval that inverts it. See docs/scores.md.

A score test takes the variance that is likeliest if the supposed gap is true. So it holds near 0% and 100%,
where the observed variance may be nil.
"""

from math import copysign, exp, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.stats import norm

from mathaudit.robustness.models import Accuracy
from mathaudit.robustness.results import LEVEL, Side

Values = NDArray[np.float64]

CRITICAL_Z = float(norm.isf(LEVEL / 2))
_EDGE = 1e-12
_LOG_MULTIPLIERS = -10, 60


class ScoreTest(NamedTuple):
    """A gap from -1 to 1, the z of no gap, and the gaps whose z is not beyond the critical one."""

    gap: float
    z: float
    low: float
    high: float

    def p(self, side: Side) -> float:
        return float(norm.sf(self.z) if side == "drop" else 2 * norm.sf(abs(self.z)))


def paired(drops: Values) -> ScoreTest:
    """Test the mean of the items' drops, each from -1 to 1. For whole drops, this is Tango's test."""
    return ScoreTest(float(drops.mean()), paired_z(drops), _lower_end(drops), -_lower_end(-drops))


def paired_z(drops: Values, gap: float = 0) -> float:
    """How many standard errors the mean drop lies above `gap`.

    The likeliest distribution with that mean weighs a drop by 1 / (1 + tilt * excess), as in Owen's
    empirical likelihood. At the greatest tilt, the weight that is left goes to an unseen drop of -1.
    """
    sign = copysign(1, drops.mean() - gap)
    excess = sign * (drops - gap)

    def slope(tilt: float) -> float:
        return float((excess / (1 + tilt * excess)).sum())

    if (total := slope(0)) < _EDGE:
        return 0.0
    most = (1 - _EDGE) / (1 + sign * gap)
    tilt = most if slope(most) >= 0 else brentq(slope, 0, most)
    # That distribution's variance is the mean excess over the tilt.
    return sign * sqrt(tilt * total)


def _lower_end(drops: Values) -> float:
    def beyond(gap: float) -> float:
        return paired_z(drops, gap) - CRITICAL_Z

    if beyond(least := -1 + _EDGE) <= 0:
        return -1.0
    return float(brentq(beyond, *((0, drops.mean()) if beyond(0) > 0 else (least, 0))))


def independent(first: Accuracy, second: Accuracy) -> ScoreTest:
    """The pooled z test of two proportions, with Mee's interval."""
    gap, pooled = first.share - second.share, pooled_share(first, second)
    error = sqrt(max(0, pooled * (1 - pooled)) * (1 / first.size + 1 / second.size))
    z = gap / error if error else 0.0
    return ScoreTest(gap, z, gap - _reach(first, second), gap + _reach(second, first))


def pooled_share(first: Accuracy, second: Accuracy) -> float:
    return (first.share * first.size + second.share * second.size) / (first.size + second.size)


def _reach(falling: Accuracy, rising: Accuracy) -> float:
    """How far the interval reaches on one side. z squared is that distance times its Lagrange multiplier."""

    def moved(multiplier: float) -> float:
        return _fall(falling.share, multiplier / falling.size) + _fall(
            1 - rising.share, multiplier / rising.size
        )

    def beyond(log_multiplier: float) -> float:
        return exp(log_multiplier) * moved(exp(log_multiplier)) - CRITICAL_Z**2

    return moved(exp(brentq(beyond, *_LOG_MULTIPLIERS))) if beyond(_LOG_MULTIPLIERS[1]) > 0 else 0.0


def _fall(share: float, pull: float) -> float:
    """The share less the p that solves share - p = pull * p * (1 - p)."""
    return share - 2 * share / (1 + pull + sqrt((1 - pull) ** 2 + 4 * pull * (1 - share)))
