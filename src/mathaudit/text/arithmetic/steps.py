"""Steps, their verdicts, and the explanation of a wrong one."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token, evaluate, witness_of
from mathaudit.text.number_style import CURRENCIES, Style, style_in
from mathaudit.text.numbers import written

MAX_SOLUTION = 1_000_000  # characters

_AROUND = 100  # characters on each side of a step, which may name its currency
_RATIONAL = re.compile(r"\((-?[0-9]+(?:/[0-9]+)?)\)")


class Kind(StrEnum):
    """Where a step is printed: in a calculator annotation, or in the text."""

    ANNOTATION = "annotation"
    PROSE = "prose"


class Verdict(StrEnum):
    """What a reader decided of a step. docs/reading.md defines each."""

    EXACT = "EXACT"
    ROUNDED = "ROUNDED"
    WRONG = "WRONG"
    REFUSED = "REFUSED"
    UNREAD = "UNREAD"


class Reason(StrEnum):
    """Why a step is unread or refused. docs/reading.md describes each."""

    # It could not be worked out.
    LINE_TOO_LONG = auto()
    UNKNOWN_NOTATION = auto()
    NOT_COMPUTABLE = auto()
    UNPROVEN = auto()
    # Its sides differ, but the text may be right.
    AMBIGUOUS_NOTATION = auto()
    LONGER_SENTENCE = auto()
    DENIED = auto()
    MODULUS_OR_BASE = auto()
    LAST_DIGITS = auto()
    DEFINED_OPERATOR = auto()
    WORDS_CHANGE_VALUE = auto()
    NUMBER_IN_NAME = auto()
    SEPARATORS = auto()
    DIFFERENT_QUANTITIES = auto()
    UNSTATED_UNIT = auto()
    ROUNDED_OPERAND = auto()
    RUNNING_CHAIN = auto()
    LONG_DIVISION = auto()
    LOST_MARKUP = auto()
    CLOCK_TIME = auto()
    OTHER_LEFT_SIDE = auto()
    OTHER_RIGHT_SIDE = auto()
    ESTIMATE = auto()
    REMAINDER = auto()
    MIXED_UNITS = auto()
    # It has unknowns, and need not follow from another equation.
    NEW_EQUATION = auto()
    SEVERAL_UNKNOWNS = auto()
    CONDITION = auto()


# Looking up a member of an enum is slow enough to show in the readers' inner loops.
ANNOTATION, PROSE = Kind.ANNOTATION, Kind.PROSE
EXACT, ROUNDED, WRONG = Verdict.EXACT, Verdict.ROUNDED, Verdict.WRONG


class Equation(NamedTuple):
    """Two printed sides, which stand at `solution[start:end]`."""

    kind: Kind
    start: int
    end: int
    left: str
    right: str


class Explanation(NamedTuple):
    """A wrong step as people are shown it: the equation without its words, the right result and the fault."""

    equation: str
    expected: str
    fault: str


class Step(NamedTuple):
    """An equation with its verdict.

    `exact` is the value of the left side, if that is rational. A wrong step has a `witness`: both sides
    as they were understood, in bare arithmetic, for another program to check. `tokens` are the left side
    as it was read, and `printed` is the value of the right. A wrong step has an `explanation` where
    its witness would puzzle people, as in algebra. An unread or refused step has a `reason`.
    """

    kind: Kind
    start: int
    end: int
    text: str
    verdict: Verdict
    exact: mpq | None = None
    witness: str | None = None
    tokens: Sequence[Token] = ()
    printed: mpq | None = None
    explanation: Explanation | None = None
    reason: Reason | None = None


class Decision(NamedTuple):
    """A Step without its place and text. It has `tokens` only if they are the printed numbers."""

    verdict: Verdict
    exact: mpq | None = None
    witness: str | None = None
    tokens: Sequence[Token] = ()
    printed: mpq | None = None
    explanation: Explanation | None = None
    reason: Reason | None = None


def unread(reason: Reason) -> Decision:
    return Decision(Verdict.UNREAD, reason=reason)


def exact(value: mpq, tokens: Sequence[Token] = ()) -> Decision:
    return Decision(Verdict.EXACT, value, None, tokens, value)


def wrong(left: Sequence[Token], right: Sequence[Token], explanation: Explanation | None = None) -> Decision:
    """A wrong step. It needs an explanation unless the sides are the printed numbers."""
    witness, tokens = witness_of(left, right), () if explanation else left
    return Decision(Verdict.WRONG, evaluate(left), witness, tokens, evaluate(right), explanation)


def style_of(step: Step, solution: str) -> Style:
    """How a step of the solution writes its result."""
    before, after = (
        solution[max(step.start - _AROUND, 0) : step.start],
        solution[step.end : step.end + _AROUND],
    )
    if step.kind is PROSE:  # A sign that touches it is its first operand's, or a formula's edge.
        before, after = before.rstrip(CURRENCIES), after.lstrip(CURRENCIES)
    return style_in(step.text, step.printed, before, after)


def style_of_result(value: mpq | None, steps: Sequence[Step], solution: str) -> Style:
    """The style of the last step that gives a value, such as the key's answer."""
    giving = (step for step in reversed(steps) if value is not None and value in {step.exact, step.printed})
    return next((style_of(step, solution) for step in giving), Style())


def explanation_of(step: Step, solution: str) -> Explanation:
    """The explanation of a wrong step: its own, or else one made from its witness."""
    if step.explanation:
        return step.explanation
    bare = _RATIONAL.sub(lambda found: spelled(mpq(found[1])), step.witness or "")
    left, _, right = _tidied(bare.replace("**", "^")).partition(" != ")
    style = style_of(step, solution)
    if step.printed is not None and right == spelled(step.printed):
        right = style.bare(step.printed)
    fault = f"the exact value is {style.shown(step.exact)}"
    return Explanation(f"{left} = {right}", style.bare(step.exact), fault)


def wrong_value(equation: str, expected: str) -> Explanation:
    return Explanation(equation, expected, f"the exact value is {expected}")


def equation_of(left: Sequence[Token], right: Sequence[Token]) -> str:
    return _tidied(" ".join(map(spelled, (*left, "=", *right))))


def spelled(token: Token) -> str:
    """A token as people write it, with a fraction or a negative number in brackets."""
    if isinstance(token, str):
        return token
    text = written(token)
    return f"({text})" if "/" in text or token < 0 else text


def _tidied(equation: str) -> str:
    return equation.replace("( ", "(").replace(" )", ")").replace("(0 + ", "(")
