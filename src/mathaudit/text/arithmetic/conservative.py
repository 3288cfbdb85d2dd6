"""The conservative reader: calculator annotations, and equations written wholly in digits and signs."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import attrgetter

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token, bare_sum, evaluate, witness_of
from mathaudit.text.arithmetic.steps import ANNOTATION, EXACT, PROSE, WRONG, Equation, Reason, Step, Verdict
from mathaudit.text.numbers import DECIMAL, NUMBER, Unreadable, last_place, literal_value, value_of

_ANNOTATION = re.compile(r"<<([^<>\n]*)>>")
_is_bare = re.compile(r"[-+*/0-9.]*+").fullmatch
_ANNOTATION_TOKEN = re.compile(rf"({DECIMAL})(%?)|(\S)")

_SIDE = r"(?:[0-9 \t.,$%()+\-–−*/x×÷]++|(?<=[0-9] )and(?= \(?[0-9]+/[0-9]))*+"
# A stretch with no `=` matches too: stepping over it whole keeps the search linear.
_CANDIDATE = re.compile(rf"(?=[0-9.,$%()+\-–−*/x×÷=]){_SIDE}((?:={_SIDE})*+)")
_has_digit = re.compile(r"[0-9]").search
_has_operation = re.compile(r"[+*/x×÷]|.[-–−]").search
_OPENS_WITH_OPERATOR = re.compile(r"[+*/x×÷]|[-–−]\s")
_MIXED = r"[0-9]+ and (?:\([0-9]+/[0-9]+\)|[0-9]+/[0-9]++(?!\)))"
_TOKEN = re.compile(rf"({_MIXED}|{NUMBER}/{NUMBER})|({NUMBER})(%?)|((?<=\s)x(?=\s))|(\S)")
_SIGNS = {"–": "-", "−": "-", "×": "*", "÷": "/"}
_CENTS = re.compile(r"\s*cents?\b")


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


def find_annotations(solution: str) -> list[Equation]:
    equations = []
    for match in _ANNOTATION.finditer(solution):
        left, _, right = match[1].partition("=")
        equations.append(Equation(ANNOTATION, *match.span(), left, right))
    return equations


def judge_annotation(equation: Equation) -> Step:
    kind, start, end, left, right = equation
    text = f"{left}={right}"
    try:
        if _is_bare(left) and (bare := bare_sum(left, right)):
            tokens, exact, printed = bare
        else:
            tokens = _annotation_tokens(left)
            exact, printed = evaluate(tokens), literal_value(right)
    except Unreadable:
        return Step(kind, start, end, text, Verdict.REFUSED, reason=Reason.NOT_COMPUTABLE)
    if exact == printed:
        return Step(kind, start, end, text, EXACT, exact, None, tokens, printed)
    verdict = _compare(exact, printed, right)
    witness = witness_of(tokens, [printed]) if verdict is WRONG else None
    return Step(kind, start, end, text, verdict, exact, witness, tokens, printed)


def _compare(left: mpq, right: mpq, printed_right: str) -> Verdict:
    """The verdict on sides that differ."""
    gap = abs(left - right)
    return Verdict.ROUNDED if gap < 1 and 2 * gap <= (last_place(printed_right) or 0) else WRONG


def _annotation_tokens(left: str) -> list[Token]:
    if "^" in left or "√" in left:
        raise Unreadable("the published grammar has no powers")
    return [
        sign or (value_of(number) / 100 if percent else value_of(number))
        for number, percent, sign in _ANNOTATION_TOKEN.findall(left)
    ]


def find_equations(solution: str) -> list[Equation]:
    """Every annotation and prose equation, in the order in which they start."""
    equations = find_annotations(solution)
    prose = Prose(solution)
    for candidate in _CANDIDATE.finditer(prose.text):
        if not candidate[1]:
            continue
        position = candidate.start()
        for left, right in pairwise(candidate[0].split("=")):
            start = position + len(left) - len(left.lstrip())
            position += len(left) + 1
            right = right.rstrip().removesuffix(".").rstrip()
            end = position + len(right)
            left = left.strip()
            if _has_operation(left) and _has_digit(left) and _has_digit(right):
                equations.append(Equation(PROSE, *prose.span(start, end), left, right.strip()))
    return sorted(equations, key=attrgetter("start"))


def judge(equation: Equation, solution: str) -> Step:
    if equation.kind == ANNOTATION:
        return judge_annotation(equation)
    kind, start, end, left, right = equation
    text = f"{left} = {right}"
    try:
        before, after = solution[start - 1 : start], solution[end : end + 1]
        if before.isalpha() or after.isalpha() or ":" in (before, after):
            raise Unreadable("a side touches a word")
        bare = bare_sum(left, right)
        if bare and bare[1] == bare[2]:
            return Step(kind, start, end, text, EXACT, bare[1], None, bare[0], bare[1])
        if bare and "/" not in left:  # `p/q` is one number, which a witness shows.
            tokens, exact, printed = bare
            theirs, first = [printed], printed
        else:
            tokens, theirs, first = _tokens(left), _tokens(right), _first_number(right)
            exact, printed = evaluate(tokens), evaluate(theirs)
    except Unreadable:
        return Step(kind, start, end, text, Verdict.UNREAD, reason=Reason.NOT_COMPUTABLE)
    allowed = (
        exact in {printed, first}
        or (("%" in left) != ("%" in right) and (exact == 100 * printed or printed == 100 * exact))
        or ("$" in left and printed == 100 * exact and _CENTS.match(solution, end))
    )
    verdict = EXACT if allowed else _compare(exact, printed, right)
    witness = witness_of(tokens, theirs) if verdict is WRONG else None
    return Step(kind, start, end, text, verdict, exact, witness, tokens, printed)


def _first_number(side: str) -> mpq | None:
    first = _TOKEN.match(side.replace("$", ""))
    return evaluate(_tokens(first[0])) if first and (first[1] or first[2]) else None


def _tokens(side: str) -> list[Token]:
    if _OPENS_WITH_OPERATOR.match(side):
        raise Unreadable("a side opens with an operator")
    tokens: list[Token] = []
    for fraction, number, percent, times, sign in _TOKEN.findall(side.replace("$", "")):
        if number:
            tokens.append(value_of(number) / 100 if percent else value_of(number))
        elif fraction:
            whole, _, part = fraction.rpartition(" and ")
            numerator, denominator = part.strip("()").split("/")
            tokens += ["(", value_of(whole or "0"), "+", value_of(numerator), "/", value_of(denominator), ")"]
        else:
            tokens.append("*" if times else _SIGNS.get(sign, sign))
    return tokens
