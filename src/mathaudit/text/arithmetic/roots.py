"""The solutions of an equation in one unknown, by SymPy's polynomials."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.numbers import Unreadable

MAX_DEGREE = 4
_MAX_POWERS = 3


def substituted(tokens: Sequence[Token], values: Mapping[str, Any]) -> list[Token]:
    return [values.get(token, token) if isinstance(token, str) else token for token in tokens]


def roots_of(left: Sequence[Token], right: Sequence[Token], name: str) -> list[mpq] | None:
    """Every solution if all are rational, or else none of them. None if the equation always holds."""
    tokens = ["(", *left, ")", "-", "(", *right, ")"]
    exponents = [tokens[index + 1 : index + 5] for index, token in enumerate(tokens) if token in {"^"}]
    if {"√", "//"} & set(tokens) or len(exponents) > _MAX_POWERS or not all(map(_is_small, exponents)):
        raise Unreadable("not a rational function of low degree")
    polynomial = _numerator(tokens, name)
    if not polynomial:
        return None
    if polynomial.degree() > MAX_DEGREE:
        raise Unreadable("the degree is too high")
    factors = [polynomial] if polynomial.degree() == 1 else [f for f, _ in polynomial.factor_list()[1]]
    if any(factor.degree() != 1 for factor in factors):
        return []
    return sorted((mpq(str(-factor.coeff(1) / factor.LC)) for factor in factors), reverse=True)


def _numerator(tokens: list[Token], name: str) -> Any:
    functions = _rational_functions()
    divisors = [token for sign, token in pairwise(tokens) if sign in {"/"}]
    # Polynomials are several times quicker than fractions, and enough unless an unknown may be a divisor.
    if not any(isinstance(divisor, str) for divisor in divisors):
        return functions.ring(evaluate(substituted(tokens, {name: functions.ring.gens[0]})))
    return functions(evaluate(substituted(tokens, {name: functions.gens[0]}))).numer


@cache
def _rational_functions() -> Any:
    from sympy import QQ  # Most solutions have no algebra, and SymPy is slow to import.
    from sympy.polys.fields import field

    return field("x", QQ)[0]


def _is_small(following: list[Token]) -> bool:
    """Whether an exponent is a small number, bare or in brackets, and not the foot of a tower."""
    is_bracketed = following[0] in {"("} and len(following) > 2 and following[2] in {")"}
    exponent = following[is_bracketed]
    is_tower = "^" in set(following[1 + 2 * is_bracketed :][:1])
    return not isinstance(exponent, str) and exponent <= MAX_DEGREE and not is_tower
