"""What the full reader decides of an equation."""

from collections.abc import Sequence
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.arithmetic.expression import Token, evaluate, witness_of
from mathaudit.arithmetic.steps import Verdict


class Decision(NamedTuple):
    """The fields of a step that follow its text. It has `tokens` only if they are the printed numbers."""

    verdict: Verdict
    exact: mpq | None = None
    witness: str | None = None
    tokens: Sequence[Token] = ()
    printed: mpq | None = None


UNREAD = Decision(Verdict.UNREAD)


def exact(value: mpq, tokens: Sequence[Token] = ()) -> Decision:
    return Decision(Verdict.EXACT, value, None, tokens, value)


def wrong(left: Sequence[Token], right: Sequence[Token], *, as_printed: bool = False) -> Decision:
    witness = witness_of(left, right)
    return Decision(Verdict.WRONG, evaluate(left), witness, left if as_printed else (), evaluate(right))
