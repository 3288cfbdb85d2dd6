"""Quick tests that clear most keys, so that few need their words read."""

import re
from collections.abc import Sequence

from gmpy2 import mpq

from mathaudit.arithmetic.steps import Kind, Step

_ECHO = re.compile(r"=([^=<>]*)>>\1(?![.,]?[0-9])")
_DIGITS = re.compile(r"[0-9]++(?:[.,][0-9]++)*+")
# Comparing rationals is many times quicker than hashing them, so lists beat sets up to about here.
_FEW_STEPS = 30


def unechoed_annotations(solution: str, steps: Sequence[Step]) -> dict[int, int]:
    """The start and step number of each annotation that is not followed by the very digits of its result."""
    if solution.count(">>") == len(_ECHO.findall(solution)):
        return {}
    return {
        step.start: number
        for number, step in enumerate(steps)
        if step.kind is Kind.ANNOTATION and not _is_echoed(solution, step)
    }


def has_loose_result(steps: Sequence[Step], answer: mpq | None) -> bool:
    """Whether some result before the last may be neither a later operand nor the answer."""
    if len(steps) > _FEW_STEPS:
        return True
    needed = [] if answer is None else [answer]
    last = steps[-1]
    for step in reversed(steps):
        if step.end <= last.start and step.exact is not None and step.exact not in needed:
            return True
        for token in step.tokens:
            if type(token) is not str:
                needed.append(token)
    return False


def _is_echoed(solution: str, step: Step) -> bool:
    right = step.text.rpartition("=")[2]
    shown = _DIGITS.match(solution, step.end)
    return shown is not None and shown[0].replace(",", "") == right
