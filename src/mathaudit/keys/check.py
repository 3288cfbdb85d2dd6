"""Check one solution with the conservative reader."""

from collections.abc import Iterable
from dataclasses import dataclass

from mathaudit.arithmetic.conservative import find_equations, judge
from mathaudit.arithmetic.steps import Equation, Step
from mathaudit.keys.answers import answer_value, marked_answer
from mathaudit.keys.classes import ItemClass, classify, is_held


@dataclass(frozen=True, slots=True)
class SolutionCheck:
    """What a reader made of a solution. The answer is held if some exact step has its value."""

    item_class: ItemClass
    answer: str | None
    answer_held: bool
    steps: list[Step]


def check_equations(solution: str, equations: Iterable[Equation]) -> SolutionCheck:
    steps = [judge(equation, solution) for equation in equations]
    answer = marked_answer(solution)
    value = answer_value(answer)
    return SolutionCheck(classify(steps, value), answer, is_held(value, steps), steps)


def check_solution(solution: str) -> SolutionCheck:
    """Decide every printed step of a worked solution, and class it."""
    return check_equations(solution, find_equations(solution))
