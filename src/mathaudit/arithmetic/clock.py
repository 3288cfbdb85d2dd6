"""Sums of clock times and durations, worked in minutes."""

import re

from gmpy2 import mpq

from mathaudit.arithmetic.expression import Token, evaluate
from mathaudit.arithmetic.sides import Operand, Side

_HALF_DAY = 720
_HOUR_OF_DAY = re.compile(r"(?i)(?:[ap]\.?m|o['’]clock|noon|midnight)\b")


def is_clock(operand: Operand) -> bool:
    return operand.clock or bool(_HOUR_OF_DAY.match(operand.words))


def in_minutes(side: Side, bare: int) -> list[Token]:
    """The side's tokens, with `bare` minutes for each unit of a number that has none."""
    tokens = list(side.tokens)
    for operand in side.operands:
        tokens[operand.index] = operand.value * minutes_in(operand, bare)
    return tokens


def minutes_in(operand: Operand, bare: int) -> mpq:
    if is_clock(operand):
        return mpq(1 if operand.clock else 60)
    return operand.unit.size if is_duration(operand) else mpq(bare)


def is_duration(operand: Operand) -> bool:
    measures = operand.unit.measures
    return len(measures) == 1 and measures[0].system == "clock" and measures[0].size in (1, 60)


def same_time(left: list[Token], right: list[Token]) -> bool:
    """Equal on a twelve-hour dial. `9 am - 5 pm` is a span, so a difference may run either way."""
    worked, printed = evaluate(left), evaluate(right)
    return not (worked - printed) % _HALF_DAY or ("-" in left and not (worked + printed) % _HALF_DAY)
