"""The ways in which a side is commonly meant. A step that holds under one of them is right."""

from collections.abc import Iterator
from contextlib import suppress

from gmpy2 import mpq

from mathaudit.arithmetic.expression import Token, evaluate
from mathaudit.arithmetic.numbers import Unreadable
from mathaudit.arithmetic.sides import Side

_MAX_RESTARTS = 8
_HUNDRED = mpq(100)


def results_of(right: Side) -> list[mpq]:
    """The right side's value, and its first number, since in `10 + 5 = 15 + 3` the sum runs on."""
    first, results = right.operands[0], []
    if first.index == 0 and (first.digits or not right.broken):
        results.append(first.value)
    if len(right.tokens) > 1:
        with suppress(Unreadable):
            results += [] if right.broken else [evaluate(with_fractions(right))]
        with suppress(Unreadable):
            results += [evaluate(right.tokens[:3])] if right.tokens[1] in {"/"} else []
    return results


def readings_of(left: Side, right: Side) -> Iterator[tuple[list[Token], mpq]]:
    """Tokens and their value: the left side as it stands first."""
    for tokens in _spellings(left, right):
        try:
            yield tokens, evaluate(tokens)
        except Unreadable:
            continue


def with_fractions(side: Side) -> list[Token]:
    """`25 / 1/3` divides by a third."""
    tokens = side.tokens
    for slash in reversed(side.divided_fractions):
        if slash - 2 not in side.divided_fractions:
            tokens = [*tokens[: slash - 1], "(", *tokens[slash - 1 : slash + 2], ")", *tokens[slash + 2 :]]
    return tokens


def _spellings(left: Side, right: Side) -> Iterator[list[Token]]:
    if not left.broken:
        yield (tokens := with_fractions(left))
        if left.divided_fractions:
            yield left.tokens
        yield from _with_percents(tokens, left, right)
    for restart in left.restarts[: 1 if left.broken else _MAX_RESTARTS]:
        if len(left.tokens) - restart > 2:
            yield left.tokens[restart:]


def _with_percents(tokens: list[Token], left: Side, right: Side) -> Iterator[list[Token]]:
    """With the sign as a mere unit, and with `80 + 25%` as a calculator has it."""
    shares = [operand for operand in left.operands if operand.percent]
    gives_share = right.operands[0].percent
    if gives_share:
        yield ["(", *tokens, ")", "/", _HUNDRED]
    if not shares:
        return
    bare = list(left.tokens)
    for share in shares:
        bare[share.index] = share.value * 100
    if gives_share:
        yield ["(", *bare, ")", "/", _HUNDRED]
    elif (
        "*" not in set(bare) or shares[-1].value == 1 or "/" in set(bare) or len(shares) == len(left.operands)
    ):
        yield bare
        yield ["(", *tokens, ")", "*", _HUNDRED]
    if shares[-1].index == len(tokens) - 1 > 1 and tokens[-2] in {"+", "-"}:
        yield ["(", *tokens[:-2], ")", "*", "(", mpq(1), *tokens[-2:], ")"]
