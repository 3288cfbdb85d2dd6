"""The tests agree with SciPy's, and the intervals cover at their stated rate."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from mathaudit.robustness.comparison.checks import Check
from mathaudit.robustness.comparison.paired import estimate, items_needed
from mathaudit.robustness.comparison.ranks import differences, ranks_of


def whole(wins, losses, ties):
    return [Fraction(1)] * wins + [Fraction(-1)] * losses + [Fraction(0)] * ties


def drawn(random, chances, samples):
    return [Fraction(int(right), samples) for right in random.binomial(samples, chances)]


def agrees(found, alpha=0.05):
    return (found.p < alpha) == (
        found.low > 0 or found.high < 0
    ) and found.low <= found.difference <= found.high


@pytest.mark.parametrize("counts", [(6, 0, 4), (5, 0, 0), (3, 9, 100), (30, 15, 1274), (7, 7, 1)])
@pytest.mark.parametrize("alpha", [0.01, 0.05, 0.2])
def test_one_sample_gets_the_exact_test(counts, alpha):
    wins, losses, _ = counts
    found = estimate(whole(*counts), alpha=alpha)
    assert found.p == pytest.approx(min(1, 2 * stats.binom.cdf(min(wins, losses), wins + losses, 0.5)))
    assert agrees(found, alpha)


def test_with_no_ties_the_interval_is_clopper_and_pearsons():
    found, exact = estimate(whole(14, 6, 0)), stats.binomtest(14, 20).proportion_ci()
    assert (found.low, found.high) == pytest.approx((2 * exact.low - 1, 2 * exact.high - 1))


def test_with_many_items_the_interval_nears_students():
    values = whole(900, 700, 8400)
    found, student = estimate(values), stats.ttest_1samp(np.array(values, float), 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(student), abs=2e-4)


@pytest.mark.parametrize("items", [1, 5, 20])
def test_one_sample_covers_at_any_chances(items):
    """Every outcome is weighed by its probability, so nothing is drawn."""
    outcomes = [(w, lost, items - w - lost) for w in range(items + 1) for lost in range(items + 1 - w)]
    found = [estimate(whole(*outcome)) for outcome in outcomes]
    assert all(map(agrees, found))
    for wins, losses, ties in np.random.default_rng(0).dirichlet([0.5, 0.5, 1], 200):
        covered = [each.low <= wins - losses <= each.high for each in found]
        assert stats.multinomial.pmf(outcomes, items, [wins, losses, ties])[covered].sum() >= 0.95


def test_several_samples_agree_with_scipys_permutation_test():
    values = [Fraction(quarters, 4) for quarters in (1, 2, -1, 3, 0, 1, 1, -2, 4, 2, 1, 0)]
    exact = stats.permutation_test([np.array(values, float)], np.mean, permutation_type="samples")
    found, swapped = estimate(values), estimate([-value for value in values])
    assert found.test == "sign-flip" and found.p == pytest.approx(exact.pvalue, abs=0.01)
    assert (swapped.low, swapped.high, swapped.p) == (-found.high, -found.low, found.p)


def spread_out(random, items):
    ease = random.normal(0, 2, items)
    return expit(ease + 0.5 + random.normal(size=items)), expit(ease + random.normal(size=items))


def seldom_apart(random, items):
    hard = random.random(items) < 0.1
    return np.where(hard, 0.9, 0.99), np.where(hard, 0.1, 0.99)


def alike_and_easy(random, items):
    return (expit(random.normal(4, 2, items)),) * 2


@pytest.mark.parametrize(
    ("chances", "items", "samples"),
    [(spread_out, 30, (4, 4)), (seldom_apart, 30, (4, 4)), (alike_and_easy, 30, (1, 8))],
)
def test_several_samples_cover(chances, items, samples):
    random, trials = np.random.default_rng(0), 200
    truth = np.subtract(*chances(random, 500_000)).mean()
    covered = 0
    for seed in range(trials):
        a, b = (drawn(random, *side) for side in zip(chances(random, items), samples, strict=True))
        found = estimate(list(np.subtract(a, b)), balanced=samples[0] == samples[1], seed=seed)
        assert agrees(found)
        covered += found.low <= truth <= found.high
    assert covered >= stats.binom.ppf(0.01, trials, 0.95)


def test_rank_intervals_cover_all_runs_at_once():
    random, trials, items = np.random.default_rng(0), 60, 150
    skills = {"first": 1.5, "second": 0.02, "third": 0.01, "fourth": 0}
    covered = alone = 0
    for _ in range(trials):
        ease = random.normal(0, 1.5, items)
        scores = zip(*(drawn(random, expit(ease + skill), 1) for skill in skills.values()), strict=True)
        rows = differences(Check("ours", dict(enumerate(scores))), [*skills], [[1]] * 4, 0.05, 0)
        ranks = {rank.run: rank for rank in ranks_of(rows, dict.fromkeys(skills, 0))}
        covered += all(ranks[run].rank_low <= n <= ranks[run].rank_high for n, run in enumerate(skills, 1))
        alone += ranks["first"].rank_high == 1
    assert covered >= stats.binom.ppf(0.01, trials, 0.95) and alone > trials / 2


@pytest.mark.parametrize("counts", [(30, 15, 1274), (6, 2, 22), (12, 10, 78)])
def test_the_items_needed_give_the_stated_power(counts):
    needed = items_needed(whole(*counts), "mcnemar")
    wins, losses, _ = np.random.default_rng(0).multinomial(needed, np.divide(counts, sum(counts)), 5000).T
    assert 0.78 < (2 * stats.binom.cdf(losses, wins + losses, 0.5) < 0.05).mean() < 0.85


def test_equal_scores_need_no_finite_number_of_items():
    assert items_needed(whole(3, 3, 10), "mcnemar") is None
