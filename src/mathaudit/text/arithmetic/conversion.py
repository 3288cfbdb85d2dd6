"""The verdict on an equation between different units, or between clock times and durations."""

import re

from gmpy2 import mpq

from mathaudit.text.arithmetic.claims import decide_claim, rounds_to
from mathaudit.text.arithmetic.doubts import Mismatch, reason_to_doubt
from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.arithmetic.sides import Operand, Side
from mathaudit.text.arithmetic.steps import (
    Decision,
    Reason,
    Verdict,
    equation_of,
    exact,
    spelled,
    unread,
    wrong,
    wrong_value,
)
from mathaudit.text.number_style import DOLLARS
from mathaudit.text.numbers import written
from mathaudit.text.units import MEASURES, Measure

_HALF_DAY = 720  # minutes
_HOUR_OF_DAY = re.compile(r"(?i)(?:[ap]\.?m|o['’]clock|noon|midnight)\b")
_WORD = re.compile(r"[a-z]+|[/$€£¢²³]")
_UNIT_WORDS = {*MEASURES, "/", "per", "square", "cubic", "²", "³", "am", "pm", "mph", "kph", "mpg"}


def mixes_measures(operands: list[Operand]) -> bool:
    measures = {m for operand in operands if operand.words or operand.money for m in operand.unit.measures}
    dimensions = {measure.dimension for measure in measures}
    return len(dimensions) < len(measures) or "count" in dimensions


def is_conversion(left: Side, right: Side) -> bool:
    """`48 quarts = 12 gallons` has no operator, and is arithmetic all the same."""
    if not (left.operands and right.operands and left.has_words and right.has_words):
        return False
    ours, theirs = left.operands[0].unit.measures, right.operands[0].unit.measures
    return len(ours) == len(theirs) == 1 and ours != theirs and ours[0][:2] == theirs[0][:2]


def decide_converted(left: Side, right: Side, text: str) -> Decision:
    """Wrong only where the measures cancel, are all of one system and added, or cannot explain the gap."""
    plain = decide_claim(left, right, text)
    if left.unreadable or right.unreadable:
        return plain
    size = right.operands[0].unit.size
    ours, theirs = (["(", *_in_base_measures(side), ")", "/", size] for side in (left, right))
    value, printed = evaluate(ours), evaluate(theirs)
    if not left.divided_fractions and (value, printed) == (evaluate(left.tokens), evaluate(right.tokens)):
        return plain
    if value in (printed, right.operands[0].value):
        return exact(value)
    is_certain = _is_sum_in_one_system(left, right)
    if plain.verdict in (Verdict.EXACT, Verdict.ROUNDED) and not is_certain:
        return plain
    if rounds_to(value, left, right, text):
        return Decision(Verdict.ROUNDED, value, printed=printed)
    scaled = [] if is_certain else _scaling_measures(left, right)
    if scaled and plain.verdict is Verdict.WRONG and _is_within_factor_2(plain.exact, printed):
        return plain
    is_certain |= _has_fixed_factor(scaled) and _is_within_factor_2(value, printed)
    if not is_certain or left.neighbour or right.follower:
        return unread(Reason.MIXED_UNITS)
    if reason := reason_to_doubt(Mismatch(left, right, value, printed, text)):
        return unread(reason)
    equation = equation_of(_with_measures(left), _with_measures(right))
    return wrong(ours, theirs, wrong_value(equation, _with_unit(value, right.operands[0])))


def _scaling_measures(left: Side, right: Side) -> list[Measure]:
    """The measures that differ, if they are of one kind and converting them could only scale the result."""
    if right.operations or (left.has_words and not {"+", "-", "^", "//"}.isdisjoint(left.tokens)):
        return []
    measures = [measure for operand in left.operands + right.operands for measure in operand.unit.measures]
    mixed = [
        measure
        for measure in measures
        if measure.dimension == "count"
        or any(other.dimension == measure.dimension and other != measure for other in set(measures))
    ]
    kinds = {measure.dimension if measure.dimension == "time" else measure.system for measure in mixed}
    is_one_kind = len(kinds) == len({measure.dimension for measure in mixed}) == 1
    return mixed if is_one_kind and "coins" not in kinds else []


def _has_fixed_factor(measures: list[Measure]) -> bool:
    """Whether two measures always convert alike: an hour has 60 minutes, but a day may have 8 hours."""
    return len(measures) == 2 and all(
        measure.dimension != "count" and (measure.dimension != "time" or measure.size <= 60)
        for measure in measures
    )


