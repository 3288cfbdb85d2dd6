"""Check one solution."""

from typing import Literal

from gmpy2 import mpq

from mathaudit.arithmetic.conservative import find_equations
from mathaudit.arithmetic.full import read_steps
from mathaudit.arithmetic.steps import Step, Verdict
from mathaudit.keys.answers import answer_value, closing_answer, marked_answer, stated_answer
from mathaudit.keys.classes import ItemClass, classify, is_held
from mathaudit.keys.findings import findings_of
from mathaudit.keys.solution_check import MAX_SOLUTION, SolutionCheck, check_equations

Reader = Literal["full", "conservative"]


def check_solution(solution: str, question: str = "", reader: Reader = "full") -> SolutionCheck:
    """Decide every printed step of a worked solution, and class it. `question` sharpens the findings."""
    if len(solution) > MAX_SOLUTION:
        return SolutionCheck(ItemClass.REFUSED, None, False, [])
    if reader == "conservative":
        return check_equations(solution, find_equations(solution))
    if reader != "full":
        raise ValueError(f"reader must be 'full' or 'conservative', not {reader!r}")
    steps = read_steps(solution)
    stated = stated_answer(solution)
    answer = stated or closing_answer(solution)
    value = answer_value(answer)
    held = _is_held_in_any_form(value, steps, f"{question} {solution}")
    item_class = classify(steps, value)
    if item_class is ItemClass.REFUSED and any(step.verdict is Verdict.WRONG for step in steps):
        item_class = ItemClass.PRINTED_STEP_WRONG
    elif item_class is ItemClass.ANSWER_UNDERIVED and held:
        item_class = ItemClass.ANSWER_IN_PROSE
    # A closing sentence may end on any number, so it is never held against the steps.
    findings = findings_of(question, solution, steps, value if stated else None)
    return SolutionCheck(item_class, answer or marked_answer(solution), held, steps, findings)


def _is_held_in_any_form(answer: mpq | None, steps: list[Step], text: str) -> bool:
    """A step that ends in `20%` holds the answer 20, and one that ends in `$0.25` the answer 25 cents."""
    if answer is None:
        return False
    if is_held(answer, steps):
        return True
    in_cents = "cents" in text
    return is_held(
        answer / 100, [step for step in steps if step.text[-1] == "%" or (in_cents and "$" in step.text)]
    )
