"""The verdict on a relation between two sides that have no unknowns."""

import operator
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from gmpy2 import mpq

from mathaudit.text.arithmetic.rounding import is_rough, is_rounding, unit_of_last_place
from mathaudit.text.arithmetic.steps import (
    EXACT,
    Decision,
    Explanation,
    Reason,
    Verdict,
    exact,
    unread,
    wrong_value,
)
from mathaudit.text.arithmetic.typeset.terms import Relation, Term
from mathaudit.text.arithmetic.typeset.trees import (
    PI,
    Node,
    Tree,
    for_oracle,
    is_a,
    node,
    operations_of,
    shown,
)
from mathaudit.text.arithmetic.typeset.values import Value, residue_of, value_of_tree
from mathaudit.text.number_style import Style
from mathaudit.text.numbers import Unreadable

_ORDERS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
_NEGATIONS = {"<": ">=", "≤": ">", ">": "<=", "≥": "<", "≠": "=="}
_TO_DEGREES = node("div", mpq(180), PI)
_INVERSES = {"asin", "acos", "atan"}
_SHORT = 40  # characters
_MAX_NUDGED = 20  # decimals
_SLACK = mpq(1, 100)
_PRECISE = mpq(3, 1000)
_CONVERSIONS = {mpq(n) for n in (3, 7, 9, 12, 16, 24, 27, 36, 60, 144, 1728, 3600, 5280)}


def decide_numbers(relation: Relation) -> Decision:
    """Exact if some reading of the sides holds, and wrong only if every reading is shown to fail."""
    left, sign, right, _ = relation
    try:
        ours, theirs = value_of_tree(left.tree), value_of_tree(right.tree)
        outcomes = [_holds(ours, sign, theirs)]
        for first, second in () if outcomes[0] else _other_readings(left, right):
            with suppress(Unreadable):
                values = value_of_tree(first), value_of_tree(second)
                outcomes.append(_holds(values[0], sign, values[1]))
                if outcomes[-1]:
                    ours, theirs = values
                    break
        if "±" in left.marks & right.marks and outcomes[-1]:
            return _decide_both_signs(relation)
        if outcomes[-1]:
            rational = next((value for value in (ours, theirs) if isinstance(value, mpq)), None)
            return Decision(EXACT) if rational is None or sign in _NEGATIONS else exact(rational)
        if None in outcomes:
            return unread(Reason.UNPROVEN)
        return _excused(relation, ours, theirs) or _refuted(relation, ours, theirs)
    except Unreadable:
        return unread(Reason.NOT_COMPUTABLE)


def _decide_both_signs(relation: Relation) -> Decision:
    """Sides with `±` that share one value are equal only if they share the other."""
    ours, theirs = ([*map(value_of_tree, side.readings)] for side in (relation.left, relation.right))
    is_equal = all(any(are_equal(value, other) for other in theirs) for value in ours)
    return Decision(EXACT) if is_equal else unread(Reason.AMBIGUOUS_NOTATION)


def decide_congruence(relation: Relation, modulus: int) -> Decision:
    left, sign, right, _ = relation
    try:
        ours, theirs = residue_of(left.tree, modulus), residue_of(right.tree, modulus)
        if (ours == theirs) == (sign != "≠"):
            printed = value_of_tree(right.tree) if right.is_number else mpq(ours)
            return Decision(EXACT) if sign == "≠" or isinstance(printed, Node) else exact(printed)
        values = value_of_tree(left.tree), value_of_tree(right.tree)
    except Unreadable:
        return unread(Reason.NOT_COMPUTABLE)
    is_whole = all(isinstance(value, mpq) and value.denominator == 1 for value in values)
    if sign == "≠" or not is_whole or (left.marks | right.marks) & {"doubtful", "second"}:
        return unread(Reason.AMBIGUOUS_NOTATION)
    witness = " != ".join(for_oracle(node("mod", side.tree, mpq(modulus))) for side in (left, right))
    equation = f"{shown(left.tree)} ≡ {shown(right.tree)} (mod {modulus})"
    fault = f"the left side is {ours} modulo {modulus}"
    return Decision(
        Verdict.WRONG, mpq(ours), witness, (), mpq(theirs), Explanation(equation, str(ours), fault)
    )


