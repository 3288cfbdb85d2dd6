"""Each question's level, by the rule of docs/concern.md, and the sentences that go with it."""

import pytest
from given_tables import Given

from mathaudit.report.concern import Stake, concern_of, numbers
from mathaudit.report.document import summary_of
from mathaudit.robustness.results import ALL
from mathaudit.workflow.parts import PARTS


def answer(part, tables):
    (one,) = summary_of({part: PARTS[part]}, [part], tables).answers
    return one


def shifted(change, points, name=None, benchmark="B", model="m"):
    run = {"benchmark": benchmark, "change": change, "name": name, "model": model}
    return run | {
        "mathaudit": 50,
        "changed": 50 + points,
        "shift": points,
        "low": points - 1,
        "high": points + 1,
    }


@pytest.mark.parametrize(
    ("points", "found", "level"),
    [
        ([], False, "none found"),
        ([0], True, "small"),
        ([1.99], True, "small"),
        ([1.5, 1.5], True, "small"),
        ([1.996], True, "serious"),
        ([0.1, 2], True, "serious"),
    ],
)
def test_the_largest_stake_decides_as_it_is_printed(points, found, level):
    assert concern_of([Stake(each, "", "") for each in points], [], found=found).level == level


def test_a_question_left_out_says_how_to_have_it_checked():
    for one in summary_of(PARTS, [], Given()).answers:
        assert (one.concern.level, one.finding) == ("not checked", "")
        assert one.concern.advice[0].command.startswith("mathaudit ")


def test_a_long_list_of_items_says_how_many_more():
    assert numbers([4]) == "item 4"
    assert numbers(range(25)).endswith("18, 19 and 5 more")


def keys(wrong=(), unchecked=0, exact=5, effect="changes", **more):
    """A hundred keys in each of two splits. `wrong` has the split and item of each wrong step."""
    splits = "test", "train"
    faulty = [{"split": split, "item": item} for split, item in wrong]
    return Given(
        checked_keys=[
            {"split": split, "items": 100, "fully": 60 - unchecked, "not_at_all": unchecked}
            for split in splits
        ],
        full_step_verdicts=[{"split": split, "exact": exact, "rounded": 0, "wrong": 0} for split in splits],
        full_wrong_steps=faulty * 2,
        faulty_keys=[{**row, "answer_if_corrected": effect} for row in faulty],
        **more,
    )


@pytest.mark.parametrize(
    ("wrong", "said", "level"),
    [
        ([], "Of 100 test keys, none prints a wrong step of arithmetic and none miscopies", "none found"),
        ([("train", item) for item in range(9)], "Of 100 test keys, none prints", "none found"),
        ([("test", 0), ("train", 1)], "Of 100 test keys, 1 prints a wrong step", "small"),
        ([("test", 0), ("test", 1)], "Of 100 test keys, 2 print a wrong step", "serious"),
    ],
)
def test_keys_are_judged_on_the_test_split_alone(wrong, said, level):
    one = answer("keys", keys(wrong))
    assert one.finding.startswith(said) and "train" not in one.finding
    assert one.concern.level == level


def test_a_wrong_step_whose_answer_stands_costs_no_points():
    concern = answer("keys", keys([("test", item) for item in range(5)], effect="stands")).concern
    assert (concern.level, concern.size) == ("small", "0 points")


def test_unread_keys_are_not_called_sound():
    one = answer("keys", keys(unchecked=100, exact=0))
    assert one.finding.startswith("No step could be read in the 100 test keys")
    most = answer("keys", keys(unchecked=51))
    assert one.concern.level == most.concern.level == "not checked"
    assert most.finding.endswith("checked fully in only 9 of the keys.")


def test_dropping_items_is_told_apart_from_correcting_keys():
    labels = [
        {"split": "test", "label": label, "faulty": False} for label in ("revised", "removed", "removed")
    ]
    tables = keys(
        [("test", 7)],
        labelled_items=labels,
        score_shifts=[shifted("revised key", 2.5)],
        revised_points=[{"benchmark": "B", "items_dropped": 2.25, "key_revised": 0.25}],
    )
    one = answer("keys", tables)
    assert "corrects 1 test key and removes 2 items" in one.finding
    assert "none of these is among the 3 that the labels correct or remove" in one.finding
    assert (one.concern.level, one.concern.size) == ("serious", "2.50 points")
    assert "from 50.00% to 52.50% (+2.50, interval +1.50 to +3.50)" in one.concern.points
    assert "items accounts for +2.25 points, and the corrected answers for +0.25" in one.concern.points


def graded(shifts, fits):
    losses = {"wrongly_credited": 0, "not_confirmed": 0}
    scores = {"model": "m", "score": "recorded", "mathaudit": 50.0, **losses}
    return Given(
        points=[
            {"benchmark": "A", "scored": 8, "recorded": 50.0, **scores},
            {"benchmark": "B", "scored": 0, "recorded": None, **scores},
        ],
        rule_fit=[
            {"benchmark": "A", "rule": rule, "replies": 80, "flips": flips, "mismatch": rule == "unfit"}
            for rule, flips in fits.items()
        ],
        grader_outcomes=[{"benchmark": name, "replies": 8, "cut_off": 0} for name in "AB"],
        score_shifts=shifts,
    )


