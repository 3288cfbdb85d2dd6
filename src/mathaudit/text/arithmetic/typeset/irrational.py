"""Values that rationals cannot hold. Intervals show that two differ, and SymPy that they are equal."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import sympy
from gmpy2 import mpq
from mpmath.ctx_iv import MPIntervalContext

from mathaudit.text.arithmetic.expression import MAX_BITS
from mathaudit.text.arithmetic.typeset.trees import Node, Tree, node, parts_of
from mathaudit.text.numbers import Unreadable

PRECISION = 256  # bits
MAX_TERMS = 400
"""Terms that a difference may have when it is multiplied out."""
_MAX_EXPONENT = 5000
_MAX_ANGLE = 10**6
_MAX_RADICAND = 128  # bits
_TRIAL_DIVISORS = 1000

# A context of our own, whose precision no other code or thread changes.
_IV = MPIntervalContext()
_IV.prec = PRECISION
_LARGEST = _IV.mpf(2) ** MAX_BITS


def bounds_of(value: Tree) -> tuple[mpq, mpq]:
    """Two rationals between which a real value lies."""
    scale = 2 ** (2 * PRECISION)
    scaled = _real(_interval(value)) * scale
    return mpq(int(scaled.a) - 1, scale), mpq(int(scaled.b) + 1, scale)


def are_equal(left: Tree, right: Tree) -> bool | None:
    """None if neither can be shown."""
    difference = node("add", left, node("neg", right))
    interval = _interval(difference)
    if 0 not in interval.real or 0 not in interval.imag:
        return False
    if _is_zero(difference):
        return True
    squares = node("add", node("pow", left, mpq(2)), node("neg", node("pow", right, mpq(2))))
    return True if 0 not in _interval(node("add", left, right)).real and _is_zero(squares) else None


def simplified(value: Tree) -> str | None:
    """A short exact form for people, if there is one."""
    return str(sympy.expand(_exact(value))).replace("**", "^") if _is_small(value) else None


def _is_zero(value: Tree) -> bool:
    if not _is_small(value):
        return False
    return bool(sympy.expand(sympy.expand(_exact(value)).as_numer_denom()[0]) == 0)


def _is_small(value: Tree) -> bool:
    return _terms(value) <= MAX_TERMS and _degree(value) <= _MAX_EXPONENT


def _degree(value: Tree) -> mpq:
    """The highest power to which any part is raised, through all the powers above it."""
    match value:
        case Node("pow", (base, mpq() as exponent)):
            return _degree(base) * max(1, abs(exponent))
        case Node(_, operands) if operands:
            return max(map(_degree, operands))
    return mpq(1)


def _terms(value: Tree) -> int:
    """A bound on the work of multiplying a value out, up to just past the limit."""
    match value:
        case Node("add", terms):
            has_divisors = any(
                isinstance(part, Node) and _is_divided_by_sum(part) for part in parts_of(value)
            )
            counts = list(map(_terms, terms))
            count = len(counts) * math.prod(counts) if has_divisors else sum(counts)
        case Node("pow", (base, mpq() as exponent)):
            size, power = _terms(base), math.ceil(abs(exponent))
            count = math.comb(size + min(power, MAX_TERMS) - 1, size - 1)
            count = count if exponent.denominator <= 12 else MAX_TERMS + 1
        case Node("sin" | "cos" | "tan" | "cot" | "sec" | "csc", (angle,)):
            count = 2 * _terms(angle)
            if count <= MAX_TERMS and _has_nested_radicals(angle):
                count = MAX_TERMS + 1
        case Node(name, operands):
            is_factored = name in ("sqrt", "root", "pow", "log", "ln")
            sizes = (
                max(map(abs, each.as_integer_ratio())) for each in parts_of(value) if isinstance(each, mpq)
            )
            is_huge = is_factored and max(sizes, default=0) >> _MAX_RADICAND
            count = MAX_TERMS + 1 if is_huge else math.prod(map(_terms, operands))
        case _:
            count = 1
    return min(count, MAX_TERMS + 1)


def _has_nested_radicals(angle: Tree) -> bool:
    """SymPy writes the sine of an angle such as 96° so, and multiplying those out need not end."""
    turn = _exact(angle) / sympy.pi
    return bool(turn.is_Rational and 12 % turn.q and turn.q // (turn.q & -turn.q) in (1, 3, 5, 15))


def _is_divided_by_sum(part: Node) -> bool:
    return part.name == "div" and any(
        isinstance(below, Node) and below.name == "add" for below in parts_of(part.operands[1])
    )


def _interval(value: Tree) -> Any:
    if isinstance(value, mpq):
        return _IV.mpf(int(value.numerator)) / int(value.denominator)
    if isinstance(value, str) or value.name not in _INTERVALS:
        raise Unreadable("not a number")
    try:
        interval = _INTERVALS[value.name](*map(_interval, value.operands))
    except (ValueError, ZeroDivisionError):
        raise Unreadable("outside a function's domain") from None
    if not abs(interval).b < _LARGEST:
        raise Unreadable("a value is not bounded")
    return interval


def _real(interval: Any) -> Any:
    if not isinstance(interval, _IV.mpf):
        raise Unreadable("not a real number")
    return interval


def _angle(interval: Any) -> Any:
    if not abs(_real(interval)).b < _MAX_ANGLE:
        raise Unreadable("an angle is too large")
    return interval


def _positive(interval: Any) -> Any:
    if not _real(interval).a > 0:
        raise Unreadable("not a positive number")
    return interval


def _power(base: Any, exponent: Any) -> Any:
    if not abs(exponent).b <= _MAX_EXPONENT:
        raise Unreadable("an exponent is too large")
    if _real(exponent).a == exponent.b == (whole := int(exponent.a)):
        return base**whole if whole >= 0 else _quotient(_IV.mpf(1), base**-whole)
    return _IV.exp(_IV.log(_positive(base)) * exponent)


def _quotient(over: Any, under: Any) -> Any:
    if 0 in abs(under):
        raise Unreadable("a divisor may be zero")
    return over / under


def _arcsine(sine: Any) -> Any:
    return _IV.atan2(sine, _IV.sqrt(1 - _real(sine) ** 2))


def _logarithm(number: Any) -> Any:
    """Over primes, so that equal sums of logarithms cancel."""
    if not number.is_Rational:
        return sympy.log(number)
    primes = sympy.factorrat(number, limit=_TRIAL_DIVISORS)
    return sympy.Add(*(count * sympy.log(prime) for prime, count in primes.items()))


def _exact(value: Any) -> Any:
    if isinstance(value, Node):
        return _EXACT[value.name](*map(_exact, value.operands))
    return sympy.Rational(int(value.numerator), int(value.denominator))


_INTERVALS: dict[str, Callable[..., Any]] = {
    "pi": lambda: +_IV.pi,
    "I": lambda: _IV.mpc(0, 1),
    "add": lambda *terms: reduce(operator.add, terms),
    "mul": lambda *factors: reduce(operator.mul, factors),
    "div": _quotient,
    "neg": operator.neg,
    "abs": abs,
    "pow": _power,
    "sqrt": lambda radicand: _IV.sqrt(_positive(radicand)),
    "root": lambda radicand, index: _power(radicand, _quotient(1, index)),
    "ln": lambda number: _IV.log(_positive(number)),
    "log": lambda number, base: _quotient(_IV.log(_positive(number)), _IV.log(_positive(base))),
    "sin": lambda angle: _IV.sin(_angle(angle)),
    "cos": lambda angle: _IV.cos(_angle(angle)),
    "tan": lambda angle: _quotient(_IV.sin(_angle(angle)), _IV.cos(angle)),
    "cot": lambda angle: _quotient(_IV.cos(_angle(angle)), _IV.sin(angle)),
    "sec": lambda angle: _quotient(1, _IV.cos(_angle(angle))),
    "csc": lambda angle: _quotient(1, _IV.sin(_angle(angle))),
    "asin": _arcsine,
    "acos": lambda cosine: _IV.pi / 2 - _arcsine(cosine),
    "atan": lambda tangent: _IV.atan2(_real(tangent), _IV.mpf(1)),
}
_EXACT: dict[str, Callable[..., Any]] = {
    "pi": lambda: sympy.pi,
    "I": lambda: sympy.I,
    "add": sympy.Add,
    "mul": sympy.Mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "abs": sympy.Abs,
    "pow": operator.pow,
    "root": sympy.root,
    "ln": _logarithm,
    "log": lambda number, base: _logarithm(number) / _logarithm(base),
    **{
        name: getattr(sympy, name)
        for name in ("sqrt", "sin", "cos", "tan", "cot", "sec", "csc", "asin", "acos", "atan")
    },
}
