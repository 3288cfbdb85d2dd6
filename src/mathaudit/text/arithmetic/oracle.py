"""A second opinion that shares no code with the readers: Python's parser and SymPy's arithmetic."""

import ast
import operator
from collections.abc import Callable
from typing import Any

import sympy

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


def sympy_value(expression: str) -> sympy.Expr:
    """The value of integers joined by operators and brackets. The text is parsed, never run."""
    return _value(ast.parse(expression.strip(), mode="eval").body)


def confirms(witness: str, exact: str) -> bool:
    """Whether the left side has the value `exact`, and the right side another."""
    left, right = map(sympy_value, witness.split("!="))
    return bool(left == sympy_value(exact) and left != right)


def _value(node: ast.expr) -> sympy.Expr:
    match node:
        case ast.Constant(int(value)):
            return sympy.Integer(value)
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
    raise ValueError(f"not arithmetic: {ast.unparse(node)}")
