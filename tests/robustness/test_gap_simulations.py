"""Each test keeps its false-positive rate, and finds a planted effect."""

import numpy as np
import pytest
from measure_gap_test import MODELS, simulated
from scipy import stats

from mathaudit.robustness.models import Accuracy
from mathaudit.robustness.score_tests import CRITICAL_Z, independent, paired, paired_z
from mathaudit.robustness.statistics import corrected, correlation, twin_gap

SIDES = ["two-sided", "drop"]


def twins(runs, original, twin, side="two-sided"):
    random = np.random.default_rng(1)
    counts = zip(random.binomial(1319, original, runs), random.binomial(1205, twin, runs), strict=True)
    return [twin_gap("m", Accuracy(a / 1319, 1319), Accuracy(b / 1205, 1205), side) for a, b in counts]


def rejected(rows):
    return np.mean([row.p < 0.05 for row in rows])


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


def test_the_twins_interval_is_mees():
    # Newcombe 1998, Statistics in Medicine 17:873, table II.
    for scores, ends in [((56, 70, 48, 80), (0.0533, 0.3377)), ((0, 10, 0, 20), (-0.1611, 0.2775))]:
        test = independent(*(Accuracy(right / size, size) for right, size in (scores[:2], scores[2:])))
        assert (test.low, test.high) == pytest.approx(ends, abs=1e-4)


@pytest.mark.parametrize("sizes", [(1, 1), (5, 30), (20, 21)])
def test_the_twins_interval_and_p_agree_on_every_pair_of_scores(sizes):
    for counts in np.ndindex(sizes[0] + 1, sizes[1] + 1):
        assert_agrees(independent(*(Accuracy(n / size, size) for n, size in zip(counts, sizes, strict=True))))


def assert_agrees(test):
    assert -1 - 1e-9 <= test.low <= test.gap <= test.high <= 1 + 1e-9 and test.low < test.high
    assert (test.low > 0 or test.high < 0) == (test.p("two-sided") < 0.05)


def test_holm_keeps_the_rate_over_many_models():
    rows = twins(4000, 0.6, 0.6)
    studies = [corrected(rows[start : start + 20]) for start in range(0, len(rows), 20)]
    assert np.mean([any(row.p < 0.05 for row in study) for study in studies]) > 0.5
    assert np.mean([any(row.significant for row in study) for study in studies]) < 0.09


def test_holm_steps_down_and_keeps_the_order():
    (row,) = twins(1, 0.5, 0.5)
    rows = corrected([row._replace(p=p) for p in (0.04, 0.01, 0.03, 0.6)])
    assert [row.p_holm for row in rows] == pytest.approx([0.09, 0.04, 0.09, 0.6])


def paired_rate(model, items, counts):
    return np.mean(
        [abs(paired_z(drops)) > CRITICAL_Z for drops in simulated(MODELS[model], items, counts, 500)]
    )


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("items", "counts"), [(200, (1, 1)), (200, (1, 50)), (1319, (50, 50))])
def test_the_paired_test_rejects_at_its_rate(model, items, counts):
    assert 0.02 < paired_rate(model, items, counts) < 0.08


@pytest.mark.parametrize("model", MODELS)
def test_few_items_accuse_no_more_often(model):
    assert paired_rate(model, 30, (1, 50)) < 0.075


def test_the_paired_test_finds_twenty_points_and_its_interval_covers_them():
    tests = [paired(drops) for drops in simulated(harder, 80, (10, 10), 200)]
    assert np.mean([test.low > 0 for test in tests]) > 0.9
    assert 0.91 < np.mean([test.low <= 0.2 <= test.high for test in tests]) < 0.99


def test_the_paired_interval_and_p_agree():
    random = np.random.default_rng(4)
    for _ in range(300):
        items, count = random.integers(1, 30, 2)
        before, after = random.beta(0.3, 0.3, 2)
        assert_agrees(
            paired(random.binomial(1, before, items) - random.binomial(count, after, items) / count)
        )


@pytest.mark.parametrize(("wins", "losses", "ties"), [(12, 2, 36), (5, 0, 9), (0, 0, 30), (0, 7, 0)])
def test_whole_drops_give_tangos_interval(wins, losses, ties):
    items = wins + losses + ties

    def z(gap):
        b = -wins - losses + (2 * items - wins + losses) * gap
        lost = (np.sqrt(b**2 + 8 * items * losses * gap * (1 - gap)) - b) / (4 * items)
        return (wins - losses - items * gap) / np.sqrt(items * (2 * lost + gap * (1 - gap)))

    test = paired(np.repeat([1.0, -1.0, 0.0], [wins, losses, ties]))
    assert z(test.high) == pytest.approx(-CRITICAL_Z)
    assert test.low == -1 if losses == items else z(test.low) == pytest.approx(CRITICAL_Z)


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
