"""The verdict on an equation whose measures differ."""

from mathaudit.arithmetic.claims import decide_claim, rounds_to
from mathaudit.arithmetic.decision import UNREAD, Decision, exact, wrong
from mathaudit.arithmetic.doubts import is_doubtful
from mathaudit.arithmetic.expression import Token, evaluate
from mathaudit.arithmetic.sides import Operand, Side
from mathaudit.arithmetic.steps import Verdict


def mixes_measures(operands: list[Operand]) -> bool:
    measures = {m for operand in operands if operand.words or operand.money for m in operand.unit.measures}
    dimensions = {measure.dimension for measure in measures}
    return len(dimensions) < len(measures) or "count" in dimensions


def is_conversion(left: Side, right: Side) -> bool:
    """`48 quarts = 12 gallons` has no operator, and is arithmetic all the same."""
    if not (left.operands and right.operands and left.worded and right.worded):
        return False
    ours, theirs = left.operands[0].unit.measures, right.operands[0].unit.measures
    return len(ours) == len(theirs) == 1 and ours != theirs and ours[0][:2] == theirs[0][:2]


def decide_converted(left: Side, right: Side, text: str) -> Decision:
    """Wrong only where the measures cancel, or are all of one system and merely added."""
    plain = decide_claim(left, right, text)
    if left.broken or right.broken:
        return plain
    size = right.operands[0].unit.size
    ours, theirs = (["(", *_in_base_measures(side), ")", "/", size] for side in (left, right))
    value, printed = evaluate(ours), evaluate(theirs)
    if not left.divided_fractions and (value, printed) == (evaluate(left.tokens), evaluate(right.tokens)):
        return plain
    if value in (printed, right.operands[0].value):
        return exact(value)
    is_certain = _is_like_sum(left, right)
    if plain.verdict in (Verdict.EXACT, Verdict.ROUNDED) and not is_certain:
        return plain
    if rounds_to(value, left, right, text):
        return Decision(Verdict.ROUNDED, value, printed=printed)
    if not is_certain or left.neighbour or right.follower or is_doubtful(left, right, value, printed, text):
        return UNREAD
    return wrong(ours, theirs)


def _is_like_sum(left: Side, right: Side) -> bool:
    """Only sums, of measures of one system. Coins do not count: they are also things to be counted."""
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
