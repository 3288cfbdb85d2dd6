"""What a reader made of a solution, and the conservative reader's check."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mathaudit.arithmetic.conservative import judge
from mathaudit.arithmetic.steps import Equation, Step
from mathaudit.keys.answers import answer_value, marked_answer
from mathaudit.keys.classes import ItemClass, classify, is_held

if TYPE_CHECKING:
    from mathaudit.keys.findings import Finding

MAX_SOLUTION = 1_000_000  # characters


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
