import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mathaudit.leakage.matcher.formulas import Reading, disagreement
from mathaudit.leakage.matcher.hits import Confidence, Kind, Problem
from mathaudit.leakage.matcher.index import Index

TANK = r"A tank holds $\frac{3x + 17}{4}$ litres of brine when $x^2 = 169$ and $x$ is positive."
TANK += " How many litres of brine does the tank hold once the valve is closed?"
STOCK = " Express your answer as a common fraction."


def misjudged(path):
    """The cases that fail with their item alone in the benchmark, or among all the others."""
    cases = list(map(json.loads, path.read_bytes().splitlines()))
    items = sorted({case["item"] for case in cases})
    together = Index([Problem("test", at, item) for at, item in enumerate(items)])
    return [
        case
        for case in cases
        if bool(Index([Problem("test", 0, case["item"])]).search(case["text"])) != case["leak"]
        or any(items[hit.item] == case["item"] for hit in together.search(case["text"])) != case["leak"]
    ]


def test_copies_are_found_and_other_problems_are_not():
    assert misjudged(Path(__file__).with_name("formula_cases.jsonl")) == []


def test_the_shared_cases(shared):
    assert misjudged(shared / "cases" / "scan-formulas.jsonl") == []


@pytest.mark.parametrize(
    ("item", "text", "kind", "confidence"),
    [
        (TANK, TANK, Kind.VERBATIM, Confidence.SURE),
        (TANK + STOCK, TANK, Kind.VERBATIM, Confidence.SURE),
        (TANK, TANK.replace("17", "5").replace("169", "81"), Kind.RENAMED, Confidence.SURE),
        (TANK, TANK.replace(r"\frac{3x + 17}{4}", "3x + 174"), Kind.VERBATIM, Confidence.LIKELY),
        (
            "Find the last digit of $23^4$.",
            "Find the last digit of 57¹⁹.",
            Kind.RENAMED,
            Confidence.LIKELY,
        ),
    ],
)
def test_a_hit_says_how_sure_it_is(item, text, kind, confidence):
    assert [(hit.kind, hit.confidence) for hit in Index([Problem("test", 0, item)]).search(text)] == [
        (kind, confidence)
    ]


def test_another_operator_is_related_and_never_sure():
    (hit,) = Index([Problem("test", 0, TANK)]).search(TANK.replace("+", "-"), related=True)
    assert (hit.kind, hit.confidence) == (Kind.RELATED, Confidence.LIKELY)


def test_a_hit_spans_the_directions_that_follow_it():
    (hit,) = Index([Problem("test", 0, TANK + STOCK)]).search(TANK + STOCK)
    assert hit.end == len(TANK + STOCK) - 1


def test_a_story_with_another_subject_is_a_twin():
    frame = (
        "There are {} hens {} and twice that number {}. There are {} ducks and {} geese {}. "
        "If each bird only stays in one place, how many birds are there in total?"
    )
    item = frame.format(8, "laying eggs", "laying nothing", 13, 21, "laying low")
    text = frame.format(30, "in the barn", "in the yard", 17, 44, "in the pond")
    assert [hit.kind for hit in Index([Problem("test", 0, item)]).search(text)] == [Kind.RENAMED]


def joined(pair):
    (latex, unicode), (other_latex, other_unicode) = pair
    return st.sampled_from(
        [
            (f"{latex} - {other_latex}", f"{unicode} − {other_unicode}"),
            (rf"\left({latex}\right) \cdot ({other_latex})", f"({unicode})×({other_unicode})"),
            (rf"\dfrac{{{latex}}}{{{other_latex}}}", f"({unicode})/({other_unicode})"),
            (rf"\sqrt{{{latex} + {other_latex}}}", f"√({unicode} + {other_unicode})"),
        ]
    )


LEAVES = st.sampled_from([("x^2", "x²"), (r"\theta", "θ"), ("7^{13}", "7¹³"), ("y_1", "y₁"), ("45", "45")])
FORMULAS = st.recursive(LEAVES, lambda inner: st.tuples(inner, inner).flatmap(joined), max_leaves=6)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(FORMULAS)
def test_a_formula_reads_the_same_in_unicode_but_not_with_another_operator(formula):
    latex, unicode = formula
    ours = Reading(f"Simplify ${latex} + 9$.")
    assert disagreement(ours, Reading(f"Simplify {unicode} + 9."), False)[:3] == (False, 0, 0)
    assert disagreement(ours, Reading(f"Simplify {unicode} − 9."), False).conflicts


def test_a_name_may_change_in_the_drawing_as_in_the_text():
    story = (
        "{0} ties a kite to a post {1} m high, and walks {2} m away from it on level ground. How long "
        "is the string between {0} and the top of the post? [asy]draw((0,0)--(4,0)--(0,3)--cycle); "
        'label("{0}",(4,0)); label("{1}",(0,1));[/asy]'
    )
    index = Index([Problem("test", 0, story.format("Marta", 9, 12))])
    assert [hit.kind for hit in index.search(story.format("Yusuf", 8, 15))] == ["renamed"]
