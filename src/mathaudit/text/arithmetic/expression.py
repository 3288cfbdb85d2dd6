"""The expression grammar that every reader shares: values, `+ - * / // ^ √ !`, signs and brackets."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from gmpy2 import fac, is_square, isqrt, mpq

from mathaudit.text.numbers import Unreadable, value_of

MAX_TOKENS = 1000
MAX_DEPTH = 50
MAX_BITS = 10_000
MAX_FACTORIAL = 100

Token: TypeAlias = mpq | str

# Fewer tokens than this cannot pass MAX_BITS, unless they hold a power.
_SHORT = 12

# Sets, because comparing a rational with text is a hundred times slower than hashing it.
_ADDING = {"+", "-"}
_MULTIPLYING = {"*", "/", "//"}
_AFTER_VALUE = {"^", "!"}
_FACTORIAL = re.compile(r"([0-9]+) !(?!=)")

# Most steps are a few plain numbers and operators, which `bare_equation` works out without the grammar.
AMOUNT = r"\$?+(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}+|[0-9]{1,18}+)(?:\.[0-9]{1,18}+)?+"
SUM = rf"{AMOUNT}(?:(?: ?+[-+*/–] ?+| x ){AMOUNT}){{1,20}}+"

_EQUATION = re.compile(rf"{SUM}={AMOUNT}").fullmatch
_DIGITS = r"\$?+([0-9]{1,18}+(?:\.[0-9]{1,18}+)?+)"
_TWO_OPERANDS = re.compile(rf"{_DIGITS} ?+([-+*/–]|(?<= )x(?= )) ?+{_DIGITS}={_DIGITS}").fullmatch
_SPLIT = re.compile(r" ?([-+*/=–x]) ?").split
_SIGNS = {"x": "*", "–": "-"}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def evaluate(tokens: Sequence[Token]) -> mpq:
    """The exact value of an expression. Raises Unreadable unless all of it parses."""
    if len(tokens) == 1 and type(tokens[0]) is not str:
        return tokens[0]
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
    """`left != right` in integers, operators and brackets alone, for `Step.witness`."""
    witness = " ".join(map(_spelled, (*left, "!=", *right)))
    return _FACTORIAL.sub(_as_product, witness) if witness.count("!") > 1 else witness


def _as_product(factorial: re.Match[str]) -> str:
    return f"( {' * '.join(map(str, range(int(factorial[1]) or 1, 0, -1)))} )"


def _spelled(token: Token) -> str:
    if isinstance(token, str):
        return "**" if token == "^" else token
    text = str(token)
    return text if text.isdigit() else f"({text})"


def under_fraction_bars(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each reading of a slash as a bar that spans more than its neighbours: `50 / 12 + 13` for 2."""
    for slash, token in enumerate(tokens):
        if token in {"/"}:
            over, under = tokens[:slash], tokens[slash + 1 :]
            yield ["(", *over, ")", "/", *under]
            for end in range(3, len(under) + 1):
                for top in (over, ["(", *over, ")"]):
                    yield [*top, "/", "(", *under[:end], ")", *under[end:]]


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
    if stack[-1] in _AFTER_VALUE:
        if stack.pop() == "!":
            return _factorial(value)
        return _power(value, _factor(stack, depth + 1))
    return value


def _factorial(value: mpq) -> mpq:
    if not isinstance(value, mpq) or value.denominator != 1 or not 0 <= value <= MAX_FACTORIAL:
        raise Unreadable(f"a factorial is not of a whole number up to {MAX_FACTORIAL}")
    return mpq(fac(value.numerator))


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
    """Refuse a number of more than MAX_BITS. Polynomials are limited in `algebra`."""
    if isinstance(value, mpq):
        bits = max(value.numerator.bit_length(), value.denominator.bit_length())
        if bits * exponent > MAX_BITS:
            raise Unreadable(f"a value has more than {MAX_BITS} bits")


def bare_sum(left: str, right: str) -> tuple[list[Token], mpq, mpq] | None:
    """The left side's tokens and both values, if the sides are plain arithmetic. None is no verdict."""
    equation = f"{left}={right}"
    if (two := _TWO_OPERANDS(equation)) and (second := value_of(two[3])):
        first, sign = value_of(two[1]), _SIGNS.get(two[2], two[2])
        return [first, sign, second], _OPERATIONS[sign](first, second), value_of(two[4])
    return bare_equation(equation) if _EQUATION(equation) else None


def bare_equation(equation: str) -> tuple[list[Token], mpq, mpq] | None:
    """The same for text known to be a SUM, `=` and an AMOUNT."""
    tokens = _SPLIT(equation.replace("$", ""))
    printed = value_of(tokens[-1])
    try:
        if len(tokens) == 5:
            first, sign, second = tokens = [
                value_of(tokens[0]),
                _SIGNS.get(tokens[1], tokens[1]),
                value_of(tokens[2]),
            ]
            value = _OPERATIONS[sign](first, second)
        elif equation.count("/") > 1:  # `25 / 1/3` is not read from left to right.
            return None
        else:
            del tokens[-2:]
            tokens[::2] = map(value_of, tokens[::2])
            tokens[1::2] = [_SIGNS.get(sign, sign) for sign in tokens[1::2]]
            value = evaluate(tokens)
    except (ZeroDivisionError, ValueError):
        return None
    return tokens, value, printed
