"""The shapes of formulas: short runs of numbers, signs and variables, whatever the variables are called."""

from collections.abc import Iterator, Sequence

from mathaudit.overlap.tokens import STOP_WORDS, Token

SHAPE_LENGTH = 4
VARIABLE = "x"


def symbol_of(token: Token) -> str | None:
    """None for a word. Two letters are taken for a product of variables."""
    if not token.text.isalpha():
        return token.text
    is_variable = len(token.text) == 1 or (len(token.text) == 2 and token.text not in STOP_WORDS)
    return VARIABLE if is_variable else None


def shapes_of(tokens: Sequence[Token]) -> Iterator[tuple[str, ...]]:
    run: list[str] = []
    for symbol in map(symbol_of, tokens):
        run = [*run[1 - SHAPE_LENGTH :], symbol] if symbol else []
        if len(run) == SHAPE_LENGTH:
            yield tuple(run)
