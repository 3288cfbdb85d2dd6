"""Seeded simulations of the twin tests: their false-positive rate, their power, and the matched draw."""

import numpy as np
import pytest
from scipy import stats

from mathaudit.robustness import twins
from mathaudit.robustness.problem_sets import ProblemSet
from mathaudit.robustness.twins import compare, draw_matched

WORDS = [f"word{letter}" for letter in "abcdefghijklmnopqrst"]


@pytest.fixture(autouse=True)
def fewer_shuffles(monkeypatch):
    monkeypatch.setattr(twins, "SHUFFLES", 149)


def problems(rng, count, shift=0.0, spread=1.0, habit=0.0):
    """`shift` and `spread` change the answers; `habit` is the share of questions with a telltale word."""
    answers = np.exp(rng.normal(shift, spread, count))
    measures = np.column_stack([answers, *(rng.poisson(mean, count) for mean in (40, 3, 4))])
    words = [(*own, *["please"] * (rng.random() < habit)) for own in rng.choice(WORDS, (count, 8)).tolist()]
    return ProblemSet("simulated", words, measures, [])


def runs(count, sizes=(100, 50), **planted):
    rng = np.random.default_rng(0)
    pairs = ((problems(rng, sizes[0]), problems(rng, sizes[1], **planted)) for _ in range(count))
    return [compare(*pair, margin=0.1, seed=seed) for seed, pair in enumerate(pairs)]


def share_that_differ(results):
    differing = np.mean([[row.verdict.startswith("differs") for row in rows] for rows in results], axis=0)
    return dict(zip((row.measure for row in results[0]), differing, strict=True))


def test_sets_from_one_source_seldom_differ():
    results = runs(200)
    each = np.mean([[row.p_value <= 0.05 for row in rows] for rows in results], axis=0)
    assert 0.01 <= each.min() <= each.max() <= 0.09
    assert np.mean([any(row.verdict.startswith("differs") for row in rows) for rows in results]) <= 0.08
    assert 0.9 <= np.mean([rows[0].auc_low <= 0.5 <= rows[0].auc_high for rows in results]) <= 0.99


def test_the_smallest_detectable_shift_is_found_about_four_times_in_five():
    shift = runs(1)[0][0].detectable_shift
    assert 0.7 <= share_that_differ(runs(100, shift=shift))["answer magnitude"] <= 0.92


@pytest.mark.parametrize(
    ("planted", "finder"),
    [({"spread": 4}, "classifier on measures"), ({"habit": 0.5}, "classifier on words")],
)
def test_a_classifier_finds_what_no_single_measure_shows(planted, finder):
    found = share_that_differ(runs(25, **planted))
    assert found.pop(finder) >= 0.8
    assert max(found.values()) <= 0.2


def test_a_match_takes_enough_items():
    (few,), (many,) = runs(1, (20, 20)), runs(1, (1000, 1000))
    assert {row.verdict for row in few[:4]} == {"undecided"}
    assert {row.verdict for row in many} == {"matched"}


def test_auc_is_mann_whitneys_u_as_a_share():
    rng = np.random.default_rng(0)
    first, second = problems(rng, 30), problems(rng, 40)
    u = stats.mannwhitneyu(second.measures[:, 2], first.measures[:, 2]).statistic
    assert compare(first, second, 0.1)[2].auc == pytest.approx(u / 1200)


def test_a_draw_removes_a_planted_difference():
    rng = np.random.default_rng(0)
    original, candidates = problems(rng, 300), problems(rng, 3000, shift=1)
    items = draw_matched(original, candidates, 300)
    assert len(set(items)) == 300
    assert items == draw_matched(original, candidates, 300)
    assert compare(original, candidates, 0.1)[0].verdict == "differs"
    assert {row.verdict for row in compare(original, candidates.subset(items), 0.1)} == {"matched"}
