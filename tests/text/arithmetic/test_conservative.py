import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.text.arithmetic.conservative import find_equations, judge


def verdicts(solution):
    return [judge(equation, solution).verdict for equation in find_equations(solution)]


@pytest.mark.parametrize(
    ("solution", "expected"),
    [
        ("<<0.1+0.2=0.3>>", ["EXACT"]),
        ("<<50%*8=$4>>", ["EXACT"]),
        ("<<2/3=0.67>>", ["ROUNDED"]),
        ("<<2/3=0.66>>", ["WRONG"]),
        ("<<2/3=67%>>", ["ROUNDED"]),
        ("<<2/3=3/5>>", ["WRONG"]),
        ("<<7//2=3>> <<1/0=0>> <<x+1=2>> <<4>>", ["REFUSED"] * 4),
        ("3 cats + 4 cats = 7", []),
        ("So -5 = 5", []),
        ("It is $1,200 × 2 – 400 = $2,000.", ["EXACT"]),
        ("4 x 5 = 2 * 10 = 21", ["EXACT", "WRONG"]),
        ("25 / 1/3 = 75 or 14 / 1 / 4 = 3.5", ["EXACT", "EXACT"]),
        ("17 / 3 = 5 and 2/3", ["EXACT"]),
        ("17 / 3 = 5 and (2/3)", ["EXACT"]),
        ("6 x (1 and 1/2) = 9", ["UNREAD"]),
        ("w-10=60", []),
        ("w-10+2=60", ["UNREAD"]),
        ("6:00+48=6:48", ["UNREAD"]),
        ("cats + 4 = 7", ["UNREAD"]),
        ("cats - 4 + 1 = 7", ["UNREAD"]),
        ("First, 2 + 2 = 4", ["UNREAD"]),
        ("2x + 1 = 7", ["UNREAD"]),
        ("40/80% = 50", ["UNREAD"]),
        ("1/4 * 100 = 25%", ["EXACT"]),
        ("$0.25 * 3 = 75 cents", ["EXACT"]),
        ("$0.25 * 3 = 75 coins", ["WRONG"]),
        ("10 + 5 = 15 + 3 = 18", ["EXACT", "EXACT"]),
        ("2 + 2 =\n5", []),
    ],
)
def test_verdicts(solution, expected):
    assert verdicts(solution) == expected


def test_offsets_point_into_the_solution_with_its_annotations():
    solution = "Zoë has 2 * 3 = <<2*3=6>>6 pens, and <<1+1=2>>2 + 6 = 8."
    spans = [solution[equation.start : equation.end] for equation in find_equations(solution)]
    assert spans == ["2 * 3 = <<2*3=6>>6", "<<2*3=6>>", "<<1+1=2>>", "2 + 6 = 8"]


@given(st.text("0123456789 .,$%()=+-*/x<>\nand:", max_size=60))
def test_any_text_is_read_without_failing(solution):
    for equation in find_equations(solution):
        assert 0 <= equation.start < equation.end <= len(solution)
        step = judge(equation, solution)
        assert (step.exact is None) == (step.verdict in ("UNREAD", "REFUSED"))