def _other_readings(left: Term, right: Term) -> Iterator[tuple[Tree, Tree]]:
    """Notation with two meanings, degrees against radians, and `%` as a mere unit."""
    yield from list(product(left.readings, right.readings))[1:]
    for mark, factor in (("degree", _TO_DEGREES), ("%", mpq(100))):
        if mark in left.marks | right.marks or (mark == "degree" and operations_of(left.tree) & _INVERSES):
            yield node("mul", left.tree, factor), right.tree
            yield left.tree, node("mul", right.tree, factor)


def are_equal(left: Tree, right: Tree) -> bool | None:
    """Of two values. None if neither can be shown."""
    if isinstance(left, mpq) and isinstance(right, mpq):
        return bool(left == right)
    if is_a(left, "tuple") or is_a(right, "tuple"):
        outcomes = [are_equal(*pair) for pair in _entries(left, right)]
        return False if False in outcomes else None if None in outcomes else True
    from mathaudit.text.arithmetic.typeset import irrational  # loads SymPy

    return irrational.are_equal(left, right)


def _entries(left: Tree, right: Tree) -> list[tuple[Tree, Tree]]:
    match left, right:
        case Node("tuple", ours), Node("tuple", theirs) if len(ours) == len(theirs):
            return list(zip(ours, theirs, strict=True))
    raise Unreadable("the sides are of different shapes")


def _bounds(value: Value) -> tuple[mpq, mpq]:
    if isinstance(value, mpq):
        return value, value
    from mathaudit.text.arithmetic.typeset.irrational import bounds_of  # loads SymPy

    return bounds_of(value)


def _holds(left: Value, sign: str, right: Value) -> bool | None:
    if sign not in _ORDERS:
        equal = are_equal(left, right)
        return equal if equal is None else equal == (sign != "≠")
    low, high = _bounds(value_of_tree(node("add", left, node("neg", right))))
    if low > 0 or high < 0 or low == high:
        return bool(_ORDERS[sign](low, 0))
    return sign in "≤≥" if are_equal(left, right) else None


def _excused(relation: Relation, ours: Value, theirs: Value) -> Decision | None:
    """The verdict where the relation fails as it is printed, but may be meant otherwise."""
    left, sign, right, _ = relation
    marks = left.marks | right.marks
    operations = operations_of(left.tree) | operations_of(right.tree)
    in_degrees = [node("mul", ours, _TO_DEGREES)] if operations & _INVERSES or "degree" in right.marks else []
    for value in () if sign in _NEGATIONS else [ours, *in_degrees, *left.readings[1:]]:
        with suppress(Unreadable):  # Complex numbers and tuples are not rounded.
            if near := _decide_near(relation, value_of_tree(value), theirs):
                return near
    if operations & _INVERSES:  # Another branch may be meant.
        return unread(Reason.AMBIGUOUS_NOTATION)
    if marks & {"doubtful", "column"} or (is_a(ours, "tuple") and _is_bare(left)):
        return unread(Reason.AMBIGUOUS_NOTATION)
    if (left.spelling + right.spelling).count("i") == 1 and not (left.kinds | right.kinds) & {
        "^",
        "|",
        "sqrt",
    }:
        return unread(Reason.NEW_EQUATION)  # `2i + 1 = 5`
    match right.tree:
        case Node("add" | "mul" | "div", (mpq() as opening, *_)) if sign == "=" and right.kinds & {*"+-*/"}:
            is_rational = isinstance(ours, mpq) and isinstance(theirs, mpq)
            if right.lexemes[0].kind == "number" and is_rational and opening == ours:
                return unread(Reason.RUNNING_CHAIN)
    return None


def _is_bare(side: Term) -> bool:
    """`(12, 18) = (6, 12)` may be greatest common divisors, or two cases."""
    return side.kinds <= {"number", *"(),-{}"}


