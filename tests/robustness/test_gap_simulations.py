"""Each test keeps its false-positive rate, and finds a planted effect."""

import numpy as np
import pytest
from scipy import stats

from mathaudit.robustness.models import Accuracy
from mathaudit.robustness.statistics import corrected, correlation, twin_gap, variant_gap

SIDES = ["two-sided", "drop"]


def twins(runs, original, twin, side="two-sided"):
    random = np.random.default_rng(1)
    counts = zip(random.binomial(1319, original, runs), random.binomial(1205, twin, runs), strict=True)
    return [twin_gap("m", Accuracy(a / 1319, 1319), Accuracy(b / 1205, 1205), side) for a, b in counts]


def variants(runs, chances, side="two-sided", items=80, sets=10):
    """`chances` draws each item's chance of a right answer, as an original and as a variant."""
    random = np.random.default_rng(2)
    found = []
    for run in range(runs):
        before, after = chances(random, items)
        originals = dict(enumerate(random.binomial(1, before).astype(float)))
        varied = {i: dict(enumerate(random.binomial(1, after[i], sets).tolist())) for i in range(items)}
        found.append(variant_gap("m", "both", originals, varied, side, run, resamples=399))
    return found


def rejected(rows):
    return np.mean([row.p < 0.05 for row in rows])


def alike(random, items):
    return (random.beta(0.5, 0.5, items),) * 2


def nearly_perfect(random, items):
    return (np.full(items, 0.98),) * 2


def some_easier_some_harder(random, items):
    return random.beta(0.2, 0.2, items), random.beta(0.2, 0.2, items)


def harder(random, items):
    before = random.uniform(0.5, 1, items)
    return before, before - 0.2


@pytest.mark.parametrize("side", SIDES)
def test_z_keeps_its_false_positive_rate(side):
    assert 0.035 < rejected(twins(2000, 0.6, 0.6, side)) < 0.065


def test_z_finds_eight_points_and_its_interval_covers_them():
    rows = twins(1000, 0.437, 0.357)
    assert rejected(rows) > 0.96
    assert 0.93 < np.mean([row.low <= 8 <= row.high for row in rows]) < 0.97


def test_a_rise_is_no_drop():
    assert rejected(twins(200, 0.357, 0.437, "drop")) == 0


def test_z_is_the_root_of_chi_squared():
    expected = stats.chi2_contingency([[56, 14], [48, 32]], correction=False)
    row = twin_gap("m", Accuracy(56 / 70, 70), Accuracy(48 / 80, 80), "two-sided")
    assert (row.z**2, row.p) == pytest.approx((expected.statistic, expected.pvalue))


def test_the_interval_is_built_from_wilsons():
    first, second = (stats.binomtest(*score).proportion_ci(method="wilson") for score in [(56, 70), (48, 80)])
    row = twin_gap("m", Accuracy(0.8, 70), Accuracy(0.6, 80), "two-sided")
    assert row.low == pytest.approx(20 - 100 * np.hypot(0.8 - first.low, second.high - 0.6))
    assert row.high == pytest.approx(20 + 100 * np.hypot(first.high - 0.8, 0.6 - second.low))


def test_holm_keeps_the_rate_over_many_models():
    rows = twins(4000, 0.6, 0.6)
    studies = [corrected(rows[start : start + 20]) for start in range(0, len(rows), 20)]
    assert np.mean([any(row.p < 0.05 for row in study) for study in studies]) > 0.5
    assert np.mean([any(row.significant for row in study) for study in studies]) < 0.09


def test_holm_steps_down_and_keeps_the_order():
    (row,) = twins(1, 0.5, 0.5)
    rows = corrected([row._replace(p=p) for p in (0.04, 0.01, 0.03, 0.6)])
    assert [row.p_holm for row in rows] == pytest.approx([0.09, 0.04, 0.09, 0.6])


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("chances", [alike, nearly_perfect, some_easier_some_harder])
def test_the_paired_test_keeps_its_false_positive_rate(chances, side):
    assert rejected(variants(200, chances, side)) <= 0.08


def test_the_paired_test_finds_twenty_points_and_its_interval_covers_them():
    rows = variants(200, harder)
    assert rejected(rows) > 0.9
    assert 0.89 < np.mean([row.low <= 20 <= row.high for row in rows]) < 0.99


def correlations(runs, slope):
    random = np.random.default_rng(3)
    draws = (random.normal(size=(2, 52)) for _ in range(runs))
    return [correlation("twin", slope * x + noise, x, seed, 199) for seed, (x, noise) in enumerate(draws)]


def test_the_correlation_keeps_its_false_positive_rate():
    rows = correlations(300, 0)
    assert 0.01 < rejected(rows) < 0.08
    assert np.mean([row.low <= 0 <= row.high for row in rows]) > 0.92


def test_the_correlation_finds_a_planted_one():
    assert rejected(correlations(100, 0.7)) > 0.9


def test_rho_is_spearmans_with_ties():
    gaps, likelihoods = [1, 2, 2, 5, 4, 0], [3, 1, 4, 4, 9, 2]
    assert correlation("", gaps, likelihoods, 0).rho == pytest.approx(stats.spearmanr(gaps, likelihoods)[0])


def test_few_models_prove_nothing():
    assert correlation("", [1, 2, 3], [1, 2, 3], 0).p == pytest.approx(1 / 3)
    assert correlation("", [1, 2], [1, 2], 0).rho is None
    assert correlation("", [1, 1, 1, 1], [1, 2, 3, 4], 0).rho is None
