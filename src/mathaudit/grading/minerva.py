"""Minerva's rule, as the Open LLM Leaderboard ran it (lm-eval 0.4.5, `leaderboard/math`).

The original parses with SymPy's `parse_latex`, which does not run beside Math-Verify's ANTLR. This one uses
latex2sympy2_extended, and refuses what only that parser reads.
"""

from functools import lru_cache
from typing import Any

import sympy
from latex2sympy2_extended.latex2sympy2 import ConversionConfig, latex2sympy

from mathaudit.grading import alarm
from mathaudit.grading.causes import UNREAD_ANSWER, UNREAD_GOLD
from mathaudit.grading.minerva_text import final_answer, normalised
from mathaudit.grading.outcomes import Grade, Outcome

MAX_ANSWER = 5000
_AS_SYMPY_READS = ConversionConfig(interpret_as_mixed_fractions=False, lowercase_symbols=False)


def grade(gold: str, response: str) -> Grade:
    alarm.need_main_thread("Minerva's rule")
    if not (answer := final_answer(response)):
        return Grade(Outcome.NO_ANSWER, None, "finds no 'Final Answer: The final answer is ...' sentence")
    try:
        outcome, reason = alarm.within_limit(lambda: _compare(gold, answer))
    except alarm.TimeoutException:
        outcome, reason = Outcome.TIMED_OUT, f"comparing took over {alarm.SECONDS} s"
    return Grade(outcome, answer, reason)


def _compare(gold: str, answer: str) -> tuple[Outcome, str]:
    if (expected := _parse(gold)) is None:
        return Outcome.UNREADABLE_GOLD, UNREAD_GOLD
    if (given := _parse(answer)) is None:
        return Outcome.WRONG, UNREAD_ANSWER
    try:
        if sympy.simplify(given - expected) == 0:
            return Outcome.CORRECT, "the difference from the gold is zero"
    except Exception:  # The original counts any failure of SymPy's as a wrong answer.
        return Outcome.WRONG, "cannot subtract the gold"
    return Outcome.WRONG, "the difference from the gold is not zero"


@lru_cache(maxsize=4096)
def _parse(text: str) -> Any:
    if len(text) > MAX_ANSWER:
        return None
    try:
        value = latex2sympy(normalised(text), normalization_config=None, conversion_config=_AS_SYMPY_READS)
    except Exception:  # The parser raises nothing narrower.
        return None
    return value if isinstance(value, sympy.Expr) and not value.is_Matrix else None
