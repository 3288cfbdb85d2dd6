"""Do the models that find the test text likeliest fall furthest?"""

from collections.abc import Sequence
from math import atanh, sqrt, tanh

import numpy as np
from scipy.stats import PermutationMethod, norm, pearsonr, rankdata

from mathaudit.stats.gaps.paired import RESAMPLES
from mathaudit.stats.gaps.results import LEVEL, Correlation

_FEWEST_MODELS = 3
# Gaps that are equal must tie, whatever subtraction left in their last digits.
_DIGITS = 10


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
    reach = norm.isf(LEVEL / 2) * sqrt((1 + rho**2 / 2) / (count - 3))
    return Correlation(against, count, rho, tanh(atanh(rho) - reach), tanh(atanh(rho) + reach), p)
