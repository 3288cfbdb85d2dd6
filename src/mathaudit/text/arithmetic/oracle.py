"""A second opinion that shares no code with the readers: Python's parser and SymPy's arithmetic."""

import ast
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sympy
from sympy.core.evalf import PrecisionExhausted

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: lambda left, right: sympy.floor(left / right),
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_RELATIONS: dict[type, Callable[[Any], Any]] = {
    ast.NotEq: lambda difference: difference != 0,
    ast.Eq: lambda difference: difference == 0,
    ast.Lt: lambda difference: difference < 0,
    ast.LtE: lambda difference: difference <= 0,
    ast.Gt: lambda difference: difference > 0,
    ast.GtE: lambda difference: difference >= 0,
}
_CONSTANTS = {"pi": sympy.pi, "I": sympy.I}
_SAME_NAMES = "sqrt log sin cos tan cot sec csc asin acos atan floor ceiling factorial factorial2 binomial"
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(sympy, name) for name in _SAME_NAMES.split()},
    "add": sympy.Add,
    "mul": sympy.Mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "pow": operator.pow,
    "root": lambda radicand, index: (sympy.real_root if index % 2 else sympy.root)(radicand, index),
    "ln": sympy.log,
    "abs": sympy.Abs,
    "max": sympy.Max,
    "min": sympy.Min,
    "mod": sympy.Mod,
    "gcd": lambda *numbers: sympy.gcd_list(numbers),
    "lcm": lambda *numbers: abs(sympy.lcm_list(numbers)),
}
_DIGITS, _MAX_DIGITS = 30, 500


def sympy_value(expression: str) -> sympy.Expr:
    """The value of integers joined by operators, brackets and known functions. It is parsed, never run."""
    return _value(ast.parse(expression.strip(), mode="eval").body)


def confirms(witness: str, exact: str | None) -> bool:
    """Whether the witness is true, and its left side has the value `exact`, if one is given."""
    match ast.parse(witness.strip(), mode="eval").body:
        case ast.Compare(ours, [relation], [theirs]):
            left = _value(ours)
            has_value = exact is None or _settled(left - sympy_value(exact)) == 0
            return bool(has_value and _RELATIONS[type(relation)](_settled(left - _value(theirs))))
    raise ValueError(f"not a witness: {witness}")


def _settled(difference: sympy.Expr) -> sympy.Expr:
    """A number with the sign of the difference: zero unless SymPy is sure of its first digits."""
    if difference.is_Rational:
        return difference
    with suppress(PrecisionExhausted):
        sympy.Abs(difference, evaluate=False).evalf(_DIGITS, maxn=_MAX_DIGITS, strict=True)
        return difference.evalf(_DIGITS, maxn=_MAX_DIGITS)
    return sympy.S.Zero


def _value(node: ast.expr) -> sympy.Expr:
    match node:
        case ast.Constant(int(value)):
            return sympy.Integer(value)
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.Call(ast.Name(name), operands, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_value, operands))
    raise ValueError(f"not arithmetic: {ast.unparse(node)}")
