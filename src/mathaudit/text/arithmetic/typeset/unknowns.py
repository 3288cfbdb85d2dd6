"""Equations with unknowns. One is wrong only on evidence that it claims an identity or a consequence."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.rounding import is_rounding
from mathaudit.text.arithmetic.steps import EXACT, Decision, Explanation, Reason, Verdict, exact, unread
from mathaudit.text.arithmetic.typeset.polynomials import degree_of, quotient_of, rational_roots
from mathaudit.text.arithmetic.typeset.terms import Relation, Term
from mathaudit.text.arithmetic.typeset.trees import (
    Node,
    Tree,
    for_oracle,
    is_a,
    node,
    parts_of,
    shown,
    substituted,
    unknowns_of,
)
from mathaudit.text.arithmetic.typeset.values import value_of_tree
from mathaudit.text.numbers import Unreadable, written

_MAX_GAP = 200  # characters
_UNSURE = {"doubtful", "call", "second", "%", "unit", "base", "[", "cut"}

_MARKUP = re.compile(r"\\(?:begin|end)\{[a-z*]+\}|\\[()\[\],; ]|\\q?quad|\\text|[$&{}]")
_ARROW = re.compile(r"\\(?:[A-Za-z]*[Rr]ightarrow|implies|iff|therefore)|=>|⇒")
_LISTED = re.compile(r"(?i)[\s,;.]*(?:(?:and|or|and that|while)[\s,]*)?")
_CONSEQUENCE = re.compile(r"(?i)\b(?:hence|therefore|yields?|becomes|means|implies|factor|reduc|squaring)")
_ANOTHER = re.compile(
    r"(?i)\b(?:similarly|likewise|next|but|however|since|because|substitut\w+|plug\w*|replac\w+|mod\w*|new"
    r"|derivative|differentiat\w+|first|third|equations|round\w*|nearest|integer|whole|least|most|than|not)\b"
)
_REWRITING = re.compile(
    r"(?i)\b(?:expand|expansion|factor(?:s|ed|ing|iz|is|\b)|multiplying out|multiply out)"
)
_SOLVING = re.compile(
    r"(?i)\b(?:if|when|suppose|assum\w+|solv\w+|set\w*|equat\w+|given|such that|want|need)\b"
)


class _Equation(NamedTuple):
    """An equation in one unknown, as a polynomial that is zero."""

    name: str
    polynomial: Any
    relation: Relation
    is_binding: bool
    """Whether the next equation in the unknown has to follow from it."""


class Unknowns:
    """The unknowns of one solution, as its formulas go by."""

    def __init__(self, text: str, question: str) -> None:
        self._text, self._question = text, question
        self._roots: dict[str, list[mpq]] = {}
        self._last: _Equation | None = None
        self._end = 0
        self._constrained: set[str] = set()

    def passes(self, relation: Relation) -> None:
        """Note a relation that is decided elsewhere. Only one that works out a side keeps the thread."""
        if relation.place and relation.left.end == self._end and relation.right.is_read:
            self._end = relation.right.end
        else:
            self._last = None

    def decide(self, relation: Relation) -> Decision | None:
        """None for a mere definition, such as `n = 3 + 4`."""
        left, _, right, _ = relation
        names = sorted(left.unknowns | right.unknowns)
        if _is_identity(left.tree, right.tree, names):
            self.passes(relation)
            return Decision(EXACT)
        last, gap = self._last, self._text[self._end : left.start]
        self._last, self._end = None, right.end
        decision = self._decide_known(relation, names) or self._decide_rewriting(relation, names)
        with suppress(Unreadable):
            if len(names) == 1:
                consequence = self._decide_consequence(relation, names[0], last, gap)
                decision = decision or consequence
            else:
                self._solve_last_unknown(relation, names)
        if decision is None or decision.verdict is EXACT:
            self._constrained.update(() if left.is_name and right.unknowns else names)
        if decision or left.is_name or (right.is_name and not left.unknowns):
            return decision
        return unread(Reason.NEW_EQUATION if len(names) == 1 else Reason.SEVERAL_UNKNOWNS)

    def _decide_known(self, relation: Relation, names: list[str]) -> Decision | None:
        """Exact if it holds at the values that earlier equations gave."""
        if all(self._roots.get(name) for name in names):
            for root in self._roots[names[0]]:
                values = {name: self._roots[name][0] for name in names} | {names[0]: root}
                ours, theirs = _at(relation.left.tree, values), _at(relation.right.tree, values)
                if ours is not None and ours == theirs:
                    return exact(ours)
        return None

    def _solve_last_unknown(self, relation: Relation, names: list[str]) -> None:
        values = {name: roots[0] for name in names if (roots := self._roots.get(name))}
        if len(unsolved := [name for name in names if name not in values]) == 1:
            difference = substituted(
                node("add", relation.left.tree, node("neg", relation.right.tree)), values
            )
            self._roots[unsolved[0]] = rational_roots(quotient_of(difference, unsolved)[0])

    def _decide_consequence(
        self, relation: Relation, name: str, last: _Equation | None, gap: str
    ) -> Decision | None:
        left, _, right, place = relation
        polynomial = quotient_of(node("add", left.tree, node("neg", right.tree)), [name])[0]
        roots, words = rational_roots(polynomial), _MARKUP.sub(" ", gap)
        last = last if last and last.name == name else None
        is_sure = not (left.marks | right.marks) & _UNSURE and "(" not in name
        is_listed = last is not None and "\n" not in gap and bool(_LISTED.fullmatch(words))
        is_binding = is_sure and not (place or is_listed or _is_solved(relation))
        earlier = self._roots.get(name, [])
        self._last = _Equation(name, polynomial, relation, is_binding and degree_of(polynomial) > 0)
        if not (_is_solved(relation) and set(roots) & set(earlier)):
            self._roots[name] = roots
        if last is None or not degree_of(polynomial):
            return None
        if degree_of(polynomial.gcd(last.polynomial)):
            return Decision(EXACT)
        is_fraction = len(earlier) == 1 and earlier[0].denominator > 1
        is_result = is_fraction and left.is_name and right.is_number
        if is_result and is_rounding(earlier[0], roots[0], right.numbers[0], stated=True):
            return Decision(Verdict.ROUNDED, earlier[0], printed=roots[0])
        if is_sure and last.is_binding and not (place or is_listed) and _follows(last, relation, words):
            return _lost_solution(last, relation, roots)
        return None

    def _decide_rewriting(self, relation: Relation, names: list[str]) -> Decision | None:
        """Wrong if one side is offered as the other multiplied out, and nearly is."""
        left, _, right, place = relation
        if left.unknowns != right.unknowns or (left.marks | right.marks) & _UNSURE or "(" in "".join(names):
            return None
        if not (_has_product(left.tree) or _has_product(right.tree)) or self._constrained & set(names):
            return None
        try:
            (ours, under), (theirs, below) = (quotient_of(side.tree, names) for side in (left, right))
        except Unreadable:
            return None
        if degree_of(under) or degree_of(below):
            return None
        ours, theirs = ours / under.LC, theirs / below.LC
        before = self._text[max(0, left.start - _MAX_GAP // 2) : left.start].rpartition(". ")[2]
        if _SOLVING.search(before) or _compact(self._text[left.start : right.end]) in _compact(
            self._question
        ):
            return None
        is_offered = place or _REWRITING.search(before)
        is_alike = ours.keys() == theirs.keys() and 2 * len(ours - theirs) <= len(ours) + bool(is_offered)
        is_expansion = _has_product(left.tree) != _has_product(right.tree) and degree_of(ours) > 1
        if is_alike and len(ours) > 1 and (is_offered or (is_expansion and ours.LC == theirs.LC)):
            return _false_identity(relation, names)
        return None


def _at(tree: Tree, values: Mapping[str, mpq]) -> mpq | None:
    with suppress(Unreadable):
        if isinstance(value := value_of_tree(tree, values), mpq):
            return value
    return None


def _is_identity(left: Tree, right: Tree, names: list[str]) -> bool:
    """A test at one rational point turns most equations down. The rest are multiplied out."""
    point = {name: mpq(101 + 37 * index * index, 7 + index) for index, name in enumerate(names)}
    if (value := _at(left, point)) is None or value != _at(right, point):
        return False
    try:
        return not quotient_of(node("add", left, node("neg", right)), names)[0]
    except Unreadable:
        return False


def _is_solved(relation: Relation) -> bool:
    left, _, right, _ = relation
    return (left.is_name and not right.unknowns) or (right.is_name and not left.unknowns)


def _has_product(tree: Tree) -> bool:
    """Whether a sum with an unknown is still to be multiplied out."""
    return any(
        is_a(factor, "add") and unknowns_of(factor)
        for part in parts_of(tree)
        if isinstance(part, Node) and part.name in ("mul", "pow", "neg")
        for factor in part.operands
    )


def _compact(text: str) -> str:
    return re.sub(r"[\s{}&]|\\left|\\right", "", text)


def _size(*sides: Term) -> int:
    return sum(not isinstance(part, Node) for side in sides for part in parts_of(side.tree))


def _follows(last: _Equation, relation: Relation, words: str) -> bool:
    """Whether the words between two equations make the second a consequence of the first."""
    bare = _ARROW.sub(" so ", words).replace("\\\\", "\n")
    if len(bare) > _MAX_GAP or "=" in bare or vocabulary.SUPPOSING.search(bare) or _ANOTHER.search(bare):
        return False
    if vocabulary.REARRANGING.search(bare) or _CONSEQUENCE.search(bare):
        return not re.search(r"\band\W*\Z", bare)
    is_simpler = _size(relation.left, relation.right) < _size(last.relation.left, last.relation.right)
    return is_simpler and "\n" in bare and not bare.strip(" \n\r\t,.")


def _lost_solution(last: _Equation, relation: Relation, roots: list[mpq]) -> Decision | None:
    name, earlier = last.name, rational_roots(last.polynomial)
    numbers = [
        number for each in (last.relation, relation) for number in each.left.numbers + each.right.numbers
    ]
    # Rounded coefficients move a root a little.
    is_near = len(earlier) != 1 or any(abs(root - earlier[0]) * 100 <= abs(earlier[0]) for root in roots)
    if is_near and any("." in number for number in numbers):
        return None
    if earlier:
        solution = " or ".join(f"{shown(name)} = {written(root)}" for root in earlier)
        fault = f"it does not keep the solution ({solution}) of the equation before it"
        return _refuted(relation, relation, {name: earlier[0]}, solution, fault)
    if roots:
        fault = f"{shown(name)} = {written(roots[0])} does not solve the equation before it"
        before = f"{shown(last.relation.left.tree)} = {shown(last.relation.right.tree)}"
        return _refuted(relation, last.relation, {name: roots[0]}, before, fault)
    return None


def _false_identity(relation: Relation, names: list[str]) -> Decision | None:
    for start in range(1, 20):
        point = {name: mpq(value) for name, value in zip(names, count(start, start), strict=False)}
        ours, theirs = _at(relation.left.tree, point), _at(relation.right.tree, point)
        if ours is not None and theirs is not None and ours != theirs:
            where = ", ".join(f"{shown(name)} = {value}" for name, value in point.items())
            fault = f"at {where} the left side is {written(ours)}, and the right side is {written(theirs)}"
            return _refuted(relation, relation, point, f"{written(ours)} at {where}", fault)
    return None


def _refuted(
    relation: Relation, failing: Relation, point: Mapping[str, mpq], expected: str, fault: str
) -> Decision | None:
    """`relation` is wrong, since `failing` does not hold at the point."""
    sides = [substituted(side.tree, point) for side in (failing.left, failing.right)]
    ours, theirs = (_at(side, {}) for side in sides)
    if ours is None or theirs is None or ours == theirs:
        return None
    explanation = Explanation(f"{shown(relation.left.tree)} = {shown(relation.right.tree)}", expected, fault)
    return Decision(Verdict.WRONG, ours, " != ".join(map(for_oracle, sides)), (), theirs, explanation)
