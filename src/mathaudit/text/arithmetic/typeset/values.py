"""The exact value of a tree: a rational, or else the tree with its rational parts worked out."""

import math
from collections.abc import Callable, Mapping
from typing import TypeAlias

import gmpy2
from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import MAX_BITS
from mathaudit.text.arithmetic.typeset.trees import IMAGINARY, Node, Tree, is_a, node
from mathaudit.text.numbers import Unreadable

MAX_FACTORIAL = 1000
MAX_ROOT = 100

Value: TypeAlias = mpq | Node


def value_of_tree(tree: Tree, values: Mapping[str, mpq] | None = None) -> Value:
    """Raises Unreadable if it has no value, or passes a limit."""
    try:
        return _value(tree, values or {})
    except ZeroDivisionError:
        raise Unreadable("division by zero") from None


def whole_value(tree: Tree) -> int:
    return _whole(value_of_tree(tree))


def residue_of(tree: Tree, modulus: int) -> int:
    """A tree's value modulo a number. Its powers may be huge, and its divisors are inverted."""
    match tree:
        case Node("add", terms):
            return sum(residue_of(term, modulus) for term in terms) % modulus
        case Node("mul", factors):
            return math.prod(residue_of(factor, modulus) for factor in factors) % modulus
        case Node("neg", (operand,)):
            return -residue_of(operand, modulus) % modulus
        case Node("pow", (base, exponent)):
            return _power_modulo(residue_of(base, modulus), whole_value(exponent), modulus)
    value = _rational(value_of_tree(tree))
    return int(value.numerator) * _power_modulo(int(value.denominator), -1, modulus) % modulus


def _power_modulo(base: int, exponent: int, modulus: int) -> int:
    if exponent < 0 and math.gcd(base, modulus) > 1:
        raise Unreadable("no inverse")
    return int(gmpy2.powmod(base, exponent, modulus))


def _value(tree: Tree, values: Mapping[str, mpq]) -> Value:
    if isinstance(tree, str):
        if tree not in values:
            raise Unreadable("an unknown has no value")
        return values[tree]
    if not isinstance(tree, Node):
        return tree
    name, operands = tree.name, [_value(operand, values) for operand in tree.operands]
    if name in _RATIONAL and not any(isinstance(operand, Node) for operand in operands):
        value = _RATIONAL[name](*operands)
        if isinstance(value, mpq) and _bits(value) > MAX_BITS:
            raise Unreadable(f"a value has more than {MAX_BITS} bits")
        if value is not None:
            return value
    elif name != "tuple" and any(is_a(operand, "tuple") for operand in operands):
        return _of_vectors(name, operands)
    elif name in ("floor", "ceiling"):
        from mathaudit.text.arithmetic.typeset.irrational import bounds_of  # loads SymPy

        low, high = map(_RATIONAL[name], bounds_of(operands[0]))
        if low != high:
            raise Unreadable("too near a whole number")
        return _rational(low)
    return Node(name, tuple(operands))


def _of_vectors(name: str, operands: list[Value]) -> Value:
    """A sum of tuples, or a multiple of one."""
    vectors = [operand.operands for operand in operands if is_a(operand, "tuple")]
    is_sum = name in ("add", "neg") and len(vectors) == len(operands) and len(set(map(len, vectors))) == 1
    is_multiple = len(vectors) == 1 and (name == "mul" or (name == "div" and is_a(operands[0], "tuple")))
    if not (is_sum or is_multiple):
        raise Unreadable("no operation on tuples")
    columns = [
        operand.operands if is_a(operand, "tuple") else [operand] * len(vectors[0]) for operand in operands
    ]
    return Node("tuple", tuple(_value(Node(name, row), {}) for row in zip(*columns, strict=True)))


def _bits(value: mpq) -> int:
    return int(max(value.numerator.bit_length(), value.denominator.bit_length()))


def _rational(value: Value | None) -> mpq:
    if not isinstance(value, mpq):
        raise Unreadable("not a rational number")
    return value


