"""The full reader's verdict on an equation between numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.arithmetic import clock, vocabulary
from mathaudit.arithmetic.doubts import is_doubtful
from mathaudit.arithmetic.expression import Token, evaluate, witness_of
from mathaudit.arithmetic.numbers import Unreadable, value_of
from mathaudit.arithmetic.rounding import is_rough, is_rounding
from mathaudit.arithmetic.sides import Operand, Side
from mathaudit.arithmetic.steps import Verdict

_REMAINDER = re.compile(
    r"(?i)(?: [a-z]+){0,3}?,? *\(?(?:(?:(?:with|and) (?:a )?)?(?:remainder(?: of| is)?|r|rem\.?) *\$?([0-9]+)"
    r"|(?:with|and) \$?([0-9]+)(?: [a-z]+){0,2} (?:left|remain\w*|extra|spare))(?![0-9/]|[.,][0-9])"
)
_MAX_READINGS = 8


class Decision(NamedTuple):
    """The fields of a step that follow its text."""

    verdict: Verdict
    exact: mpq | None = None
    witness: str | None = None
    tokens: Sequence[Token] = ()
    printed: mpq | None = None


UNREAD = Decision(Verdict.UNREAD)


def wrong(left: Sequence[Token], right: Sequence[Token], *, as_printed: bool = False) -> Decision:
    return Decision(
        Verdict.WRONG, evaluate(left), witness_of(left, right), left if as_printed else (), evaluate(right)
    )


def decide(left: Side, right: Side, text: str) -> Decision:
    """Right if a natural reading makes it so. Wrong only if no other reading comes to mind."""
    if (
        not left.operands
        or not right.operands
        or isinstance(right.tokens[0], str)
        and right.tokens[0] in "*/^"
    ):
        return UNREAD
    try:
        if any(map(clock.is_clock, left.operands + right.operands)):
            return UNREAD if left.broken or right.broken else _decide_time(left, right)
        if (left.worded or right.worded) and _mixes_measures(left.operands + right.operands):
            return _decide_converted(left, right, text)
        return _decide_plain(left, right, text)
    except Unreadable:
        return UNREAD


def _decide_plain(left: Side, right: Side, text: str) -> Decision:
    results = list(_results(right))
    readings = list(_readings(left, right))
    for tokens, value in readings:
        if value in results:
            return Decision(Verdict.EXACT, value, None, tokens, value)
    if left.broken or right.broken or not readings:
        return UNREAD
    tokens, exact = readings[0]
    if remainder := _decide_remainder(left, right, text):
        return remainder
    if not right.operations:
        for rounded_tokens, value in readings:
            if _rounds(value, left, right, text):
                return Decision(Verdict.ROUNDED, value, None, rounded_tokens, evaluate(right.tokens))
    printed = evaluate(right.tokens)
    if is_doubtful(left, right, exact, printed, text) or _is_near(exact, printed, left, right):
        return UNREAD
    return wrong(tokens, right.tokens, as_printed=True)


def _results(right: Side) -> Iterator[mpq]:
    """The right side's value, and its first number, since in `10 + 5 = 15 + 3` the sum runs on."""
    if not right.broken and len(right.tokens) > 1:
        try:
            yield evaluate(_with_fractions(right))
        except Unreadable:
            right.broken = True
    first = right.operands[0]
    if first.index == 0 and (first.digits or not right.broken):
        yield first.value
        if right.tokens[1:2] == ["/"] and len(right.tokens) > 3 and not isinstance(right.tokens[2], str):
            yield evaluate(right.tokens[:3])


def _readings(left: Side, right: Side) -> Iterator[tuple[list[Token], mpq]]:
    """The left side as it stands, then in the other ways in which it is commonly meant."""
    if not left.broken:
        tokens = _with_fractions(left)
        yield tokens, (value := evaluate(tokens))
        if left.divided_fractions:
            yield left.tokens, evaluate(left.tokens)
        shares = [operand for operand in left.operands if operand.percent]
        if shares or any(operand.percent for operand in right.operands):
            yield (
                [*tokens, "/", mpq(100)]
                if "+" not in tokens and "-" not in tokens
                else ["(", *tokens, ")", "/", mpq(100)],
                value / 100,
            )
            yield ["(", *tokens, ")", "*", mpq(100)], value * 100
        if shares:
            yield from _percent_readings(left, shares, right)
    for restart in left.restarts[:_MAX_READINGS]:
        suffix = left.tokens[restart:]
        if len(suffix) > 2 and not (left.broken and restart != 1):
            try:
                yield suffix, evaluate(suffix)
            except Unreadable:
                continue


def _percent_readings(left: Side, shares: list[Operand], right: Side) -> Iterator[tuple[list[Token], mpq]]:
    """With the signs as mere units, and with `80 + 25%` as a calculator has it."""
    bare = list(left.tokens)
    for share in shares:
        bare[share.index] = share.value * 100
    if right.operands[0].percent:
        bare = ["(", *bare, ")", "/", mpq(100)]
    if right.operands[0].percent or "*" not in bare:
        yield bare, evaluate(bare)
    *base, operator, share = [None, *left.tokens]
    if shares[-1].index == len(left.tokens) - 1 and operator in ("+", "-") and len(base) > 1:
        raised = ["(", *base[1:], ")", "*", "(", mpq(1), operator, share, ")"]
        yield raised, evaluate(raised)


