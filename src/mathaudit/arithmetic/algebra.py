"""Equations in unknowns: each must keep the solution of the one before it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from gmpy2 import mpq

from mathaudit.arithmetic import vocabulary
from mathaudit.arithmetic.claims import UNREAD, Decision, wrong
from mathaudit.arithmetic.expression import Token, evaluate
from mathaudit.arithmetic.numbers import Unreadable
from mathaudit.arithmetic.rounding import is_rough, is_rounding
from mathaudit.arithmetic.sides import Side
from mathaudit.arithmetic.steps import Verdict

MAX_TOKENS = 120
MAX_DEGREE = 4
_MAX_GAP = 200


class _Known(NamedTuple):
    """What the latest equation says of an unknown."""

    roots: list[mpq]
    end: int
    size: int
    is_firm: bool
    """Whether the next equation in the unknown has to follow from it."""


class Algebra:
    """The unknowns of one solution, as its equations go by."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[str, _Known] = {}

    def decide(self, left: Side, right: Side) -> Decision | None:
        """None for a mere definition, such as `n = 3 + 4`."""
        names = left.unknowns | right.unknowns
        try:
            if left.broken or right.broken or len(left.tokens) + len(right.tokens) > MAX_TOKENS:
                raise Unreadable("a side is broken")
            return self._decide(names, left, right)
        except Unreadable:
            self._loosen(names)
            return UNREAD

    def _decide(self, names: frozenset[str], left: Side, right: Side) -> Decision | None:
        is_solved = any(
            len(a.tokens) == 1 and a.unknowns and not b.unknowns for a, b in [(left, right), (right, left)]
        )
        if len(names) > 1:
            return self._decide_several(names, left, right)
        (name,) = names
        known = self._known.get(name)
        size = len(left.tokens) + len(right.tokens)
        is_plain = not (left.loose or right.loose or _has_inner_words(left) or right.relation != "=")
        is_firm = is_plain and not is_solved
        for root in known.roots if known else ():
            if (value := _value_at(left, {name: root})) is not None and value == _value_at(
                right, {name: root}
            ):
                assert known
                if not left.left:
                    self._known[name] = _Known(known.roots, right.end, size, is_firm and known.size > 0)
                return Decision(Verdict.EXACT, value, printed=value)
        if is_solved:
            roots = [evaluate((right if left.unknowns else left).tokens)]
        elif (roots := _roots(left.tokens, right.tokens, {}, name)) is None:
            return Decision(Verdict.EXACT)
        if left.left and left.unknowns and right.unknowns:
            self._loosen(names)
            return UNREAD
        self._known[name] = _Known(roots, right.end, size, is_firm)
        if not known or not known.roots:
            return None if is_solved else UNREAD
        values = {name: known.roots[0]}
        exact, printed = evaluate(_with(left.tokens, values)), evaluate(_with(right.tokens, values))
        if is_solved and len(right.tokens) == 1 and right.operands and _rounds(exact, right):
            return Decision(Verdict.ROUNDED, exact, printed=printed)
        follows = known.is_firm and is_plain and size <= known.size and self._runs_on(known.end, left)
        if (
            follows
            and len(roots) == len(known.roots) == 1
            and not _is_estimate(roots[0], known.roots[0], left, right)
        ):
            return wrong(_with(left.tokens, values), _with(right.tokens, values))
        return None if is_solved and not known.is_firm else UNREAD

    def _decide_several(self, names: frozenset[str], left: Side, right: Side) -> Decision:
        """Never wrong. With all but one unknown solved, it gives that one."""
        self._loosen(names)
        values = {n: k.roots[0] for n in names if (k := self._known.get(n)) and len(k.roots) == 1}
        if len(unsolved := names - values.keys()) == 1:
            (name,) = unsolved
            self._known[name] = _Known(
                _roots(left.tokens, right.tokens, values, name) or [], right.end, 0, False
            )
        elif (
            not unsolved
            and (value := _value_at(left, values)) is not None
            and value == _value_at(right, values)
        ):
            return Decision(Verdict.EXACT, value, printed=value)
        return UNREAD

    def _loosen(self, names: frozenset[str]) -> None:
        for name in names & self._known.keys():
            self._known[name] = self._known[name]._replace(is_firm=False)

    def _runs_on(self, end: int, left: Side) -> bool:
        """Whether nothing between two equations suggests that the second is a new one."""
        if left.start - end > _MAX_GAP or left.left or left.neighbour and left.neighbour.unknowns:
            return False
        gap = self._text[end : left.start]
        return left.start > end and not vocabulary.SUPPOSING.search(gap) and "=" not in gap


def _has_inner_words(side: Side) -> bool:
    return any(operand.words or operand.percent or operand.clock for operand in side.operands)


def _rounds(exact: mpq, right: Side) -> bool:
    result = right.operands[0]
    scale = mpq(1, 100) if result.percent else 1
    return exact.denominator > 1 and is_rounding(exact, result.value, result.digits, scale=scale, stated=True)


def _is_estimate(root: mpq, earlier: mpq, left: Side, right: Side) -> bool:
    """Rounded coefficients move the root a little, and a percent or a change of measure by a factor."""
    has_decimals = any("." in operand.digits for operand in left.operands + right.operands)
    rescaled = any(o.percent or o.unit.measures and o.words for o in right.operands) and (
        root == 0 or earlier == 0 or (root / earlier).denominator == 1 or (earlier / root).denominator == 1
    )
    return rescaled or (
        has_decimals
        and is_rough(earlier * 5, earlier * 4 + root * 1)
        and abs(root - earlier) * 100 <= abs(earlier)
    )


def _with(tokens: Sequence[Token], values: Mapping[str, Any]) -> list[Token]:
    return [values.get(token, token) if isinstance(token, str) else token for token in tokens]


def _value_at(side: Side, values: Mapping[str, mpq]) -> mpq | None:
    try:
        return evaluate(_with(side.tokens, values))
    except Unreadable:
        return None


@cache
def _rational_functions() -> Any:
    from sympy import QQ
    from sympy.polys.fields import field

    return field("x", QQ)[0]


def _roots(left: list[Token], right: list[Token], values: Mapping[str, mpq], name: str) -> list[mpq] | None:
    """Every solution, if all are rational, or else none. None if the equation holds for any value."""
    tokens = ["(", *left, ")", "-", "(", *right, ")"]
    exponents = [tokens[index + 1 : index + 4] for index, token in enumerate(tokens) if token == "^"]
    if "√" in tokens or "//" in tokens or len(exponents) > MAX_DEGREE or not all(map(_is_small, exponents)):
        raise Unreadable("not a rational function of low degree")
    functions = _rational_functions()
    difference = functions(evaluate(_with(tokens, {**values, name: functions.gens[0]})))
    polynomial = difference.numer
    if not polynomial:
        return None
    if polynomial.degree() > MAX_DEGREE:
        raise Unreadable("the degree is too high")
    factors = (
        [polynomial] if polynomial.degree() == 1 else [factor for factor, _ in polynomial.factor_list()[1]]
    )
    if any(factor.degree() != 1 for factor in factors):
        return []
    return sorted((mpq(str(-factor.coeff(1) / factor.LC)) for factor in factors), reverse=True)


def _is_small(following: list[Token]) -> bool:
    """Whether an exponent is a small number, bare or in brackets, and no tower."""
    exponent, after = (
        (following[1], following[2]) if following[0] == "(" and len(following) == 3 else (following[0], ")")
    )
    return not isinstance(exponent, str) and exponent <= MAX_DEGREE and after == ")" and "^" not in following
