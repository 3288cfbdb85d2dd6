"""What a check means for someone who chooses items."""

from mathaudit.arithmetic.steps import Verdict
from mathaudit.keys.classes import ItemClass
from mathaudit.keys.solution_check import SolutionCheck


def is_faulty(check: SolutionCheck) -> bool:
    """Whether the solution has a wrong step or a finding."""
    return bool(check.findings) or Verdict.WRONG in [step.verdict for step in check.steps]


def is_safe(check: SolutionCheck) -> bool:
    """Whether it can be shown as a shot: no wrong step, finding or refusal, and its answer is derived."""
    if check.findings:
        return False
    if check.item_class is ItemClass.ROUNDED_STEP:
        return check.answer_held
    return check.item_class in (ItemClass.REPRODUCED, ItemClass.ANSWER_IN_PROSE)
