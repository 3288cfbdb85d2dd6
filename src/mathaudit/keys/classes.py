"""The class of an item: how far its printed steps support its answer."""

from collections.abc import Sequence
from enum import StrEnum

from gmpy2 import mpq

from mathaudit.arithmetic.steps import Kind, Step, Verdict


class ItemClass(StrEnum):
    REFUSED = "REFUSED"
    PRINTED_STEP_WRONG = "PRINTED_STEP_WRONG"
    NO_STEPS = "NO_STEPS"
    ROUNDED_STEP = "ROUNDED_STEP"
    REPRODUCED = "REPRODUCED"
    ANSWER_IN_PROSE = "ANSWER_IN_PROSE"
    ANSWER_UNDERIVED = "ANSWER_UNDERIVED"


def classify(steps: Sequence[Step], answer: mpq | None) -> ItemClass:
    """The first class that fits. `answer` is None when it could not be read."""
    verdicts = {step.verdict for step in steps}
    if answer is None or Verdict.REFUSED in verdicts:
        return ItemClass.REFUSED
    if Verdict.WRONG in verdicts:
        return ItemClass.PRINTED_STEP_WRONG
    if verdicts <= {Verdict.UNREAD}:
        return ItemClass.NO_STEPS
    if Verdict.ROUNDED in verdicts:
        return ItemClass.ROUNDED_STEP
    annotations = [step for step in steps if step.kind == Kind.ANNOTATION]
    if annotations and annotations[-1].exact == answer:
        return ItemClass.REPRODUCED
    if is_held(answer, [step for step in steps if step.kind == Kind.PROSE]):
        return ItemClass.ANSWER_IN_PROSE
    return ItemClass.ANSWER_UNDERIVED


def is_held(answer: mpq | None, steps: Sequence[Step]) -> bool:
    """Whether some exact step has the answer's value."""
    return any(step.exact == answer for step in steps if step.verdict is Verdict.EXACT)
