"""Seeded simulations of the cutoff test: its false-positive rate, and its power."""

from datetime import date, timedelta

import numpy as np
import pytest

from mathaudit.robustness.cutoffs import compare_sides
from mathaudit.robustness.dated_scores import DatedScores, Score
from mathaudit.robustness.dates import Period
from mathaudit.robustness.statistics import holm

RUNS = 200
# Two standard errors above 5%, in that many runs.
MOST_FALSE = 0.08


@pytest.fixture(autouse=True)
def fewer_shuffles(monkeypatch):
    monkeypatch.setattr("mathaudit.robustness.cutoffs.SHUFFLES", 199)


def day(number):
    return Period(*[date(2023, 1, 1) + timedelta(int(number))] * 2)


def simulated(rng, leak=0.0, harder=0.0, cutoffs=(15, 20, 25), tasks=40):
    """Models share each task's difficulty, and those with later cutoffs are stronger."""
    ease = rng.normal(size=tasks) - harder * (np.arange(tasks) > 20)
    scores = [
        Score(f"m{end}", "", str(task), day(task), round(ease[task] + end / 5 + leak * (task <= end) + noise))
        for end in cutoffs
        for task, noise in enumerate(rng.normal(0, 0.5, tasks))
    ]
    return compare_sides(DatedScores(scores, {f"m{end}": day(end) for end in cutoffs}))


def test_without_a_leak_few_runs_find_one():
    rng = np.random.default_rng(0)
    runs = [simulated(rng) for _ in range(RUNS)]
    assert 0.01 < np.mean([rows[1]["p_value"] <= 0.05 for rows in runs]) <= MOST_FALSE
    assert np.mean([any(row["p_adjusted"] <= 0.05 for row in rows[1:]) for rows in runs]) <= MOST_FALSE
    assert np.mean([rows[0]["p_adjusted"] <= 0.05 for rows in runs]) <= MOST_FALSE
    assert np.mean([rows[0]["p_value"] <= 0.05 for rows in runs]) > 0.15, "the plain pooled test is too eager"


def test_a_planted_leak_is_found():
    rng = np.random.default_rng(1)
    found = [[row["verdict"] == "higher before" for row in simulated(rng, leak=1.5)] for _ in range(40)]
    assert np.mean(found, axis=0).min() >= 0.8


def test_harder_new_tasks_look_like_a_leak_but_move_the_control():
    rng = np.random.default_rng(2)
    leaked, harder = (
        simulated(rng, cutoffs=(-9, 20), tasks=42, **{cause: 3})[2] for cause in ("leak", "harder")
    )
    assert leaked["verdict"] == harder["verdict"] == "higher before"
    assert abs(leaked["control_drop"]) < 1 < 2 < harder["control_drop"]


@pytest.mark.parametrize(("slope", "least", "most"), [(0, 0.01, MOST_FALSE), (0.6, 0.8, 1)])
def test_the_correlation_with_verbatim_counts(slope, least, most):
    rng, found = np.random.default_rng(3), []
    for _ in range(RUNS):
        counts = rng.poisson(3, 20).tolist()
        scores = [Score("m", "", "", None, slope * count + rng.normal(), None, count) for count in counts]
        found.append(compare_sides(DatedScores(scores, {}))[0]["verbatim_p"] <= 0.05)
    assert least <= np.mean(found) <= most


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
