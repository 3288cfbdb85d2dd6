import random

import pytest

from mathaudit import check_item

ASKED = "Ann has 40 figs and buys 7. How many has she?"
OPTIONS = ["A)33", "B)47", "C)52", "D)61"]


def said(*arguments, **parts):
    """The kinds of the findings, and those of the notes in brackets."""
    remarks = check_item(*arguments, **parts).remarks
    return [remark.kind if remark.is_fault else f"({remark.kind})" for remark in remarks]


def test_an_equation_is_held_against_its_answer():
    draw = random.Random(0)
    for _ in range(100):
        a, b, c = (draw.randint(2, 99) for _ in range(3))
        equation, value = f"( ( {a}.0 - {b}.0 ) * {c}.0 )", (a - b) * c
        assert check_item(ASKED, float(value), equation=equation).item_class == "REPRODUCED"
        assert said(ASKED, value, equation=equation) == []
        assert said(ASKED, value + draw.randint(1, 9), equation=equation) == ["equation_mismatch"]


@pytest.mark.parametrize(
    ("equation", "gold", "kinds"),
    [
        ("40+7=47", "47 (figs)", []),
        ("40+7=47", "46 (figs)", ["equation_mismatch"]),
        ("47/5=9 r2", "2 (figs)", []),
        ("47/5=9.4", "10 (boxes)", []),
        ("10/3", "3.33", []),
        ("x+7=47", "40", []),
        ("12", "13", ["equation_mismatch"]),
    ],
)
def test_only_plain_arithmetic_is_compared(equation, gold, kinds):
    assert said(ASKED, gold, equation=equation) == kinds


@pytest.mark.parametrize(
    ("gold", "rationale", "options", "kinds"),
    [
        ("B", "40 + 7 = 47\nAnswer: B", OPTIONS, []),
        ("C", "40 + 7 = 47\nAnswer: B", OPTIONS, ["option_mismatch"]),
        ("D", "40 + 7 = 47", OPTIONS, ["option_mismatch"]),
        ("A", "40 + 7 = 47\nOption A", ["19", "23", "29"], ["no_matching_option"]),
        ("A", "The price is 100 * 1.19 = 119\nA", ["19%", "23%", "29%"], ["(no_matching_option)"]),
        ("A", "", ["", "2", "3"], ["unreadable_gold"]),
        ("E", "", OPTIONS, ["no_matching_option"]),
        ("A", "", ["0.5", "1/2", "2"], ["equal_options"]),
        ("C", "", ["0.5", "1/2", "2"], ["(equal_options)"]),
        ("A", "", ["3, 4", "4, 3", "5 cm", "5 km"], []),
    ],
)
def test_the_marked_option(gold, rationale, options, kinds):
    assert said(ASKED, gold, solution=rationale, options=options) == kinds


@pytest.mark.parametrize(
    ("question", "gold", "kinds"),
    [
        (ASKED, "", ["unreadable_gold"]),
        (ASKED, "NaN", ["unreadable_gold"]),
        (ASKED, r"\frac{3}{", ["unreadable_gold"]),
        (ASKED, "(3, 4", ["unreadable_gold"]),
        (ASKED, "[3, 4)", []),
        (ASKED, "Tuesday", []),
        ("Find the sum of the first $n$ odd numbers.", "n^2", []),
        ("Find the sum of the first $n$ odd numbers.", "m^2", ["unknown_symbol"]),
        ("Find all multiples of 3.", "3k", ["(unknown_symbol)"]),
        ("Ann has 40 figs and buys 7.", "47", ["nothing_asked"]),
        ("The sum of 40 and 7 is", "47", []),
        ("Prove that 47 is prime.", "1", ["proof_asked"]),
        ("Show that the limit exists, and find it.", "1", []),
    ],
)
def test_an_answer_alone(question, gold, kinds):
    assert said(question, gold) == kinds


def test_a_solution_is_held_against_its_gold():
    assert said(ASKED, 47, solution=r"It is $\boxed{47}$.") == []
    assert said(ASKED, 48, solution=r"It is $\boxed{47}$.") == ["solution_mismatch"]
