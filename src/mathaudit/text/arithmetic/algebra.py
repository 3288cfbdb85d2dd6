"""Equations in unknowns: each must keep the solution of the one before it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.expression import Token, evaluate, under_fraction_bars
from mathaudit.text.arithmetic.rounding import is_rounding
from mathaudit.text.arithmetic.sides import Side
from mathaudit.text.arithmetic.steps import (
    Decision,
    Explanation,
    Reason,
    Verdict,
    equation_of,
    exact,
    unread,
    wrong,
)
from mathaudit.text.number_style import Style, style_in
from mathaudit.text.numbers import Unreadable

MAX_TOKENS = 120
MAX_DEGREE = 4
_MAX_POWERS = 3
_MAX_GAP = 200  # characters
_MAX_BARRED = 30
_JOINED = re.compile(r"[\s$,()]*+(?:or|and|OR|&)[\s$()]*+")


class _Solved(NamedTuple):
    """What the latest equation says of an unknown."""

    roots: list[mpq]
    end: int
    size: int
    is_binding: bool
    """Whether the next equation in the unknown has to follow from it."""
    is_pending: bool = False
    """Whether it gives the unknown as a sum that is still to be worked out."""
    sides: tuple[Sequence[Token], Sequence[Token]] = ((), ())


class Algebra:
    """The unknowns of one solution, as its equations go by."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[str, _Solved] = {}

    def decide(self, left: Side, right: Side) -> Decision | None:
        """None for a mere definition, such as `n = 3 + 4`. An equation that sets up a problem is unread."""
        names = left.unknowns | right.unknowns
        if left.unreadable or right.unreadable:
            self._unbind(names)
            return unread(Reason.UNKNOWN_NOTATION)
        try:
            if len(left.tokens) + len(right.tokens) > MAX_TOKENS:
                raise Unreadable("the equation is too long")
            return (
                self._decide_one(min(names), left, right)
                if len(names) == 1
                else self._decide_several(left, right)
            )
        except Unreadable:
            self._unbind(names)
            return unread(Reason.NOT_COMPUTABLE)

    def _decide_one(self, name: str, left: Side, right: Side) -> Decision | None:
        tokens, known = left.tokens + right.tokens, self._known.get(name)
        number, unknown = (right, left) if left.unknowns else (left, right)
        is_solved = len(unknown.tokens) == 1 and not number.unknowns
        is_plain = right.relation == "=" and not (
            left.ambiguous or right.ambiguous or right.exclaimed or _has_inner_words(left)
        )
        is_alternative = known and _JOINED.fullmatch(self._text, known.end, left.start)
        is_binding = is_plain and not is_solved and not is_alternative
        sides = left.tokens, right.tokens
        is_pending = is_plain and is_solved and right.operations > 0 and not _has_inner_words(right)
        for root in known.roots if known else ():
            if known and (value := _common_value(left, right, {name: root})) is not None:
                if not left.is_result:
                    is_binding = is_binding and known.is_binding and not _may_have_more_roots(tokens)
                    self._known[name] = _Solved(
                        known.roots, right.end, len(tokens), is_binding, is_pending, sides
                    )
                return exact(value)
        roots = [evaluate(number.tokens)] if is_solved else _roots(left.tokens, right.tokens, name)
        if roots is None:
            return Decision(Verdict.EXACT)
        if left.is_result and left.unknowns and right.unknowns:
            self._unbind(frozenset([name]))
            return unread(Reason.RUNNING_CHAIN)
        self._known[name] = _Solved(roots, right.end, len(tokens), is_binding, is_pending, sides)
        if known and len(roots) == len(known.roots) == 1:
            (root,), (earlier,) = roots, known.roots
            if is_solved and right.operands and len(right.tokens) == 1 and _rounds(earlier, right):
                return Decision(Verdict.ROUNDED, earlier, printed=root)
            is_bound = known.is_binding or (is_solved and self._evaluates_pending(known, left, right))
            follows = is_bound and is_plain and self._follows(known, left, len(tokens))
            if follows and not _is_estimate(root, earlier, left, right):
                if _holds_with_bars(*known.sides, {name: root}) or _holds_with_bars(*sides, {name: earlier}):
                    return unread(Reason.OTHER_LEFT_SIDE)
                style = style_in(self._text[left.start : right.end], None)
                return _lost_solution(left, right, name, earlier, style)
        return None if is_solved and not (known and known.is_binding) else unread(Reason.NEW_EQUATION)

    def _decide_several(self, left: Side, right: Side) -> Decision:
        """An equation in several unknowns is never wrong. If only one is unsolved, solve for it."""
        names = left.unknowns | right.unknowns
        self._unbind(names)
        values = {name: known.roots[0] for name in names if (known := self._known.get(name)) and known.roots}
        if len(unsolved := names - values.keys()) == 1:
            roots = _roots(
                _substituted(left.tokens, values), _substituted(right.tokens, values), min(unsolved)
            )
            self._known[min(unsolved)] = _Solved(roots or [], right.end, 0, is_binding=False)
        elif not unsolved and (value := _common_value(left, right, values)) is not None:
            return exact(value)
        return unread(Reason.SEVERAL_UNKNOWNS)

    def _unbind(self, names: frozenset[str]) -> None:
        for name in names & self._known.keys():
            self._known[name] = self._known[name]._replace(is_binding=False)

    def _evaluates_pending(self, known: _Solved, left: Side, right: Side) -> bool:
        """`x = 3 * 12`, and on the next line `x = 36`. With a power in sight, these may be two solutions."""
        if not known.is_pending or right.operations or left.start - known.end > _MAX_GAP:
            return False
        gap = self._text[known.end : left.start]
        return "\n" in gap and gap.isspace() and not self._has_powers

    @cached_property
    def _has_powers(self) -> bool:
        return any(sign in self._text for sign in ("^", "²", "√", "±", "|", ")("))

    def _follows(self, known: _Solved, left: Side, size: int) -> bool:
        """Whether an equation is the last one simplified, with nothing between to suggest a new one."""
        if not 0 < left.start - known.end <= _MAX_GAP or left.is_result:
            return False
        gap = self._text[known.end : left.start].replace("=>", "")
        is_rearranged = not any(map(str.isalpha, gap)) or vocabulary.REARRANGING.search(gap)
        is_simpler = size < known.size or (size == known.size and is_rearranged)
        is_new = (
            "=" in gap or vocabulary.SUPPOSING.search(gap) or (left.neighbour and left.neighbour.unknowns)
        )
        return bool(is_simpler and not is_new)


