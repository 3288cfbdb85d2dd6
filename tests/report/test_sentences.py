import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.report.page import differences
from mathaudit.text.phrases import percent
from mathaudit.workflow.parts import PARTS


class Given:
    def __init__(self, **tables):
        self.tables = tables

    def rows(self, name, *columns):
        return self.tables.get(name, [])

    def count(self, name):
        return len(self.rows(name))


@pytest.mark.parametrize(
    ("exact", "wrong", "said"),
    [
        (5, 0, "Of 3 test keys, none prints a wrong step and none miscopies"),
        (5, 1, "Of 3 test keys, 1 prints a wrong step"),
        (5, 2, "Of 3 test keys, 2 print a wrong step"),
        (0, 0, "No step could be read in the 3 test keys"),
    ],
)
def test_the_finding_on_keys(exact, wrong, said):
    tables = Given(
        full_item_classes=[{"split": "test", "class": "REFUSED", "items": 3}],
        full_wrong_steps=[{"split": "test", "item": item} for item in range(wrong)] * 2,
        full_step_verdicts=[{"split": "test", "exact": exact, "rounded": 0, "wrong": wrong}],
    )
    assert PARTS["keys"].finding(tables).startswith(said)


def test_the_finding_on_graders_pools_no_benchmarks_and_leaves_out_a_mismatch():
    scores = {"model": "m", "score": "recorded", "mathaudit": 50.0}
    tables = Given(
        points=[
            {"benchmark": "A", "scored": 8, "recorded": 37.5, **scores},
            {"benchmark": "B", "scored": 0, "recorded": None, **scores},
        ],
        rule_fit=[
            {"benchmark": "A", "rule": "fit", "replies": 8, "flips": 2, "mismatch": False},
            {"benchmark": "A", "rule": "unfit", "replies": 8, "flips": 4, "mismatch": True},
        ],
    )
    assert PARTS["grading"].finding(tables) == (
        "On A, the log records 37.50%, and our grader gives 50.00%. Other grading rules, where they fit the "
        "replies' form, differ from ours on 25% of verdicts. "
        "On B, the log records no score, and our grader gives 50.00%."
    )


def test_twins_answer_where_no_scores_are_compared():
    tables = Given(twin_measures=[{"twin": "a", "verdict": "undecided"}])
    assert PARTS["robustness"].finding(tables) == "Of 1 twin set, none is shown to differ from the original."


@pytest.mark.parametrize(
    ("share", "said"), [(0, "0%"), (1, "100%"), (0.126, "12.6%"), (0.00004, "0.004%"), (0.9999, "99.99%")]
)
def test_a_share_is_not_rounded_to_none_or_all(share, said):
    assert percent(share) == said


def test_differing_words_and_whole_numbers_are_marked():
    runs = differences("Ann has 1,200 red pens?", "Bo has  1,250 red pens")
    assert [[text.strip() for text, differs in side if differs] for side in runs] == [
        ["Ann", "1,200"],
        ["Bo", "1,250"],
    ]


@given(*[st.text("ab 1,.\n😀", max_size=20)] * 2)
def test_marking_keeps_both_texts(first, second):
    assert ["".join(text for text, _ in runs) for runs in differences(first, second)] == [first, second]
