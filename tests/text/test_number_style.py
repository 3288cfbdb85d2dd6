from fractions import Fraction

import pytest
from gmpy2 import mpq
from hypothesis import given
from hypothesis import strategies as st

from mathaudit import check_solution
from mathaudit.keys.corrections import corrections_of
from mathaudit.text.arithmetic.steps import explanation_of, style_of
from mathaudit.text.number_style import Style

STYLES = st.builds(Style, st.sampled_from(["", "$"]), *[st.booleans()] * 4, st.integers(0, 8))
VALUES = st.fractions(-(10**7), 10**7, max_denominator=10**6).map(mpq)


@pytest.mark.parametrize(
    ("solution", "shown"),
    [
        ("Each pays 37/2 = $<<37/2=18.5>>18.5", "$18.50"),
        ("Each pays <<37/2=18.5>>$18.5", "$18.50"),
        ("Each pays 37 / 2 = 18.5 dollars", "18.50"),
        ("6 * 3 = €18.00", "€18"),
        ("It costs $6 because 3 x (8/16) = 6", "$1.50"),
        ("She has $6, and 3 x (8/16) = 6 pens", "3/2"),
        ("2,001 / 2 = $1,000.5", "$1,000.50"),
        ("5 - 10.5 = -$5.50", "-$5.50"),
        ("1 / 8 = $0.125", "$0.125"),
        ("10 / 3 = $3.33", "$3.3333..."),
        ("$37 / $2 = 18.5 tickets", "18.5"),
        ("2 / 12 = .125", "0.16666..."),
        ("1/2 + 1/4 = 3/4", "3/4"),
        ("1/2 + 1/4 = 2", "3/4"),
        ("1/2 + 1/4 = 0.75", "0.75"),
        ("10 / 3 = 7", "10/3"),
        ("½ + ¼ = ¾", "3/4"),
        (r"$\frac12 + \frac14 = \frac34$", "3/4"),
        ("So $3 + 4 = 7$ in all", "7"),
        ("1 / 8 = 12.5%", "12.5%"),
    ],
)
def test_a_value_is_shown_as_its_step_writes_numbers(solution, shown):
    steps = check_solution(solution).steps
    assert {style_of(step, solution).shown(step.exact) for step in steps} == {shown}


@given(STYLES, VALUES)
def test_nothing_is_rounded_silently(style, value):
    assert Fraction(style.bare(value)) == value
    text = style.shown(value)
    read = Fraction(text.replace("$", "").replace(",", "").rstrip(".%")) / (100 if style.is_percent else 1)
    if "..." in text:
        assert 0 < (value - read) / value < 1 and abs(value - read) < mpq(1, 10**4)
    else:
        assert read == value


@pytest.mark.parametrize(
    ("solution", "fault"),
    [
        ("37 / 2 = $28.50", "the exact value is $18.50"),
        ("$5 per hour * 3.5 hours = $27.50", "the exact value is $17.50"),
        (r"$8x = 1$, so $x = \frac{1}{9}$", "(x = 1/8)"),
    ],
)
def test_so_is_the_fault_of_a_wrong_step(solution, fault):
    assert fault in explanation_of(check_solution(solution).steps[-1], solution).fault


def test_and_so_is_a_correction_though_its_answer_stays_a_bare_number():
    solution = "17 * 2.3 = $38.10 for pens.\nWith ink, 38.1 + 2 = $40.10\n#### 40.1"
    (correction,) = corrections_of(check_solution(solution))
    assert (correction.suggested, correction.corrected_answer) == ("17 * 2.3 = 39.10", "41.1")
    assert correction.reason.startswith("the left side is $39.10, not $38.10")
    assert correction.reason.endswith("the answer becomes $41.10")
