"""Why a rule's verdict on a reply differs from ours."""

import re
from typing import Literal

from mathaudit.grading.harness_rules import HARNESS_RULES
from mathaudit.grading.outcomes import Grade, Outcome

Cause = Literal["extraction", "parsing", "comparison"]

# The reasons that a symbolic rule gives when its parser fails.
UNREAD_ANSWER = "cannot parse the answer"
UNREAD_GOLD = "cannot parse the gold"

_LAYOUT = re.compile(r"\\(?:boxed|text(?:bf)?|mathrm|mbox|left|right|[][(),;! $])|[\s${}*]")
_NUMBER = re.compile(r"-?\$?[\d,]*+\.?\d*+")


def cause_of(rule: str, gold: str, response: str, theirs: Grade, ours: Grade) -> Cause:
    """Extraction: the rule took other text, or none. Parsing: it took our answer, and could not read that or
    the gold. Comparison: it read both, and judged otherwise.
    """
    from mathaudit.grading.rules import full_name

    if theirs.outcome is Outcome.TIMED_OUT and theirs.extracted is None:
        return "parsing"
    if ours.outcome in (Outcome.NO_ANSWER, Outcome.CUT_OFF) or not theirs.extracted:
        return "extraction"
    if ours.outcome is Outcome.UNREADABLE_GOLD:
        return "parsing"
    if not ours.extracted or not _same_answer(theirs.extracted, ours.extracted):
        return "extraction"
    if full_name(rule) in HARNESS_RULES:  # These read nothing but decimal numbers.
        return "comparison" if _NUMBER.fullmatch(gold.strip()) else "parsing"
    return "parsing" if theirs.reason in (UNREAD_ANSWER, UNREAD_GOLD) else "comparison"


def _same_answer(theirs: str, ours: str) -> bool:
    """Rules tidy what they take, so the same answer can come in two spellings."""
    from mathaudit.grading.grader import grade

    return _bare(theirs) == _bare(ours) or grade(ours, rf"\boxed{{{theirs.rstrip('.,')}}}").correct


def _bare(answer: str) -> str:
    return _LAYOUT.sub("", answer).replace("dfrac", "frac").replace("tfrac", "frac").rstrip(".,")
