"""The verdict on an equation between numbers, under each way in which it is commonly meant."""

import re
from collections.abc import Iterator
from contextlib import suppress

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.doubts import Mismatch, reason_to_doubt
from mathaudit.text.arithmetic.expression import Token, evaluate, witness_of
from mathaudit.text.arithmetic.rounding import is_rough, is_rounding
from mathaudit.text.arithmetic.sides import Side
from mathaudit.text.arithmetic.steps import (
    WRONG,
    Decision,
    Reason,
    Verdict,
    equation_of,
    exact,
    unread,
    wrong,
    wrong_value,
)
from mathaudit.text.numbers import Unreadable, value_of, written

_MAX_RESTARTS = 8
_HUNDRED = mpq(100)
_REMAINDER = re.compile(
    r"(?i)(?: [a-z]+){0,3}?,? *\(?(?:(?:(?:with|and) (?:a )?)?"
    r"(?:remainder(?: of| is| ?[=:])?|r\.?|rem\.?) *\$?([0-9]+)"
    r"|(?:with|and) \$?([0-9]+)(?: [a-z]+){0,2} (?:left|remain\w*|extra|spare))(?![0-9/]|[.,][0-9])"
)
_NEARBY = 120


def decide_claim(left: Side, right: Side, text: str) -> Decision:
    """Exact if a natural reading makes the sides equal, and wrong only if no rule doubts it."""
    results = _results(right)
    readings = []
    for tokens, value in _readings(left, right):
        if value in results:
            return exact(value, tokens)
        readings.append((tokens, value))
    if remainder := _decide_remainder(left, right, text):
        return remainder
    if left.unreadable or right.unreadable:
        return unread(Reason.UNKNOWN_NOTATION)
    ours, theirs = _with_fractions(left), _with_fractions(right)
    printed = evaluate(theirs)
    for tokens, value in readings:
        if rounds_to(value, left, right, text):
            return Decision(Verdict.ROUNDED, value, None, tokens, printed)
    value = readings[0][1] if readings and readings[0][0] is ours else evaluate(ours)
    if reason := reason_to_doubt(Mismatch(left, right, value, printed, text)):
        return unread(reason)
    if _is_estimate(value, printed, left, right):
        return unread(Reason.ESTIMATE)
    explanation = None
    if text.find("!", left.start, right.end) >= 0:  # Its witness spells each factorial out.
        explanation = wrong_value(equation_of(ours, theirs).replace(" !", "!"), written(value))
    return Decision(WRONG, value, witness_of(ours, theirs), ours, printed, explanation)


def rounds_to(value: mpq, left: Side, right: Side, text: str) -> bool:
    """Whether the right side is one plain number, and a rounding of `value`."""
    result = right.operands[0]
    is_fraction = result.parts and "." not in result.digits and result.value.denominator > 1
    if right.operations or not result.digits or is_fraction:
        return False
    stated = right.relation == "≈" or right.approximate
    if not stated and value.denominator > 1 and abs(value - result.value) <= max(1, result.value):
        stated = bool(vocabulary.ROUNDING.search(text, max(0, left.start - _NEARBY), right.end + _NEARBY))
    scale = mpq(1, 100) if result.percent else 1
    return is_rounding(value, evaluate(right.tokens), result.digits, scale=scale, stated=stated)


def _results(right: Side) -> list[mpq]:
    """The right side's value, and its first number, since in `10 + 5 = 15 + 3` the sum runs on."""
    first, results = right.operands[0], []
    if first.index == 0 and (first.digits or not right.unreadable) and not right.has_function:
        results.append(first.value)
    if right.exclaimed and not right.unreadable:
        with suppress(Unreadable):
            results.append(evaluate([*right.tokens, "!"]))
    if len(right.tokens) > 1:
        with suppress(Unreadable):
            results += [] if right.unreadable else [evaluate(_with_fractions(right))]
        with suppress(Unreadable):
            results += [evaluate(right.tokens[:3])] if right.tokens[1] in {"/"} else []
    return results