def test_graders_are_judged_by_benchmark_and_a_mismatch_is_no_error():
    one = answer("grading", graded([shifted("rule", -1.25, "fit", "A")], {"fit": 2, "unfit": 60}))
    assert one.finding == (
        "On A, the log records 50.00%, and our grader gives 50.00%. Run on the same logs, 1 other grader "
        "(fit) disagrees with ours on 2.5% of the replies. On B, the log records no score, and our "
        "grader gives 50.00%."
    )
    assert one.concern.level == "small" and "unfit" not in one.concern.points
    assert any("by unfit (1 model)" in each.text and "mismatch" in each.text for each in one.concern.advice)


@pytest.mark.parametrize(
    ("shifts", "fits", "level"),
    [
        ([], {"unfit": 60}, "not checked"),
        ([shifted("rule", 0, "fit", "A")], {"fit": 0}, "none found"),
        ([shifted("rule", 0, "fit", "A")], {"fit": 2}, "small"),
        ([shifted("recorded", -2, "recorded", "A")], {}, "serious"),
    ],
)
def test_the_level_of_graders(shifts, fits, level):
    assert answer("grading", graded(shifts, fits)).concern.level == level


def test_a_logs_own_rule_is_counted_once():
    shifts = [shifted(change, -3, "fit", "A") for change in ("recorded", "rule")]
    concern = answer("grading", graded(shifts, {"fit": 3})).concern
    assert concern.points.count("−3.00") == 1 and concern.advice[0].text.startswith("Quote our grader's")


@pytest.mark.parametrize(
    ("documents", "leaked", "level", "size"),
    [
        (0, 0, "not checked", ""),
        (9, 0, "none found", ""),
        (9, 3, "small", "at most 1.50 points"),
        (9, 4, "serious", "at most 2.00 points"),
    ],
)
def test_leaks_are_worth_their_share_of_the_test_split(documents, leaked, level, size):
    exposure = {"split": "test", "items": 200, "leaked": leaked, "verbatim": 0, "sure": leaked, "likely": 0}
    tables = Given(
        test_exposure=[exposure],
        scanned_corpora=[
            {"corpus": "c", "split": split, "documents": documents} for split in ("test", "train")
        ],
        found_pairs=[{"item": item, "counts_as": "leak", "same_answer": item < 1} for item in range(leaked)],
    )
    one = answer("leakage", tables)
    assert (one.concern.level, one.concern.size) == (level, size)
    assert ("same answer for 1 of them" in one.finding) == bool(leaked)
    assert f"is “c”, with {documents} documents" in one.finding


def gaps(*falls, significant=None, **more):
    rows = [
        {"comparison": "c", "against": "twin", "model": f"m{at}", "gap": gap, "low": gap - 3, "high": gap + 3}
        | {"significant": significant and gap in significant}
        for at, gap in enumerate(falls)
    ]
    return Given(model_gaps=rows, twin_gaps=rows, **more)


def test_only_a_significant_fall_counts():
    assert answer("robustness", gaps(9, 1, significant=[1])).concern.level == "small"
    assert (
        "m0: 9.0 points (interval 6.0 to 12.0)"
        in answer("robustness", gaps(9, significant=[9])).concern.points
    )
    none = answer("robustness", gaps(9, significant=[0])).concern
    assert none.level == "none found" and "up to 12.0 points" in none.points


def test_scores_that_others_measured_say_whose_they_are_and_their_median_decides():
    one = answer("robustness", gaps(9, 1, -1, credits={"c": "A paper"}))
    assert "not measured here: they are from “A paper”" in one.finding
    assert (one.concern.level, one.concern.size) == (
        "small",
        "a median of 1.00 points, as others measured it",
    )


def test_a_twin_without_scores_checks_no_score():
    one = answer("robustness", Given(twin_measures=[{"twin": "a", "verdict": "undecided"}]))
    assert one.finding.endswith("Of 1 set of new problems, none is shown to differ from the original.")
    assert one.concern.level == "not checked"


def test_a_cutoff_is_judged_on_all_tasks():
    same = {"benchmark": "B", "p_value": 0.01, "before_mean": 0.5, "after_mean": 0.4, "control_models": 0}
    rows = [
        {"model": "a", "group": ALL, "verdict": "higher before", "drop": 0.1, **same},
        {"model": "b", "group": ALL, "verdict": "no difference", "drop": 0.2, **same},
        {"model": "b", "group": "one site", "verdict": "higher before", "drop": 0.3, **same},
    ]
    one = answer("robustness", Given(cutoff_scores=rows))
    assert one.finding.startswith("Of 2 models tested on B, 1 scores significantly higher")
    assert one.concern.size == "up to 10.0 points"
