"""The full reader: equations with words, units, markup and unknowns in them."""

import re
from collections.abc import Iterator
from operator import attrgetter

from mathaudit.arithmetic.algebra import Algebra
from mathaudit.arithmetic.annotations import Prose, find_annotations, judge_annotation
from mathaudit.arithmetic.claims import UNREAD, Decision, decide
from mathaudit.arithmetic.markup import plain_math
from mathaudit.arithmetic.rounding import is_rounding, stated_roundings
from mathaudit.arithmetic.scanner import Scanner
from mathaudit.arithmetic.sides import Side
from mathaudit.arithmetic.steps import Equation, Kind, Step, Verdict

# A line goes on where it ends in an operator, or the next one starts with `=`.
_LINE = re.compile(r"[^\n]++(?:(?:\s++(?=[=≈])|(?<=[-+*/×])\n)[^\n]++)*+")
_SPOKEN = re.compile(r" (?:equals|is(?: equal to| about| approximately)?) \$?[0-9]")
_OPERATION = re.compile(r"[0-9%] ?[-+*/x×÷] ?\$?[0-9]|times|plus|minus|divided|multiplied|[%0-9f] of|twice")


def read_steps(solution: str) -> list[Step]:
    """Every annotation and prose equation with its verdict, in the order in which they start."""
    prose = Prose(solution)
    text = plain_math(prose.text)
    steps = [_judge_annotation(equation) for equation in find_annotations(solution)]
    values = []
    for start, end, shown, decision in _decisions(text):
        steps.append(Step(Kind.PROSE, *prose.span(start, end), shown, *decision))
        if decision.exact is not None:
            values.append((end, decision.exact))
    if "ound" in text:
        for start, end, exact, printed in stated_roundings(text, values):
            shown = f"{exact} ≈ {printed}"
            steps.append(
                Step(
                    Kind.PROSE, *prose.span(start, end), shown, Verdict.ROUNDED, exact, None, [exact], printed
                )
            )
    return sorted(steps, key=attrgetter("start"))


def _decisions(text: str) -> Iterator[tuple[int, int, str, Decision]]:
    scanner, algebra = Scanner(text), Algebra(text)
    for line in _LINE.finditer(text):
        words = line[0]
        if not ("=" in words or "≈" in words or (_SPOKEN.search(words) and _OPERATION.search(words))):
            continue
        for right in scanner.equations(*line.span()):
            left = right.left
            assert left
            if left.unknowns or right.unknowns:
                decision = algebra.decide(left, right)
            elif left.operations or _converts(left, right):
                decision = decide(left, right, text)
                if decision.verdict is not Verdict.EXACT and not left.operations:
                    continue
                if decision is UNREAD and right.relation == "is":
                    continue
            else:
                continue
            if decision and (left.operands or right.operands):
                yield left.start, right.end, _shown(left, right, text), decision


def _converts(left: Side, right: Side) -> bool:
    """`48 quarts = 12 gallons` has no operator, and is arithmetic all the same."""
    if not (left.operands and right.operands and left.worded and right.worded):
        return False
    ours, theirs = left.operands[0].unit.measures, right.operands[0].unit.measures
    return len(ours) == len(theirs) == 1 and ours != theirs and ours[0].system == theirs[0].system


def _shown(left: Side, right: Side, text: str) -> str:
    return " ".join(text[left.start : right.end].split())


def _judge_annotation(equation: Equation) -> Step:
    step = judge_annotation(equation)
    if step.verdict is Verdict.WRONG and "/" not in equation.right and "%" not in equation.right:
        if is_rounding(step.exact, step.printed, equation.right.strip(" $-−")):
            return step._replace(verdict=Verdict.ROUNDED, witness=None)
    if step.verdict is Verdict.REFUSED or (step.verdict is Verdict.WRONG and "%" in step.text):
        text = plain_math(step.text)
        for right in Scanner(text).equations(0, len(text))[:1]:
            left = right.left
            if left and not (
                left.start or left.unknowns or left.worded or right.unknowns or text[right.end :].strip()
            ):
                if (decision := decide(left, right, text)) is not UNREAD:
                    return Step(*step[:4], *decision)
    return step
