"""A short cut for the commonest step: bare numbers and signs, and a result that is right."""

import operator
import re

from gmpy2 import mpq

from mathaudit.arithmetic.expression import Token, evaluate

AMOUNT = r"\$?+(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}+|[0-9]{1,18}+)(?:\.[0-9]{1,18}+)?+"
SUM = rf"{AMOUNT}(?:(?: ?+[-+*/–] ?+| x ){AMOUNT}){{1,20}}+"

_EQUATION = re.compile(rf"{SUM}={AMOUNT}").fullmatch
_SPLIT = re.compile(r" ?([-+*/=–x]) ?").split
_SIGNS = {"x": "*", "–": "-"}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def true_sum(left: str, right: str) -> tuple[list[Token], mpq] | None:
    """The left side's tokens and value, if the sides are bare and equal. None decides nothing."""
    equation = f"{left}={right}"
    return true_equation(equation) if _EQUATION(equation) else None


def true_equation(equation: str) -> tuple[list[Token], mpq] | None:
    """The same for text known to be a SUM, `=` and an AMOUNT."""
    if "$" in equation or "," in equation:
        equation = equation.replace("$", "").replace(",", "")
    tokens = _SPLIT(equation)
    printed = mpq(tokens[-1])
    try:
        if len(tokens) == 5:
            first, sign, second = tokens = [mpq(tokens[0]), _SIGNS.get(tokens[1], tokens[1]), mpq(tokens[2])]
            value = _OPERATIONS[sign](first, second)
        elif equation.count("/") > 1:  # `25 / 1/3` is not read from left to right.
            return None
        else:
            del tokens[-2:]
            tokens[::2] = map(mpq, tokens[::2])
            tokens[1::2] = [_SIGNS.get(sign, sign) for sign in tokens[1::2]]
            value = evaluate(tokens)
    except (ZeroDivisionError, ValueError):
        return None
    return (tokens, value) if value == printed else None
