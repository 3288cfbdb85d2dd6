"""The expression grammar that every reader shares: values, `+ - * /`, signs and brackets."""

from collections.abc import Sequence
from typing import TypeAlias

from gmpy2 import mpq

from mathaudit.arithmetic.numbers import Unreadable

MAX_TOKENS = 1000
MAX_DEPTH = 50

Token: TypeAlias = mpq | str


def evaluate(tokens: Sequence[Token]) -> mpq:
    """The exact value of an expression. Raises Unreadable unless all of it parses."""
    if len(tokens) > MAX_TOKENS:
        raise Unreadable(f"an expression has more than {MAX_TOKENS} parts")
    stack = ["", *reversed(tokens)]
    try:
        value = _sum(stack, 0)
    except ZeroDivisionError:
        raise Unreadable("division by zero") from None
    if len(stack) != 1:
        raise Unreadable("text follows the expression")
    return value


def witness_of(left: Sequence[Token], right: Sequence[Token]) -> str:
    """Spell out that two expressions differ, in integers, operators and brackets alone."""
    return " ".join(
        str(token) if isinstance(token, str) or (token >= 0 and token.denominator == 1) else f"({token})"
        for token in (*left, "!=", *right)
    )


def _sum(stack: list[Token], depth: int) -> mpq:
    value = _product(stack, depth)
    while (operator := stack[-1]) == "+" or operator == "-":
        stack.pop()
        term = _product(stack, depth)
        value = value + term if operator == "+" else value - term
    return value


def _product(stack: list[Token], depth: int) -> mpq:
    value = _factor(stack, depth)
    while (operator := stack[-1]) == "*" or operator == "/":
        stack.pop()
        factor = _factor(stack, depth)
        value = value * factor if operator == "*" else value / factor
    return value


def _factor(stack: list[Token], depth: int) -> mpq:
    token = stack.pop()
    if not isinstance(token, str):
        value = token
    elif depth >= MAX_DEPTH:
        raise Unreadable(f"an expression is nested more than {MAX_DEPTH} deep")
    elif token == "(":
        value = _sum(stack, depth + 1)
        if stack.pop() != ")":
            raise Unreadable("a bracket is not closed")
    elif token == "-":
        return -_factor(stack, depth + 1)
    elif token == "+":
        return _factor(stack, depth + 1)
    else:
        raise Unreadable("a number is missing")
    return value