def _decide_near(relation: Relation, ours: Value, theirs: Value) -> Decision | None:
    left, sign, right, _ = relation
    if left.is_number and not right.is_number:
        left, right, ours, theirs = right, left, theirs, ours
    bounds, printed = _bounds(ours), _bounds(theirs)[0]
    stated = sign == "≈" or "cut" in right.marks
    if (scale := _scale_of(right)) and all(
        is_rounding(bound, printed, right.numbers[0], scale=scale, stated=stated) for bound in bounds
    ):
        return Decision(Verdict.ROUNDED, ours if isinstance(ours, mpq) else None, printed=printed)
    value, has_decimals = bounds[0], any("." in n and "\\" not in n for n in left.numbers + right.numbers)
    error = abs(value - printed)
    if sign == "≈" and not _is_far_off(left, right, value, error):
        return unread(Reason.ESTIMATE)
    if sign != "≈" and has_decimals and error <= _slack(left, right, ours) * abs(value):
        return unread(Reason.ROUNDED_OPERAND)
    if isinstance(ours, Node) and has_decimals and 2 * error <= _spread(left) + _spread(right):
        return unread(Reason.ROUNDED_OPERAND)
    is_converted = value and printed and is_conversion(abs(value / printed), has_decimals)
    if "unit" in left.marks | right.marks and (is_converted or len(left.units | right.units) > 1):
        return unread(Reason.UNSTATED_UNIT)
    return None


def _is_far_off(left: Term, right: Term, value: mpq, error: mpq) -> bool:
    """Whether an estimate misses by more than a twentieth, or by more than the printed digits allow."""
    if not (scale := _scale_of(right)):
        return False
    unit = unit_of_last_place(right.numbers[0]) * scale
    if error <= max(unit, 3 * _spread(left)):
        return False
    is_precise = "." in right.numbers[0] and error > max(10 * unit, _PRECISE * abs(value))
    return is_precise or not is_rough(value, value + error)


def _spread(side: Term) -> mpq:
    """How far the side's value moves, if each of its decimals is off by one in the last place."""
    value = _bounds(value_of_tree(side.tree))[0]
    others = islice(side.nudged(), _MAX_NUDGED)
    return sum((abs(_bounds(value_of_tree(other.tree))[0] - value) for other in others), mpq(0))


def _scale_of(side: Term) -> mpq | None:
    """What a unit of the side's digits is worth, if it is one number, or one times a power of ten."""
    if side.is_number:
        return mpq(1, 100) if "%" in side.marks else mpq(1)
    match side.tree:
        case Node("mul", (mpq() | Node("neg", (mpq(),)), Node("pow", (mpq() as base, _)) as power)) if (
            base == 10
        ):
            scale = value_of_tree(power)
            return scale if isinstance(scale, mpq) and "." in side.numbers[0] else None
    return None


def _slack(left: Term, right: Term, value: Value) -> mpq:
    """The relative error that rounded decimals explain."""
    is_rounded = any(unit_of_last_place(number) < mpq(1, 10) for number in left.numbers + right.numbers)
    return _SLACK if is_rounded or isinstance(value, Node) or "^" in left.kinds else mpq(0)


def is_conversion(ratio: mpq, roughly: bool) -> bool:
    """Whether a ratio is a power of ten, or that of two common measures."""
    ratio = max(ratio, 1 / ratio)
    power = mpq(10) ** (len(str(int(2 * ratio))) - 1)
    return ratio in _CONVERSIONS or (power > 1 and abs(ratio - power) <= roughly * power / 20)


def _refuted(relation: Relation, ours: Value, theirs: Value) -> Decision:
    left, sign, right, _ = relation
    equation = f"{shown(left.tree)} {sign} {shown(right.tree)}"
    first, second, expected = left.tree, right.tree, _described(ours, relation.style)
    if is_a(ours, "tuple"):
        if sign == "≠":
            return unread(Reason.AMBIGUOUS_NOTATION)
        ours, theirs = next(pair for pair in _entries(ours, theirs) if are_equal(*pair) is False)
        first, second = ours, theirs
    witness = f"{for_oracle(first)} {_NEGATIONS.get(sign, '!=')} {for_oracle(second)}"
    if sign in _NEGATIONS or not (right.is_number or isinstance(theirs, Node)) or left.is_number:
        other = _described(value_of_tree(right.tree), relation.style)
        fault = f"the left side is {expected}, and the right side is {other}"
        explanation = Explanation(equation, expected, fault)
    else:
        explanation = wrong_value(equation, expected)
    value, printed = (side if isinstance(side, mpq) else None for side in (ours, theirs))
    return Decision(Verdict.WRONG, value, witness, (), printed, explanation)


def _described(value: Tree, style: Style) -> str:
    if not isinstance(value, Node):
        return style.bare(value)
    if value.name == "tuple":
        return f"({', '.join(_described(entry, style) for entry in value.operands)})"
    from mathaudit.text.arithmetic.typeset.irrational import simplified  # loads SymPy

    short = simplified(value)
    return short if short and len(short) <= _SHORT else shown(value)