def _is_within_factor_2(value: mpq, printed: mpq) -> bool:
    """Whether the gap is too small for a conversion: measures of one system differ by 2 or more."""
    return bool(value < 2 * printed and printed < 2 * value)


def _is_sum_in_one_system(left: Side, right: Side) -> bool:
    """Whether it only adds measures of one system, other than coins, which may be counted as things."""
    first, *others = {
        tuple(m.system + m.dimension for m in o.unit.measures) for o in left.operands + right.operands
    }
    is_sum = {"*", "/", "//", "^"}.isdisjoint(left.tokens + right.tokens)
    return is_sum and not others and len(first) == 1 and not first[0].startswith("coins")


def _in_base_measures(side: Side) -> list[Token]:
    tokens = list(side.tokens)
    for before, operand in zip([None, *side.operands], side.operands, strict=False):
        # The unit of `1/2 hour` belongs to the fraction, not to its denominator.
        under_bar = before and tokens[operand.index - 1] in {"/"} and _is_numerator(before)
        tokens[operand.index] = operand.value * operand.unit.size ** (-1 if under_bar else 1)
    return tokens


def _is_numerator(operand: Operand) -> bool:
    return not operand.words and not operand.money and operand.value < 10


def is_clock(operand: Operand) -> bool:
    return operand.clock or bool(operand.words and _HOUR_OF_DAY.match(operand.words))


def decide_time(left: Side, right: Side) -> Decision:
    if left.unreadable or right.unreadable:
        return unread(Reason.UNKNOWN_NOTATION)
    for bare in (60, 1):  # A number with no unit may be hours or minutes.
        ours, theirs = _in_minutes(left, bare), _in_minutes(right, bare)
        value, printed = evaluate(ours), evaluate(theirs)
        # `9 am - 5 pm` is a span, so a difference may run either way.
        if not (value - printed) % _HALF_DAY or ("-" in set(ours) and not (value + printed) % _HALF_DAY):
            return exact(printed / _minutes_in(right.operands[0], bare))
    operands = left.operands + right.operands
    is_certain = (
        all(is_clock(operand) or _is_duration(operand) for operand in operands)
        and any(map(_is_duration, operands))
        and {"*", "/", "//", "^"}.isdisjoint(left.tokens)
        and not (left.ambiguous or right.ambiguous or left.neighbour or right.follower or right.operations)
        and right.relation == "="
    )
    if not is_certain:
        return unread(Reason.CLOCK_TIME)
    equation = equation_of(_with_measures(left), _with_measures(right))
    return wrong(ours, theirs, wrong_value(equation, _expected(value, left, right.operands[0])))


def _expected(minutes: mpq, left: Side, result: Operand) -> str:
    """A time of day or a duration, as the result is."""
    if not is_clock(result):
        is_span = "".join(operand.words[:1] for operand in left.operands).lower() == "ap"  # 9 am - 5 pm
        return _with_unit((-minutes if is_span else minutes) % _HALF_DAY / result.unit.size, result)
    if any(is_clock(operand) and operand.value >= 13 * 60 for operand in [*left.operands, result]):
        return _clock_time(minutes % (2 * _HALF_DAY))
    return _clock_time((minutes - 60) % _HALF_DAY + 60)


def _in_minutes(side: Side, bare: int) -> list[Token]:
    tokens = list(side.tokens)
    for operand in side.operands:
        tokens[operand.index] = operand.value * _minutes_in(operand, bare)
    return tokens


def _minutes_in(operand: Operand, bare: int) -> mpq:
    if is_clock(operand):
        return mpq(1 if operand.clock else 60)
    return operand.unit.size if _is_duration(operand) else mpq(bare)


def _is_duration(operand: Operand) -> bool:
    measures = operand.unit.measures
    return len(measures) == 1 and measures[0].system == "clock" and measures[0].size in (1, 60)


def _with_measures(side: Side) -> list[Token]:
    tokens = list(side.tokens)
    for operand in side.operands:
        tokens[operand.index] = _with_unit(operand.value, operand)
    return tokens


def _with_unit(value: mpq, like: Operand) -> str:
    """A value with the currency sign, clock notation and measures of an operand."""
    number = _clock_time(value) if like.clock else DOLLARS.shown(value) if like.money else spelled(value)
    words = _WORD.findall(like.words.lower().replace(".", ""))
    unit = [word for word in words if word in _UNIT_WORDS]
    while unit and unit[-1] in ("/", "per"):
        unit.pop()
    return " ".join([number, *unit]).replace(" / ", "/").replace(" ²", "²").replace(" ³", "³")


def _clock_time(minutes: mpq) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours}:{'0' * (rest < 10)}{written(rest)}"