def _readings(left: Side, right: Side) -> Iterator[tuple[list[Token], mpq]]:
    """Each reading of the left side with its value, the literal one first."""
    for tokens in _spellings(left, right):
        try:
            yield tokens, evaluate(tokens)
        except Unreadable:
            continue


def _with_fractions(side: Side) -> list[Token]:
    """`25 / 1/3` divides by a third."""
    tokens = side.tokens
    for slash in reversed(side.divided_fractions):
        if slash - 2 not in side.divided_fractions:
            tokens = [*tokens[: slash - 1], "(", *tokens[slash - 1 : slash + 2], ")", *tokens[slash + 2 :]]
    return tokens


def _spellings(left: Side, right: Side) -> Iterator[list[Token]]:
    if not left.unreadable:
        yield (tokens := _with_fractions(left))
        if left.divided_fractions:
            yield left.tokens
        yield from _with_percents(tokens, left, right)
    for restart in left.restarts[: 1 if left.unreadable else _MAX_RESTARTS]:
        if len(left.tokens) - restart > 2:
            yield left.tokens[restart:]


def _with_percents(tokens: list[Token], left: Side, right: Side) -> Iterator[list[Token]]:
    """Readings in which `%` is only a unit, or `80 + 25%` adds a quarter of 80."""
    shares = [operand for operand in left.operands if operand.percent]
    gives_share = right.operands[0].percent
    if gives_share:
        yield ["(", *tokens, ")", "/", _HUNDRED]
    if not shares:
        return
    bare = list(left.tokens)
    for share in shares:
        bare[share.index] = share.value * 100
    if gives_share:
        yield ["(", *bare, ")", "/", _HUNDRED]
    elif (
        "*" not in set(bare) or shares[-1].value == 1 or "/" in set(bare) or len(shares) == len(left.operands)
    ):
        yield bare
        yield ["(", *tokens, ")", "*", _HUNDRED]
    if shares[-1].index == len(tokens) - 1 > 1 and tokens[-2] in {"+", "-"}:
        yield ["(", *tokens[:-2], ")", "*", "(", mpq(1), *tokens[-2:], ")"]


def _is_estimate(value: mpq, printed: mpq, left: Side, right: Side) -> bool:
    """An estimate, or a quotient taken up or down to whole things without a word."""
    if (
        right.relation == "≈"
        or right.approximate
        or left.approximate
        or vocabulary.ABOUT.search(left.lead[-15:])
    ):
        return is_rough(value, printed)
    if right.operands[0].percent and 0 < (value - printed) * 100 < 1 and (value * 1000).denominator > 1:
        return bool((printed * 100).denominator == 1)  # 2/3 = 66%
    if "°" in right.operands[0].digits or "deg" in right.operands[0].digits:
        return bool(abs(value - printed) * 60 < 1)
    counts_things = right.has_words and not right.operands[0].unit.measures
    return counts_things and printed.denominator == 1 and abs(value - printed) < 1 and "/" in set(left.tokens)


def _decide_remainder(left: Side, right: Side, text: str) -> Decision | None:
    whole = right.operands[0]
    if (
        left.unreadable
        or len(left.tokens) < 3
        or left.tokens[-2] not in {"/"}
        or isinstance(left.tokens[-1], str)
    ):
        return None
    stated = _REMAINDER.match(text, text.find(whole.digits, right.start) + len(whole.digits))
    if not (stated and whole.digits.isdigit() and (divisor := left.tokens[-1])):
        return None
    dividend = evaluate(left.tokens) * divisor
    rebuilt = [whole.value, "*", divisor, "+", value_of(stated[1] or stated[2])]
    if evaluate(rebuilt) == dividend:
        return exact(whole.value, [dividend, "//", divisor])
    if left.ambiguous or left.operations > 1 or (stated[2] and dividend // divisor == whole.value):
        return unread(Reason.REMAINDER)
    equation = f"{equation_of(left.tokens, [whole.value])} R {rebuilt[-1]}"
    quotient, rest = divmod(dividend, divisor)
    return wrong([dividend], rebuilt, wrong_value(equation, f"{quotient} R {written(rest)}"))
