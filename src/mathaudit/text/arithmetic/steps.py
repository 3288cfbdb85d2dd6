"""What a reader finds in a solution, and what it decides."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token, evaluate, witness_of
from mathaudit.text.numbers import last_place

MAX_SOLUTION = 1_000_000  # characters


class Kind(StrEnum):
    ANNOTATION = "annotation"
    PROSE = "prose"


class Verdict(StrEnum):
    EXACT = "EXACT"
    ROUNDED = "ROUNDED"
    WRONG = "WRONG"
    REFUSED = "REFUSED"
    UNREAD = "UNREAD"


# Looking up a member of an enum is slow enough to show in the readers' inner loops.
ANNOTATION, PROSE, EXACT = Kind.ANNOTATION, Kind.PROSE, Verdict.EXACT


class Equation(NamedTuple):
    """Two printed sides, which stand at `solution[start:end]`."""

    kind: Kind
    start: int
    end: int
    left: str
    right: str


class Explanation(NamedTuple):
    """A wrong step for people: its equation without the words, what it should give, and what is amiss."""

    equation: str
    expected: str
    fault: str


class Step(NamedTuple):
    """An equation with its verdict.

    `exact` is the value of the left side, where it was read. A wrong step has a `witness`: both sides
    as they were understood, in bare arithmetic, for another program to check. `tokens` are the left side
    as it was read, and `printed` is the value of the right. A wrong step has an `explanation` where
    its witness would puzzle people, as in algebra.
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


def compare(left: mpq, right: mpq, printed_right: str) -> Verdict:
    if left == right:
        return Verdict.EXACT
    unit = last_place(printed_right)
    return Verdict.ROUNDED if unit and 2 * abs(left - right) <= unit else Verdict.WRONG


class Decision(NamedTuple):
    """The fields of a step that follow its text. It has `tokens` only if they are the printed numbers."""

    verdict: Verdict
    exact: mpq | None = None
    witness: str | None = None
    tokens: Sequence[Token] = ()
    printed: mpq | None = None
    explanation: Explanation | None = None


UNREAD = Decision(Verdict.UNREAD)


def exact(value: mpq, tokens: Sequence[Token] = ()) -> Decision:
    return Decision(Verdict.EXACT, value, None, tokens, value)


def wrong(left: Sequence[Token], right: Sequence[Token], explanation: Explanation | None = None) -> Decision:
    """Sides that are not the printed numbers need an explanation."""
    witness, tokens = witness_of(left, right), () if explanation else left
    return Decision(Verdict.WRONG, evaluate(left), witness, tokens, evaluate(right), explanation)