def _lost_solution(left: Side, right: Side, name: str, root: mpq, style: Style) -> Decision:
    solution = f"{name} = {style.bare(root)}"
    fault = f"it does not keep the solution ({solution}) of the equation before it"
    ours, theirs = (_substituted(side.tokens, {name: root}) for side in (left, right))
    return wrong(ours, theirs, Explanation(equation_of(left.tokens, right.tokens), solution, fault))


def _common_value(left: Side, right: Side, values: Mapping[str, mpq]) -> mpq | None:
    """The value of both sides, if they have the same."""
    try:
        value = evaluate(_substituted(left.tokens, values))
        return value if value == evaluate(_substituted(right.tokens, values)) else None
    except Unreadable:
        return None


def _holds_with_bars(left: Sequence[Token], right: Sequence[Token], values: Mapping[str, mpq]) -> bool:
    """Whether it holds once a slash is read as a long fraction bar, as in `(4 + y) / 10 + y`."""
    ours, theirs = (set(_values_with_bars(_substituted(side, values))) for side in (left, right))
    return not ours.isdisjoint(theirs)


def _values_with_bars(tokens: Sequence[Token]) -> Iterator[mpq]:
    for reading in (tokens, *under_fraction_bars(tokens if len(tokens) <= _MAX_BARRED else ())):
        with suppress(Unreadable):
            yield evaluate(reading)


def _may_have_more_roots(tokens: list[Token]) -> bool:
    signs = "".join(token if isinstance(token, str) else "1" for token in tokens)
    return "^" in signs or ")*(" in signs


def _has_inner_words(side: Side) -> bool:
    return any(operand.words or operand.percent or operand.clock for operand in side.operands)


def _rounds(root: mpq, right: Side) -> bool:
    result = right.operands[0]
    scale = mpq(1, 100) if result.percent else 1
    return root.denominator > 1 and is_rounding(root, result.value, result.digits, scale=scale, stated=True)


def _is_estimate(root: mpq, earlier: mpq, left: Side, right: Side) -> bool:
    """Rounded coefficients move the root a little, and a percent or a change of measure by a factor."""
    is_rescaled = any(o.percent or (o.words and o.unit.measures) for o in right.operands)
    if is_rescaled and root and earlier and 1 in ((root / earlier).denominator, (earlier / root).denominator):
        return True
    has_decimals = any("." in operand.digits for operand in left.operands + right.operands)
    return has_decimals and abs(root - earlier) * 100 <= abs(earlier)


def _substituted(tokens: Sequence[Token], values: Mapping[str, Any]) -> list[Token]:
    return [values.get(token, token) if isinstance(token, str) else token for token in tokens]


def _roots(left: Sequence[Token], right: Sequence[Token], name: str) -> list[mpq] | None:
    """The solutions if all are rational, or else an empty list. None if the equation always holds."""
    tokens = ["(", *left, ")", "-", "(", *right, ")"]
    exponents = [tokens[index + 1 : index + 5] for index, token in enumerate(tokens) if token in {"^"}]
    if {"√", "//", "!"} & set(tokens) or len(exponents) > _MAX_POWERS or not all(map(_is_small, exponents)):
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
        return functions.ring(evaluate(_substituted(tokens, {name: functions.ring.gens[0]})))
    return functions(evaluate(_substituted(tokens, {name: functions.gens[0]}))).numer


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
    return not isinstance(exponent, str) and 0 <= exponent <= MAX_DEGREE and not is_tower