def _with_fractions(side: Side) -> list[Token]:
    """`25 / 1/3` divides by a third."""
    tokens = side.tokens
    for slash in reversed(
        side.divided_fractions[
            :: 2
            if len(side.divided_fractions) > 1 and side.divided_fractions[1] - side.divided_fractions[0] == 2
            else 1
        ]
    ):
        tokens = [*tokens[: slash - 1], "(", *tokens[slash - 1 : slash + 2], ")", *tokens[slash + 2 :]]
    return tokens


def _rounds(value: mpq, left: Side, right: Side, text: str, size: mpq | int = 1) -> bool:
    result = right.operands[0]
    if result.halves and "." not in result.digits and result.value.denominator > 1:
        return False
    stated = (
        right.relation == "≈"
        or right.approximate
        or bool(
            value.denominator > 1
            and vocabulary.ROUNDING.search(text, max(0, left.start - 120), right.end + 120)
        )
    )
    scale = mpq(size, 100) if result.percent else size
    return is_rounding(value, evaluate(right.tokens) * size, result.digits, scale=scale, stated=stated)


def _is_near(exact: mpq, printed: mpq, left: Side, right: Side) -> bool:
    """An estimate, or a quotient taken up or down to whole things without a word."""
    if right.relation == "≈" or right.approximate or left.approximate or vocabulary.ABOUT.search(left.lead):
        return is_rough(exact, printed)
    counts_things = right.worded and not right.operands[0].unit.measures
    return counts_things and printed.denominator == 1 and abs(exact - printed) < 1 and "/" in left.tokens


def _decide_remainder(left: Side, right: Side, text: str) -> Decision | None:
    if len(left.tokens) != 3 or left.tokens[1] != "/" or len(left.operands) != 2:
        return None
    whole = right.operands[0]
    stated = _REMAINDER.match(text, text.find(whole.digits, right.start) + len(whole.digits))
    if not stated or not whole.digits.isdigit():
        return None
    dividend, divisor = (operand.value for operand in left.operands)
    rebuilt = [whole.value, "*", divisor, "+", value_of(stated[1] or stated[2])]
    if evaluate(rebuilt) == dividend:
        return Decision(Verdict.EXACT, whole.value, None, [dividend, "//", divisor], whole.value)
    if left.loose or (stated[2] and dividend // divisor == whole.value):
        return UNREAD
    return wrong([dividend], rebuilt)


def _mixes_measures(operands: list[Operand]) -> bool:
    measures = {
        measure for operand in operands if operand.words or operand.money for measure in operand.unit.measures
    }
    dimensions = {measure.dimension for measure in measures}
    return len(dimensions) < len(measures) or "count" in dimensions


def _decide_converted(left: Side, right: Side, text: str) -> Decision:
    """Wrong only where the measures cancel, or are all of one system and merely added."""
    plain = _decide_plain(left, right, text)
    if left.broken or right.broken:
        return plain
    size = right.operands[0].unit.size
    tokens, result = ["(", *_converted(left), ")", "/", size], ["(", *_converted(right), ")", "/", size]
    exact, printed = evaluate(tokens), evaluate(result)
    if not left.divided_fractions and exact == evaluate(left.tokens) and printed == evaluate(right.tokens):
        return plain
    if exact in (printed, right.operands[0].value):
        return Decision(Verdict.EXACT, exact, printed=exact)
    systems = {tuple(m[:2] for m in operand.unit.measures) for operand in left.operands + right.operands}
    is_sum = not any(token in ("*", "/", "//", "^") for token in left.tokens + right.tokens)
    is_certain = (
        is_sum
        and len(systems) == 1
        and len(next(iter(systems))) == 1
        and ("money", "coins") not in next(iter(systems))
    )
    if plain.verdict in (Verdict.EXACT, Verdict.ROUNDED) and not is_certain:
        return plain
    if not right.operations and _rounds(exact, left, right, text):
        return Decision(Verdict.ROUNDED, exact, printed=printed)
    if (
        is_certain
        and not is_doubtful(left, right, exact, printed, text)
        and not (left.neighbour or right.follower)
    ):
        return wrong(tokens, result)
    return UNREAD


def _converted(side: Side) -> list[Token]:
    tokens = list(side.tokens)
    for operand in side.operands:
        size = operand.unit.size
        # The unit of `1/2 hour` belongs to the fraction, not to its denominator.
        under_bar = (
            operand.index > 1 and tokens[operand.index - 1] == "/" and _is_bare(side, operand.index - 2)
        )
        tokens[operand.index] = operand.value / size if under_bar else operand.value * size
    return tokens


def _is_bare(side: Side, index: int) -> bool:
    return any(o.index == index and not o.words and not o.money and o.value < 10 for o in side.operands[:50])


def _decide_time(left: Side, right: Side) -> Decision:
    result = right.operands[0]
    for bare in (60, 1):
        tokens, printed = clock.in_minutes(left, bare), clock.in_minutes(right, bare)
        if clock.same_time(tokens, printed):
            value = evaluate(printed) / clock.minutes_in(result, bare)
            return Decision(Verdict.EXACT, value, printed=value)
    operands = left.operands + right.operands
    is_certain = (
        all(clock.is_clock(operand) or clock.is_duration(operand) for operand in operands)
        and any(map(clock.is_duration, operands))
        and all(token in ("+", "-") for token in left.tokens if isinstance(token, str))
        and not (left.loose or right.loose or left.neighbour or right.follower or right.operations)
        and right.relation == "="
    )
    return wrong(tokens, printed) if is_certain else UNREAD
