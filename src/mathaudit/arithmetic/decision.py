"""What the full reader decides of an equation."""

from collections.abc import Sequence
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.arithmetic.expression import Token, evaluate, witness_of
from mathaudit.arithmetic.steps import Explanation, Verdict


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