def _whole(value: Value, low: int | None = None, high: int | None = None) -> int:
    number = _rational(value)
    if number.denominator != 1 or (low is not None and number < low) or (high is not None and number > high):
        raise Unreadable("not a whole number within the limits")
    return int(number)


def _folded(operation: Callable[[mpq, mpq], mpq]) -> Callable[..., mpq]:
    def fold(result: mpq, *operands: mpq) -> mpq:
        for operand in operands:
            if _bits(result := operation(result, operand)) > MAX_BITS:
                break
        return result

    return fold


def _power(base: mpq, exponent: mpq) -> Value | None:
    is_unit = base.denominator == 1 and abs(base) <= 1
    if not (base or exponent) or (not is_unit and (_bits(base) - 1) * abs(exponent) > MAX_BITS):
        raise Unreadable("a power has no value within the limits")
    if exponent.denominator == 1:
        return base ** int(exponent if not is_unit else gmpy2.sign(exponent) * (2 - exponent.numerator % 2))
    if base < 0:
        raise Unreadable("a power has several values")
    root = _root(base, mpq(exponent.denominator)) if exponent.denominator <= MAX_ROOT else None
    return _power(root, mpq(exponent.numerator)) if isinstance(root, mpq) else None


def _root(radicand: mpq, index: mpq) -> Value | None:
    degree = _whole(index, 1, MAX_ROOT)
    if radicand < 0:
        if degree % 2 == 0 and degree != 2:
            raise Unreadable("a root has several values")
        size = node("root", -radicand, index)
        return _value(node("mul", size, IMAGINARY) if degree == 2 else node("neg", size), {})
    (over, is_exact), (under, is_too) = (gmpy2.iroot(part, degree) for part in radicand.as_integer_ratio())
    return mpq(over, under) if is_exact and is_too else None


def _logarithm(number: mpq, base: mpq) -> mpq | None:
    if number <= 0 or base <= 0 or base == 1:
        raise Unreadable("a logarithm has no value")
    step = gmpy2.log(base)
    if not step:
        return None
    guess = mpq(round(gmpy2.log(number) / step * 60), 60)  # It counts only if it is confirmed exactly.
    is_small = _bits(base) * abs(guess.numerator) <= 60 * MAX_BITS
    return guess if is_small and base**guess.numerator == number**guess.denominator else None


def _binomial(total: mpq, chosen: mpq) -> mpq:
    count = _whole(chosen, 0)
    if total.denominator == 1 and total >= count:
        count = min(count, int(total) - count)
    if count * _bits(total) > 10 * MAX_BITS:
        raise Unreadable("a binomial is too large")
    return mpq(gmpy2.comb(_whole(total, 0), count))


_RATIONAL: dict[str, Callable[..., Value | None]] = {
    "add": _folded(lambda left, right: left + right),
    "mul": _folded(lambda left, right: left * right),
    "div": lambda over, under: over / under,
    "neg": lambda number: -number,
    "pow": _power,
    "sqrt": lambda radicand: _root(radicand, mpq(2)),
    "root": _root,
    "log": _logarithm,
    "abs": abs,
    "max": max,
    "min": min,
    "floor": lambda number: mpq(math.floor(number)),
    "ceiling": lambda number: mpq(math.ceil(number)),
    "mod": lambda number, modulus: mpq(_whole(number) % _whole(modulus, 1)),
    "gcd": _folded(lambda left, right: mpq(gmpy2.gcd(_whole(left), _whole(right)))),
    "lcm": _folded(lambda left, right: mpq(gmpy2.lcm(_whole(left), _whole(right)))),
    "factorial": lambda number: mpq(gmpy2.fac(_whole(number, 0, MAX_FACTORIAL))),
    "factorial2": lambda number: mpq(gmpy2.double_fac(_whole(number, 0, MAX_FACTORIAL))),
    "binomial": _binomial,
}
