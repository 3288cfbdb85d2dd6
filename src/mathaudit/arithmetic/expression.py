"""The expression grammar that every reader shares: values, `+ - * / // ^ √`, signs and brackets."""

from collections.abc import Sequence
from typing import TypeAlias

from gmpy2 import is_square, isqrt, mpq

from mathaudit.arithmetic.numbers import Unreadable

MAX_TOKENS = 1000
MAX_DEPTH = 50
MAX_BITS = 10_000

Token: TypeAlias = mpq | str

# Fewer tokens than this cannot pass MAX_BITS, unless they hold a power.
_SHORT = 12

# Sets, because comparing a rational with text is a hundred times slower than hashing it.
_ADDING = {"+", "-"}
_MULTIPLYING = {"*", "/", "//"}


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
    if len(tokens) > _SHORT or (len(tokens) > 3 and "^" in set(tokens)):
        _check_size(value)
    return value


def witness_of(left: Sequence[Token], right: Sequence[Token]) -> str:
    """Spell out that two expressions differ, in integers, operators and brackets alone."""
    return " ".join(map(_spelled, (*left, "!=", *right)))


def _spelled(token: Token) -> str:
    if isinstance(token, str):
        return "**" if token == "^" else token
    return str(token) if token >= 0 and token.denominator == 1 else f"({token})"


def _sum(stack: list[Token], depth: int) -> mpq:
    value = _product(stack, depth)
    while (operator := stack[-1]) in _ADDING:
        stack.pop()
        term = _product(stack, depth)
        value = value + term if operator == "+" else value - term
    return value


def _product(stack: list[Token], depth: int) -> mpq:
    value = _factor(stack, depth)
    while (operator := stack[-1]) in _MULTIPLYING:
        stack.pop()
        factor = _factor(stack, depth)
        value = (
            value * factor if operator == "*" else value / factor if operator == "/" else mpq(value // factor)
        )
    return value


def _factor(stack: list[Token], depth: int) -> mpq:
    token = stack.pop()
    if depth > MAX_DEPTH:
        raise Unreadable(f"an expression is nested more than {MAX_DEPTH} deep")
    if not isinstance(token, str):
        value = token
    elif token == "(":
        value = _sum(stack, depth + 1)
        if stack.pop() != ")":
            raise Unreadable("a bracket is not closed")
    elif token == "-":
        return -_factor(stack, depth + 1)
    elif token == "+":
        return _factor(stack, depth + 1)
    elif token == "√":
        return _root(_factor(stack, depth + 1))
    else:
        raise Unreadable("a number is missing")
    if stack[-1] == "^":
        stack.pop()
        return _power(value, _factor(stack, depth + 1))
    return value


def _power(base: mpq, exponent: mpq) -> mpq:
    if exponent.denominator != 1 or not (base or exponent):
        raise Unreadable("a power has no rational value")
    _check_size(base, abs(exponent))
    return base ** int(exponent)


def _root(square: mpq) -> mpq:
    if not (is_square(square.numerator) and is_square(square.denominator)):
        raise Unreadable("a root is not rational")
    return mpq(isqrt(square.numerator), isqrt(square.denominator))


def _check_size(value: mpq, exponent: mpq | int = 1) -> None:
    """Only numbers have a size here: the algebra bounds its own polynomials."""
    if isinstance(value, mpq):
        bits = max(value.numerator.bit_length(), value.denominator.bit_length())
        if bits * exponent > MAX_BITS:
            raise Unreadable(f"a value has more than {MAX_BITS} bits")
