"""Equations with unknowns. One is wrong only on evidence that it claims an identity or a consequence."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.rounding import is_rounding
from mathaudit.text.arithmetic.steps import EXACT, Decision, Explanation, Reason, Verdict, exact, unread
from mathaudit.text.arithmetic.typeset.identities import (
    decide_rewriting,
    has_product,
    is_identity,
    points_of,
    refuted,
    shares_a_solution,
    spelled,
    value_at,
)
from mathaudit.text.arithmetic.typeset.numeric import are_equal
from mathaudit.text.arithmetic.typeset.polynomials import degree_of, difference_of, rational_roots
from mathaudit.text.arithmetic.typeset.terms import Relation, words_of
from mathaudit.text.arithmetic.typeset.trees import for_oracle, node, shown, substituted
from mathaudit.text.arithmetic.typeset.values import value_of_tree
from mathaudit.text.numbers import Unreadable

MAX_WRONG = 50
"""Wrong equations in one solution. Each is compared with many others."""
_MAX_GAP = 200  # characters
_NEARBY = 100  # relations

_ARROW = re.compile(r"\\(?:[A-Za-z]*[Rr]ightarrow|implies|iff|therefore)|=>|⇒")
_NEW_ROW = re.compile(r"\\\\|\\\]\s*\\\[|\$\$\s*\$\$")
_LISTED = re.compile(r"(?i)[ ,;.]*|[\s,;.]*(?:and|or|and that|while)[\s,]*")
_CONSEQUENCE = re.compile(
    r"(?i)\b(?:hence|therefore|yields?|becomes|means|implies|factor|reduc|squaring)"
    r"|\A[ ,]*we (?:have|find|obtain|see)\b"
)
_RESHAPING = re.compile(
    r"(?i)\b(?:simplif|expand|combin\w+ (?:like|the) terms|rearrang|distribut|factor(?:ing|s)|cross-multipl"
    r"|(?:multipl|divid)\w+ (?:both sides|through|everything|by))"
)
_INTRODUCING = re.compile(r"(?i)\b(?:and|solv\w+(?: the(?: \w+){1,2})?|roots of|denominator|numerator)\W*\Z")
# Words that only seem to start something new.
_ASIDE = re.compile(
    r"(?i)\b(?:first|second|third|let['’]s|let us),? "
    r"(?=(?:we )?(?:simpl|comb|expa|divi|mult|subtr|add|isol|solv))|(?<=solve) for(?= )|(?<=solving) for(?= )"
)
_ANOTHER = re.compile(
    r"(?i)\b(?:similarly|likewise|but|however|since|because|substitut\w+|plug\w*|replac\w+|mod\w*|new|using"
    r"|derivative|differentiat\w+|first|third|equations|round\w*|nearest|integer|whole|least|most|than|not)\b"
)


class _Equation(NamedTuple):
    """An equation, as a polynomial that is zero."""

    relation: Relation
    polynomial: Any
    is_binding: bool
    """Whether the next equation in its unknowns has to follow from it."""
    is_listing: bool = False
    """Whether its solutions are being listed, as in `x = 2 or x = 3`."""


class Unknowns:
    """The unknowns of one solution, as its formulas go by."""

    def __init__(self, text: str, given: Callable[[], list[Relation]], relations: Sequence[Relation]) -> None:
        """`given` reads the relations of the question. `relations` are those of the solution."""
        self._text, self._given, self._relations = text, cache(given), relations
        self._roots: dict[str, list[mpq]] = {}
        self._last: _Equation | None = None
        self._row: Relation | None = None  # the first and the last side of the latest chain
        self._end = self._wrong = 0

    def passes(self, relation: Relation) -> None:
        """Note a relation that is decided elsewhere. Only one that works out a side keeps the thread."""
        if relation.place and relation.left.end == self._end and relation.right.is_read:
            self._end = relation.right.end
            self._row = (
                self._row._replace(right=relation.right) if self._row and relation.sign == "=" else None
            )
        else:
            self._last = self._row = None

    def decide(self, relation: Relation) -> Decision | None:
        """None for a mere definition, such as `n = 3 + 4`."""
        left, _, right, _ = relation
        if is_identity(relation):
            self.passes(relation)
            return Decision(EXACT)
        if self._wrong >= MAX_WRONG:
            return unread(Reason.NOT_COMPUTABLE)
        last = self._last if self._last and self._last.relation.names == relation.names else None
        row, words = self._row, _between(self._text[max(self._end, left.start - 2 * _MAX_GAP) : left.start])
        self._last, self._end = None, right.end
        self._row = row._replace(right=right) if row and relation.place else relation
        decision = self._decide_known(relation) or self._decide_rewriting(relation)
        is_reshaped = words.isspace() or (_RESHAPING.search(words) and _may_follow(words))
        if row and is_reshaped and not relation.place:
            decision = self._decide_changed_side(row, relation) or decision
        with suppress(Unreadable):
            consequence = self._decide_consequence(relation, last, words)
            decision = decision or consequence
        self._wrong += decision is not None and decision.verdict is Verdict.WRONG
        if decision or left.is_name or (right.is_name and not left.unknowns):
            return decision
        return unread(Reason.NEW_EQUATION if len(relation.names) == 1 else Reason.SEVERAL_UNKNOWNS)

    def _equations(self, relation: Relation, *, earlier: bool = False) -> list[Relation]:
        """Those of the question, and those of the solution around a relation, or only before it."""
        place = bisect_left(self._relations, relation.right.start, key=lambda each: each.right.start)
        ours = self._relations[max(0, place - _NEARBY) : place if earlier else place + _NEARBY]
        return [each for each in (*self._given()[:_NEARBY], *ours) if each.sign in "=≡"]

    def _decide_rewriting(self, relation: Relation) -> Decision | None:
        left, _, right, _ = relation
        if left.unknowns != right.unknowns:
            return None
        lead = words_of(self._text[max(0, left.start - _MAX_GAP // 2) : left.start])
        return decide_rewriting(relation, re.split(r"\.\s", lead)[-1], self._equations(relation))

    def _decide_known(self, relation: Relation) -> Decision | None:
        """Exact if it holds at the values that earlier equations gave."""
        names = relation.names
        if all(self._roots.get(name) for name in names):
            for root in self._roots[names[0]]:
                values = {name: self._roots[name][0] for name in names} | {names[0]: root}
                ours, theirs = value_at(relation.left.tree, values), value_at(relation.right.tree, values)
                if ours is not None and ours == theirs:
                    return exact(ours)
        return None

    def _note_roots(self, relation: Relation) -> None:
        names = relation.names
        values = {name: roots[0] for name in names if len(names) > 1 and (roots := self._roots.get(name))}
        if len(unsolved := [name for name in names if name not in values]) == 1:
            roots = rational_roots(difference_of(relation, unsolved, values))
            if not (relation.is_solved and set(roots) & set(self._roots.get(unsolved[0], ()))):
                self._roots[unsolved[0]] = roots

    def _decide_consequence(self, relation: Relation, last: _Equation | None, words: str) -> Decision | None:
        """`words` stand between the relation and the `last` equation, which has the same unknowns."""
        polynomial = difference_of(relation, relation.names)
        self._note_roots(relation)
        is_kept = last is not None and degree_of(polynomial.gcd(last.polynomial)) > 0
        is_listed = last is not None and bool(_LISTED.fullmatch(words) or (words.isspace() and not is_kept))
        is_binding = relation.is_sure and not (relation.place or is_listed or relation.is_solved)
        self._last = _Equation(relation, polynomial, is_binding and degree_of(polynomial) > 0)
        if last is None or not polynomial or relation.place:
            return None
        follows = last.is_binding and relation.is_sure and not _LISTED.fullmatch(words) and _may_follow(words)
        if is_kept:
            if relation.is_solved and last.is_binding and degree_of(last.polynomial) > 1:
                self._last = last._replace(is_listing=True)
            return Decision(EXACT)
        if last.is_listing:
            follows = relation.is_sure and relation.is_solved and bool(_LISTED.fullmatch(words))
        if rounded := _decide_rounded(last, relation):
            return rounded
        if follows and (last.is_listing or _is_consequence(last, relation, polynomial, words)):
            earlier = self._equations(relation, earlier=True)
            return None if shares_a_solution(relation, earlier) else _lost_solution(last, relation)
        return None

    def _decide_changed_side(self, earlier: Relation, later: Relation) -> Decision | None:
        """Where one side is copied, the other is offered as a rewriting."""
        for ours, theirs, *copied in (
            (earlier.right, later.right, earlier.left, later.left),
            (earlier.left, later.left, earlier.right, later.right),
        ):
            link = Relation(ours, "=", theirs, 0)
            is_copied = copied[0].spelling == copied[1].spelling and ours.unknowns and link.names
            if is_copied and not is_identity(link) and not _are_proportional(earlier, later):
                return decide_rewriting(link, "", self._equations(later), is_next_row=True)
        return None


def _between(gap: str) -> str:
    """The words between two equations, with a line break for a new row and "so" for an arrow."""
    words = re.sub(" +", " ", words_of(_ARROW.sub(" so ", _NEW_ROW.sub("\n", gap))))
    return _ASIDE.sub("", words)


def _are_proportional(earlier: Relation, later: Relation) -> bool:
    with suppress(Unreadable):
        names = sorted({*earlier.names, *later.names})
        return bool(difference_of(earlier, names).monic() == difference_of(later, names).monic())
    return False


def _may_follow(words: str) -> bool:
    """Whether nothing between two equations suggests that the second is a new one."""
    is_new = "=" in words or vocabulary.SUPPOSING.search(words) or _ANOTHER.search(words)
    return len(words) <= _MAX_GAP and not is_new and not _INTRODUCING.search(words)


def _is_consequence(last: _Equation, relation: Relation, polynomial: Any, words: str) -> bool:
    """Whether words offer the equation as a consequence of the last, or its place and size do."""
    if len(relation.names) > 1:
        return _is_reshaped(last, relation, polynomial, words)
    if vocabulary.REARRANGING.search(words) or _CONSEQUENCE.search(words):
        return True
    sizes = [each.left.size + each.right.size for each in (relation, last.relation)]
    is_moved = sizes[0] <= sizes[1] and relation.right.spelling == ["0"] != last.relation.right.spelling
    return (sizes[0] < sizes[1] or is_moved) and not words.strip(" \n\r\t,.")


def _is_reshaped(last: _Equation, relation: Relation, ours: Any, words: str) -> bool:
    """With several unknowns the next equation is often another of a system, so more evidence is needed."""
    theirs = last.polynomial
    if _RESHAPING.search(words) and ours.keys() == theirs.keys():
        return True
    slips = min(ours - theirs, ours + theirs, key=len)
    before, after = ((each.left, each.right) for each in (last.relation, relation))
    if len(slips) != 1:
        return False
    if not words.isspace():
        return bool(
            vocabulary.REARRANGING.search(words) and degree_of(slips) and ours.keys() == theirs.keys()
        )
    is_moved = all(earlier.spelling != later.spelling for earlier in before for later in after)
    products = [any(has_product(side.tree) for side in sides) for sides in (before, after)]
    return products == [True, False] or (is_moved and products == [False, True])


def _decide_rounded(last: _Equation, relation: Relation) -> Decision | None:
    left, _, right, _ = relation
    if left.is_name and right.is_number and len(roots := rational_roots(last.polynomial)) == 1:
        root, printed = roots[0], value_at(right.tree, {})
        if root.denominator > 1 and printed and is_rounding(root, printed, right.numbers[0], stated=True):
            return Decision(Verdict.ROUNDED, root, printed=printed)
    return None


def _solutions(relation: Relation) -> list[dict[str, mpq]]:
    """Rational solutions: all of them for one unknown, and else the shortest of a few."""
    names, found = relation.names, []
    for name in names:
        for point in points_of([other for other in names if other != name])[: 3 * len(names) - 2]:
            with suppress(Unreadable):
                if roots := rational_roots(difference_of(relation, [name], point)):
                    found.append([{name: root, **point} for root in roots])
    return min(found, key=lambda points: len(spelled(points[0], relation)), default=[])


def _lost_solution(last: _Equation, relation: Relation) -> Decision | None:
    earlier, later = _solutions(last.relation), _solutions(relation)
    sides = last.relation.left, last.relation.right, relation.left, relation.right
    if any("." in number for side in sides for number in side.numbers):
        ours, theirs = ([point[relation.names[0]] for point in points] for points in (earlier, later))
        # Rounded coefficients move a root a little.
        if len(ours) != 1 or any(abs(root - ours[0]) * 100 <= abs(ours[0]) for root in theirs):
            return None
    if earlier:
        solution = " or ".join(spelled(point, relation) for point in earlier)
        fault = f"it does not keep the solution ({solution}) of the equation before it"
        return refuted(relation, relation, earlier[0], solution, fault)
    if later:
        before = f"{shown(last.relation.left.tree)} = {shown(last.relation.right.tree)}"
        fault = f"{spelled(later[0], relation)} does not solve the equation before it"
        return refuted(relation, last.relation, later[0], before, fault)
    return _lost_irrational_root(last, relation)


def _lost_irrational_root(last: _Equation, relation: Relation) -> Decision | None:
    """Where the last equation is a quadratic that does not factor, test one of its roots."""
    if len(relation.names) > 1 or degree_of(last.polynomial) != 2:
        return None
    a, b, c = (mpq(str(last.polynomial.get((power,), 0))) for power in (2, 1, 0))
    root = node("div", node("add", -b, node("sqrt", b * b - 4 * a * c)), 2 * a)
    sides = [substituted(side.tree, {relation.names[0]: root}) for side in (relation.left, relation.right)]
    if are_equal(*map(value_of_tree, sides)) is not False:
        return None
    solution = f"{shown(relation.names[0])} = {shown(root)}"
    fault = f"it does not keep the solution ({solution}) of the equation before it"
    explanation = Explanation(f"{shown(relation.left.tree)} = {shown(relation.right.tree)}", solution, fault)
    return Decision(Verdict.WRONG, witness=" != ".join(map(for_oracle, sides)), explanation=explanation)
