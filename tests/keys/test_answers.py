import pytest

from mathaudit import ItemClass, check_solution
from mathaudit.keys.check import is_safe, refusal_of
from mathaudit.keys.review import signals_of


@pytest.mark.parametrize(
    ("ending", "answer"),
    [
        (r"So it is $\boxed{\sqrt{13}}$.", r"\sqrt{13}"),
        ("#### (7, 2)", "(7, 2)"),
        (r"#### 36\pi", r"36\pi"),
        ("#### x^2 + 1", "x^2 + 1"),
        (r"The answer is $[1, \infty)$.", r"$[1, \infty)$"),
        ("Answer: (C)", "(C)"),
        (r"The roots are $\boxed{2}$ and $\boxed{3}$.", "2, 3"),
        (r"We get $\boxed{\text{even}}$. [asy]" + "draw((0,0)--(1,1));" * 200 + "[/asy]", r"\text{even}"),
    ],
)
def test_any_form_is_an_answer(ending, answer):
    check = check_solution(f"First, 4 + 9 = 13.\n{ending}")
    assert (check.answer, check.item_class, is_safe(check)) == (answer, ItemClass.ANSWER_UNDERIVED, False)


@pytest.mark.parametrize("ending", ["#### Step two", "That is all there is to it.", r"$\boxed{}$"])
def test_a_key_with_no_answer_is_refused_with_a_reason(ending):
    check = check_solution(f"First, 4 + 9 = 13.\n{ending}")
    assert check.item_class is ItemClass.REFUSED and refusal_of(check)


@pytest.mark.parametrize(
    ("question", "solution"),
    [
        (
            "What is the chance of a one and heads?",
            r"There are $2 \times 6 = 12$ cases, so $\boxed{\frac{1}{12}}$.",
        ),
        (r"Find $x$ if $x^2 = 4\cdot 30$ and $y = 7$.", "They hold 4 * 30 = 120.\n#### 140"),
    ],
)
def test_findings_and_signals_are_for_word_problems(question, solution):
    check = check_solution(solution, question)
    assert check.findings == []
    assert "$" not in question or signals_of(question, solution, check) == []


def test_the_conservative_reader_judges_no_scrap_of_a_formula():
    solution = "So $\\log_{2} 64 - 2 = 4$.\nThen $3 + 9 = 13$.\n#### 13"
    steps = check_solution(solution, reader="conservative").steps
    assert [step.text.strip("$") for step in steps if step.verdict == "WRONG"] == ["3 + 9 = 13"]
