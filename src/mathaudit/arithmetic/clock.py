"""The verdict on a sum of clock times and durations, worked in minutes on a twelve-hour dial."""

import re

from gmpy2 import mpq

from mathaudit.arithmetic.decision import UNREAD, Decision, exact, wrong
from mathaudit.arithmetic.explanations import clock_time, differing, equation_of, measured, with_measures
from mathaudit.arithmetic.expression import Token, evaluate
from mathaudit.arithmetic.sides import Operand, Side

_HALF_DAY = 720
_HOUR_OF_DAY = re.compile(r"(?i)(?:[ap]\.?m|o['’]clock|noon|midnight)\b")


def is_clock(operand: Operand) -> bool:
    return operand.clock or bool(operand.words and _HOUR_OF_DAY.match(operand.words))


def decide_time(left: Side, right: Side) -> Decision:
    if left.broken or right.broken:
        return UNREAD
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
        and not (left.loose or right.loose or left.neighbour or right.follower or right.operations)
        and right.relation == "="
    )
    if not is_certain:
        return UNREAD
    equation = equation_of(with_measures(left), with_measures(right))
    return wrong(ours, theirs, differing(equation, _expected(value, left, right.operands[0])))


def _expected(minutes: mpq, left: Side, result: Operand) -> str:
    """A time of day or a duration, as the result is."""
    if not is_clock(result):
        is_span = "".join(operand.words[:1] for operand in left.operands).lower() == "ap"  # 9 am - 5 pm
        return measured((-minutes if is_span else minutes) % _HALF_DAY / result.unit.size, result)
    if any(is_clock(operand) and operand.value >= 13 * 60 for operand in [*left.operands, result]):
        return clock_time(minutes % (2 * _HALF_DAY))
    return clock_time((minutes - 60) % _HALF_DAY + 60)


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
