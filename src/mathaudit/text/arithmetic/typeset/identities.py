"""Two expressions that are offered as the same: an expansion, a factoring or a simplification."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from gmpy2 import mpq

from mathaudit.text.arithmetic.steps import Decision, Explanation, Verdict
from mathaudit.text.arithmetic.typeset.polynomials import degree_of, difference_of, quotient_of
from mathaudit.text.arithmetic.typeset.terms import Relation
from mathaudit.text.arithmetic.typeset.trees import (
    Node,
    Tree,
    for_oracle,
    is_a,
    parts_of,
    shown,
    substituted,
    unknowns_of,
)
from mathaudit.text.arithmetic.typeset.values import value_of_tree
from mathaudit.text.numbers import Unreadable

MAX_POINTS = 20
_MAX_COMPARED = 60  # equations

_REWRITING = re.compile(
    r"(?i)\b(?:expand|expansion|factor(?:s|ed|ing|iz|is|\b)|multiply(?:ing)? (?:\w+ )?out|foil|distribut"
    r"|simplif|combin|identity|(?:re)?writ(?:e|ten|ing)|(?:long|synthetic) division|complet\w+ the square)"
)
_EQUATING = re.compile(
    r"(?i)\b(?:if|when|suppose|assum\w+|solv\w+|set(?:ting)?|equat\w+|equal|given(?! poly| expr)"
    r"|such that|want|need|must"
    r"|both sides|condition|mod\w*)\b"
)


def value_at(tree: Tree, point: Mapping[str, mpq]) -> mpq | None:
    with suppress(Unreadable):
        if isinstance(value := value_of_tree(tree, point), mpq):
            return value
    return None


def is_identity(relation: Relation) -> bool:
    """A test at one rational point turns most equations down. The rest are multiplied out."""
    point = {name: mpq(101 + 37 * index**2, 7 + index) for index, name in enumerate(relation.names)}
    value = value_at(relation.left.tree, point)
    if value is None or value != value_at(relation.right.tree, point):
        return False
    try:
        return not difference_of(relation, relation.names)
    except Unreadable:
        return False


def decide_rewriting(
    relation: Relation, lead: str, others: Sequence[Relation], *, is_next_row: bool = False
) -> Decision | None:
    """Wrong if a relation that is no identity is offered as one.

    `lead` is its sentence so far, and `others` are the equations of the question and the solution.
    `is_next_row` says that the right side takes the left's place in the next equation.
    """
    left, _, right, place = relation
    names = relation.names
    if not (relation.is_sure and left.unknowns == right.unknowns) or left.is_name or right.is_name:
        return None
    if _EQUATING.search(lead):
        return None
    try:
        is_offered = place > 0 or is_next_row or bool(_REWRITING.search(lead))
        is_claimed = place > 0 or (is_offered and not is_next_row and _have_one_degree(relation))
        is_slip = _is_near_miss(relation, is_offered, is_next_row)
        is_slip = is_slip or (is_claimed and _are_free(names, relation, others))
        if not is_slip or shares_a_solution(relation, others):
            return None
    except Unreadable:
        return None
    for point in points_of(names):
        ours, theirs = value_at(left.tree, point), value_at(right.tree, point)
        if ours is not None and theirs is not None and ours != theirs:
            if "." in "".join(left.numbers + right.numbers) and abs(ours - theirs) * 100 <= abs(ours):
                return None  # A coefficient may be rounded.
            where, first, second = spelled(point, relation), *map(relation.style.bare, (ours, theirs))
            fault = f"at {where} the sides are {first} and {second}"
            return refuted(relation, relation, point, f"{first} at {where}", fault)
    return None


def shares_a_solution(relation: Relation, others: Sequence[Relation]) -> bool:
    """Whether another equation shows that this one is a condition, which holds for some values."""
    names = relation.names
    ours = difference_of(relation, names)
    if relation.left.unknowns and relation.right.unknowns:  # A factor of both sides shows nothing.
        left, right = (quotient_of(side.tree, names)[0] for side in (relation.left, relation.right))
        ours = ours.quo(left.gcd(right)) if left and right else ours
    alike = [other for other in others if other.names and set(other.names) <= set(names)]
    for other in alike[:_MAX_COMPARED]:
        if other.right is not relation.right:
            with suppress(Unreadable):
                if (theirs := difference_of(other, names)) and degree_of(ours.gcd(theirs)):
                    return True
    return len(alike) > _MAX_COMPARED


def points_of(names: Sequence[str]) -> list[dict[str, mpq]]:
    return [
        {name: mpq(start * (index + 1) + index**2) for index, name in enumerate(names)}
        for start in range(1, MAX_POINTS)
    ]


def spelled(point: Mapping[str, mpq], relation: Relation) -> str:
    return ", ".join(f"{shown(name)} = {relation.style.bare(value)}" for name, value in point.items())


def refuted(
    relation: Relation, failing: Relation, point: Mapping[str, mpq], expected: str, fault: str
) -> Decision | None:
    """`relation` is wrong, if `failing` does not hold at the point."""
    sides = [substituted(side.tree, point) for side in (failing.left, failing.right)]
    ours, theirs = (value_at(side, {}) for side in sides)
    if ours is None or theirs is None or ours == theirs:
        return None
    explanation = Explanation(f"{shown(relation.left.tree)} = {shown(relation.right.tree)}", expected, fault)
    return Decision(Verdict.WRONG, ours, " != ".join(map(for_oracle, sides)), (), theirs, explanation)


def _is_near_miss(relation: Relation, is_offered: bool, is_next_row: bool) -> bool:
    """Whether one side is the simpler form of a polynomial or a numerator, and the other nearly gives it."""
    sides = relation.left.tree, relation.right.tree
    (ours, under), (theirs, below) = (quotient_of(side, relation.names) for side in sides)
    if under.monic() != below.monic() or degree_of(ours) != degree_of(theirs):
        return False
    ours, theirs = ours / under.LC, theirs / below.LC
    is_expansion = has_product(sides[0]) != has_product(sides[1]) and degree_of(ours) > 1
    is_collecting = _is_collected(sides[1], theirs) and not _is_collected(sides[0], ours)
    is_collecting |= len(ours) > 2 and relation.right.size < relation.left.size
    misses, terms = len(ours - theirs), len(ours.keys() | theirs.keys())
    # No equation is set up with a product whose first two terms cancel those of the polynomial before it.
    is_factoring = degree_of(ours) > max(2, degree_of(ours - theirs) + 1) and has_product(sides[1])
    if is_expansion and ours.LC == theirs.LC and (is_offered or is_factoring) and len(relation.names) == 1:
        return True
    is_near = ours.keys() == theirs.keys() and (misses < terms or (terms == 1 and is_next_row))
    return bool(is_near and (is_expansion or (is_collecting and is_offered)))


def _have_one_degree(relation: Relation) -> bool:
    """Whether a product or a quotient, not linear, is of the same degree as the other side."""
    left, right = relation.left.tree, relation.right.tree
    (ours, under), (theirs, below) = (quotient_of(side, relation.names) for side in (left, right))
    is_reshaped = has_product(left) != has_product(right) or degree_of(under) > degree_of(below)
    is_level = degree_of(ours) - degree_of(under) == degree_of(theirs) - degree_of(below)
    return is_reshaped and is_level and degree_of(ours) > 1


def _is_collected(tree: Tree, polynomial: Any) -> bool:
    terms = tree.operands if isinstance(tree, Node) and tree.name == "add" else [tree]
    return len(terms) == len(polynomial) and not has_product(tree)


def _are_free(names: Sequence[str], relation: Relation, others: Sequence[Relation]) -> bool:
    """Whether no equation restricts the unknowns, so that a link between two forms has to be an identity."""
    letters = relation.left.letters | relation.right.letters
    for other in others:
        if other.right is relation.right or not letters & (other.left.letters | other.right.letters):
            continue
        is_named = other.left.is_name and other.left.tree not in names and other.right.letters
        if not (is_named or (other.names and is_identity(other))):
            return False
    return True


def has_product(tree: Tree) -> bool:
    """Whether a sum with an unknown is still to be multiplied out."""
    return any(
        is_a(factor, "add") and unknowns_of(factor)
        for part in parts_of(tree)
        if isinstance(part, Node) and part.name in ("mul", "pow", "neg")
        for factor in part.operands
    )
