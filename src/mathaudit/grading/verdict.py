"""The outcome of comparing two tidy answers, with its reason."""

from mathaudit.grading.matching import matches
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.shapes import Bracketed, Listing, Shape, shape_of
from mathaudit.grading.values import UNREAD_GOLD, Values


def verdict(gold: str, answer: str, values: Values) -> tuple[Outcome, str]:
    first, second = shape_of(gold), shape_of(answer)
    if matches(first, second, values):
        return Outcome.CORRECT, "equal by rounding" if "by rounding" in values.remarks else "equal in value"
    if UNREAD_GOLD in values.remarks:
        return Outcome.UNREADABLE_GOLD, UNREAD_GOLD
    if _count(first) != _count(second):
        return Outcome.WRONG, "a different number of values"
    return Outcome.WRONG, min(values.remarks - {"by rounding"}, default="a different value")


def _count(shape: Shape) -> int:
    return len(shape.items) if isinstance(shape, Listing | Bracketed) else 1
