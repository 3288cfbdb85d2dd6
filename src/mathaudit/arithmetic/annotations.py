"""Calculator annotations, `<<left=right>>`, and the prose around them."""

import re
from bisect import bisect_left, bisect_right

from mathaudit.arithmetic.bare import true_sum
from mathaudit.arithmetic.expression import Token, evaluate, witness_of
from mathaudit.arithmetic.numbers import DECIMAL, Unreadable, literal_value, value_of
from mathaudit.arithmetic.steps import ANNOTATION, EXACT, Equation, Step, Verdict, compare

_ANNOTATION = re.compile(r"<<([^<>\n]*)>>")
_NO_DRESS = re.compile(r"[-+*/0-9.]*+").fullmatch
_TOKEN = re.compile(rf"({DECIMAL})(%?)|(\S)")


def find_annotations(solution: str) -> list[Equation]:
    equations = []
    for match in _ANNOTATION.finditer(solution):
        left, _, right = match[1].partition("=")
        equations.append(Equation(ANNOTATION, *match.span(), left, right))
    return equations


def judge_annotation(equation: Equation) -> Step:
    kind, start, end, left, right = equation
    text = f"{left}={right}"
    if _NO_DRESS(left) and (bare := true_sum(left, right)):
        return Step(kind, start, end, text, EXACT, bare[1], None, bare[0], bare[1])
    try:
        tokens = _tokens(left)
        exact, printed = evaluate(tokens), literal_value(right)
    except Unreadable:
        return Step(kind, start, end, text, Verdict.REFUSED)
    verdict = compare(exact, printed, right)
    witness = witness_of(tokens, [printed]) if verdict is Verdict.WRONG else None
    return Step(kind, start, end, text, verdict, exact, witness, tokens, printed)


def _tokens(left: str) -> list[Token]:
    if "^" in left or "√" in left:
        raise Unreadable("the published grammar has no powers")
    return [
        sign or (value_of(number) / 100 if percent else value_of(number))
        for number, percent, sign in _TOKEN.findall(left)
    ]


class Prose:
    """A solution with its annotations taken out, which can give offsets in the original."""

    def __init__(self, solution: str) -> None:
        pieces = _ANNOTATION.split(solution)
        self.text = "".join(pieces[::2])
        self._cuts: list[int] = []
        self._removed = [0]
        position = 0
        for kept, annotation in zip(pieces[::2], pieces[1::2], strict=False):
            position += len(kept)
            self._cuts.append(position)
            self._removed.append(self._removed[-1] + len(annotation) + len("<<>>"))

    def span(self, start: int, end: int) -> tuple[int, int]:
        return (
            start + self._removed[bisect_right(self._cuts, start)],
            end + self._removed[bisect_left(self._cuts, end)],
        )
