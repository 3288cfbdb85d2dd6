"""Equations in unknowns: each must keep the solution of the one before it."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.explanations import equation_of
from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.arithmetic.roots import roots_of, substituted
from mathaudit.text.arithmetic.rounding import is_rounding
from mathaudit.text.arithmetic.sides import Side
from mathaudit.text.arithmetic.steps import UNREAD, Decision, Explanation, Verdict, exact, wrong
from mathaudit.text.numbers import Unreadable, written

MAX_TOKENS = 120
_MAX_GAP = 200


class _Known(NamedTuple):
    """What the latest equation says of an unknown."""

    roots: list[mpq]
    end: int
    size: int
    is_firm: bool
    """Whether the next equation in the unknown has to follow from it."""
    is_pending: bool = False
    """Whether it gives the unknown as a sum that is still to be worked out."""


class Algebra:
    """The unknowns of one solution, as its equations go by."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[str, _Known] = {}

    def decide(self, left: Side, right: Side) -> Decision | None:
        """None for a mere definition, such as `n = 3 + 4`. An equation that sets up a problem is unread."""
        names = left.unknowns | right.unknowns
        try:
            if left.broken or right.broken or len(left.tokens) + len(right.tokens) > MAX_TOKENS:
                raise Unreadable("a side is broken or too long")
            return (
                self._decide_one(min(names), left, right)
                if len(names) == 1
                else self._decide_several(left, right)
            )
        except Unreadable:
            self._loosen(names)
            return UNREAD

    def _decide_one(self, name: str, left: Side, right: Side) -> Decision | None:
        tokens, known = left.tokens + right.tokens, self._known.get(name)
        number, unknown = (right, left) if left.unknowns else (left, right)
        is_solved = len(unknown.tokens) == 1 and not number.unknowns
        is_plain = not (left.loose or right.loose or _has_inner_words(left)) and right.relation == "="
        is_firm = is_plain and not is_solved
        is_pending = is_plain and is_solved and right.operations > 0 and not _has_inner_words(right)
        for root in known.roots if known else ():
            if known and (value := _balance(left, right, {name: root})) is not None:
                if not left.is_result:
                    is_firm = is_firm and known.is_firm and not _may_have_more_roots(tokens)
                    self._known[name] = _Known(known.roots, right.end, len(tokens), is_firm, is_pending)
                return exact(value)
        roots = [evaluate(number.tokens)] if is_solved else roots_of(left.tokens, right.tokens, name)
        if roots is None:
            return Decision(Verdict.EXACT)
        if left.is_result and left.unknowns and right.unknowns:
            raise Unreadable("a chain may run on from one expression to another")
        self._known[name] = _Known(roots, right.end, len(tokens), is_firm, is_pending)
        if known and len(roots) == len(known.roots) == 1:
            (root,), (earlier,) = roots, known.roots
            if is_solved and right.operands and len(right.tokens) == 1 and _rounds(earlier, right):
                return Decision(Verdict.ROUNDED, earlier, printed=root)
            is_bound = known.is_firm or (is_solved and self._works_out(known, left, right))
            follows = is_bound and is_plain and self._follows(known, left, len(tokens))
            if follows and not _is_estimate(root, earlier, left, right):
                return _unkept(left, right, name, earlier)
        return None if is_solved and not (known and known.is_firm) else UNREAD

    def _decide_several(self, left: Side, right: Side) -> Decision:
        """Never wrong. With all unknowns but one solved, it gives that one."""
        names = left.unknowns | right.unknowns
        self._loosen(names)
        values = {name: known.roots[0] for name in names if (known := self._known.get(name)) and known.roots}
        if len(unsolved := names - values.keys()) == 1:
            roots = roots_of(
                substituted(left.tokens, values), substituted(right.tokens, values), min(unsolved)
            )
            self._known[min(unsolved)] = _Known(roots or [], right.end, 0, is_firm=False)
        elif not unsolved and (value := _balance(left, right, values)) is not None:
            return exact(value)
        return UNREAD

    def _loosen(self, names: frozenset[str]) -> None:
        for name in names & self._known.keys():
            self._known[name] = self._known[name]._replace(is_firm=False)

    def _works_out(self, known: _Known, left: Side, right: Side) -> bool:
        """`x = 3 * 12`, and on the next line `x = 36`. With a power in sight, these may be two solutions."""
        if not known.is_pending or right.operations or left.start - known.end > _MAX_GAP:
            return False
        gap = self._text[known.end : left.start]
        return "\n" in gap and gap.isspace() and not self._has_powers

    @cached_property
    def _has_powers(self) -> bool:
        return any(sign in self._text for sign in ("^", "²", "√", "±", "|", ")("))

    def _follows(self, known: _Known, left: Side, size: int) -> bool:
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


def _unkept(left: Side, right: Side, name: str, root: mpq) -> Decision:
    solution = f"{name} = {written(root)}"
    fault = f"it does not keep the solution ({solution}) of the equation before it"
    ours, theirs = (substituted(side.tokens, {name: root}) for side in (left, right))
    return wrong(ours, theirs, Explanation(equation_of(left.tokens, right.tokens), solution, fault))


def _balance(left: Side, right: Side, values: Mapping[str, mpq]) -> mpq | None:
    """The value of both sides, if they have the same."""
    try:
        value = evaluate(substituted(left.tokens, values))
        return value if value == evaluate(substituted(right.tokens, values)) else None
    except Unreadable:
        return None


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
