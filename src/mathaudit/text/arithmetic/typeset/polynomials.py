"""Trees as polynomials and their quotients, within limits of size."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from gmpy2 import mpq

from mathaudit.text.arithmetic.typeset.terms import Relation
from mathaudit.text.arithmetic.typeset.trees import Node, Tree, node, substituted, unknowns_of
from mathaudit.text.arithmetic.typeset.values import value_of_tree, whole_value
from mathaudit.text.numbers import Unreadable

MAX_UNKNOWNS = 6
MAX_DEGREE = 12
MAX_PRODUCT = 2000
"""Pairs of terms in one multiplication."""
MAX_COEFFICIENT = 2**256


def quotient_of(tree: Tree, names: Sequence[str]) -> tuple[Any, Any]:
    """The numerator and the denominator, not reduced. Raises Unreadable unless both are polynomials."""
    if len(names) > MAX_UNKNOWNS:
        raise Unreadable("too many unknowns")
    ring = _ring(len(names))
    if isinstance(tree, str):
        return ring.gens[names.index(tree)], ring.one
    if not unknowns_of(tree):
        value = value_of_tree(tree)
        if not isinstance(value, mpq):
            raise Unreadable("a coefficient is not rational")
        return _checked(ring(ring.domain(int(value.numerator), int(value.denominator)))), ring.one
    match tree:
        case Node("neg", (operand,)):
            over, under = quotient_of(operand, names)
            return -over, under
        case Node("pow", (base, exponent)) if abs(count := whole_value(exponent)) <= MAX_DEGREE:
            factor = quotient_of(base, names)
            return _product([factor if count > 0 else factor[::-1]] * abs(count), ring)
        case Node("mul", factors):
            return _product([quotient_of(factor, names) for factor in factors], ring)
        case Node("div", (dividend, divisor)):
            return _product([quotient_of(dividend, names), quotient_of(divisor, names)[::-1]], ring)
        case Node("add", terms):
            over, under = ring.zero, ring.one
            for top, bottom in (quotient_of(term, names) for term in terms):
                if bottom == under:
                    over += top
                else:
                    over, under = _times(over, bottom) + _times(top, under), _times(under, bottom)
            return over, under
    raise Unreadable("not a rational function")


def difference_of(relation: Relation, names: Sequence[str], values: Mapping[str, mpq] | None = None) -> Any:
    """The numerator of the left side less the right, with any `values` put in."""
    if not (relation.left.is_read and relation.right.is_read):
        raise Unreadable("a side was not read")
    difference = node("add", relation.left.tree, node("neg", relation.right.tree))
    return quotient_of(substituted(difference, values) if values else difference, names)[0]


def degree_of(polynomial: Any) -> int:
    return max(map(sum, polynomial), default=0)


def rational_roots(polynomial: Any) -> list[mpq]:
    """Of a polynomial in one unknown."""
    factors = [polynomial] if degree_of(polynomial) < 2 else [f for f, _ in polynomial.factor_list()[1]]
    return [mpq(str(-factor.coeff(1) / factor.LC)) for factor in factors if degree_of(factor) == 1]


def _product(factors: list[tuple[Any, Any]], ring: Any) -> tuple[Any, Any]:
    over = under = ring.one
    for top, bottom in factors:
        over, under = _times(over, top), _times(under, bottom)
    if not under:
        raise Unreadable("division by zero")
    return over, under


def _times(left: Any, right: Any) -> Any:
    if len(left) * len(right) > MAX_PRODUCT or degree_of(left) + degree_of(right) > MAX_DEGREE:
        raise Unreadable("a polynomial is too large")
    return _checked(left * right)


def _checked(polynomial: Any) -> Any:
    if any(max(abs(c.numerator), c.denominator) > MAX_COEFFICIENT for c in polynomial.values()):
        raise Unreadable("a coefficient is too large")
    return polynomial


@cache
def _ring(unknowns: int) -> Any:
    from sympy import QQ  # Most solutions have no algebra, and SymPy is slow to import.
    from sympy.polys.rings import ring

    return ring([f"x{index}" for index in range(unknowns)], QQ)[0]
