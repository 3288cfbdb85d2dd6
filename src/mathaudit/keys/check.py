"""Check one solution, and say whether it is faulty or safe."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gmpy2 import mpq

from mathaudit.keys.answers import (
    ItemClass,
    answer_value,
    classify,
    closing_answer,
    is_held,
    marked_answer,
    stated_answer,
)
from mathaudit.keys.findings import findings_of
from mathaudit.text.arithmetic.conservative import find_equations, judge
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.steps import MAX_SOLUTION, Equation, Step, Verdict

if TYPE_CHECKING:
    from mathaudit.keys.findings import Finding


@dataclass(frozen=True, slots=True)
class SolutionCheck:
    """What a reader made of a solution. The answer is held if some exact step has its value."""

    item_class: ItemClass
    answer: str | None
    answer_held: bool
    steps: list[Step]
    findings: Sequence[Finding] = ()


def check_equations(solution: str, equations: Iterable[Equation]) -> SolutionCheck:
    """The conservative reader's check, of equations that it found before."""
    steps = [judge(equation, solution) for equation in equations]
    answer = marked_answer(solution)
    value = answer_value(answer)
    return SolutionCheck(classify(steps, value), answer, is_held(value, steps), steps)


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


def is_faulty(check: SolutionCheck) -> bool:
    """Whether the solution has a wrong step or a finding."""
    return bool(check.findings) or Verdict.WRONG in [step.verdict for step in check.steps]


def is_safe(check: SolutionCheck) -> bool:
    """Whether it can be shown as a shot: no wrong step, finding or refusal, and its answer is derived."""
    if check.findings:
        return False
    if check.item_class is ItemClass.ROUNDED_STEP:
        return check.answer_held
    return check.item_class in (ItemClass.REPRODUCED, ItemClass.ANSWER_IN_PROSE)
