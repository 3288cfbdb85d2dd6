"""The tree of an expression, and how it is written for the oracle and for people."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from gmpy2 import mpq

from mathaudit.text.numbers import written


class Node(NamedTuple):
    """An operation, by the name that the oracle knows it by. A constant has no operands."""

    name: str
    operands: tuple["Tree", ...] = ()


Tree: TypeAlias = mpq | str | Node
"""A number, an unknown or an operation."""

PI, IMAGINARY = Node("pi"), Node("I")

_SIGNS = {"add": (" + ", 1), "mul": (" * ", 2), "div": (" / ", 2), "pow": ("^", 4)}


def node(name: str, *operands: Tree) -> Node:
    return Node(name, operands)


def parts_of(tree: Tree) -> Iterator[Tree]:
    """The tree and all that is below it."""
    stack = [tree]
    while stack:
        yield (part := stack.pop())
        if isinstance(part, Node):
            stack += part.operands


def unknowns_of(tree: Tree) -> frozenset[str]:
    return frozenset(part for part in parts_of(tree) if isinstance(part, str))


def operations_of(tree: Tree) -> set[str]:
    return {part.name for part in parts_of(tree) if isinstance(part, Node)}


def is_a(tree: Tree, *names: str) -> bool:
    return isinstance(tree, Node) and tree.name in names


def substituted(tree: Tree, values: Mapping[str, Tree]) -> Tree:
    if isinstance(tree, Node):
        return Node(tree.name, tuple(substituted(operand, values) for operand in tree.operands))
    return values.get(tree, tree) if isinstance(tree, str) else tree


def for_oracle(tree: Tree) -> str:
    """A tree without unknowns, as calls on integers."""
    if not isinstance(tree, Node):
        return str(tree)
    return f"{tree.name}({', '.join(map(for_oracle, tree.operands))})" if tree.operands else tree.name


def shown(tree: Tree, binding: int = 0) -> str:
    """A tree in plain text, in brackets if what is around it binds more tightly."""
    if isinstance(tree, str):
        return tree.lstrip("\\")
    if not isinstance(tree, Node):
        text = written(tree)
        return f"({text})" if binding > 1 and ("/" in text or tree < 0) else text
    name, operands = tree
    if name == "neg":
        text, strength = "-" + shown(operands[0], 2), 1
    elif name in _SIGNS:
        sign, strength = _SIGNS[name]
        first = shown(operands[0], strength + (name == "pow"))
        rest = (shown(operand, strength + (name in ("div", "pow"))) for operand in operands[1:])
        text = sign.join([first, *rest]).replace("+ -", "- ")
    else:
        return f"{name}({', '.join(map(shown, operands))})" if operands else name.lower()
    return f"({text})" if strength < binding else text
