"""Likely faults of a key whose equations may all be true."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.calculations import calculations_of
from mathaudit.keys.miscopies import Wording, is_miscopy, is_restated, is_slip, near_misses
from mathaudit.keys.replay import Chain
from mathaudit.text.arithmetic.steps import Kind, Step, Verdict
from mathaudit.text.mentions import mention_at
from mathaudit.text.numbers import written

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


_LEAD = re.compile(r" ?[$€£]?[-−]?[$€£]?")
# The number after an annotation may open an expression, a time or a remainder, or be abbreviated.
_GOES_ON = re.compile(r" ?[-–−+*/×÷=^:x] ?[$(]?\.?[0-9]|,[0-9]|[kKMB]\b| ?(?:[rR]|remainder) ?[0-9]")
_BARE_ANSWER = re.compile(
    r"(?:step [0-9]+|therefore|thus|so|hence|the|final|answer|is|a(?=:)|boxed|text|[\W_])*+", re.IGNORECASE
)


class FindingKind(StrEnum):
    ANSWER_CONTRADICTS_LAST_STEP = "answer_contradicts_last_step"
    MISCOPIED_OPERAND = "miscopied_operand"
    ANNOTATION_MISMATCH = "annotation_mismatch"


class Finding(NamedTuple):
    """At step number `step`, the key has `printed` where `expected` belongs."""

    kind: FindingKind
    step: int
    printed: mpq
    expected: mpq
    corrected_answer: mpq | None
    reason: str


def findings_of(question: str, solution: str, steps: Sequence[Step], answer: mpq | None) -> list[Finding]:
    """The key's likely faults, in order of step. Without a question, fewer are certain enough."""
    if not steps:
        return []
    unechoed = unechoed_annotations(solution, steps)
    strays = answer is not None and answer != steps[-1].exact
    loose = has_loose_result(steps, answer)
    if not (unechoed or strays or loose):
        return []
    chain = Chain(question, calculations_of(steps), answer)
    wording = Wording(question, solution)
    findings: list[Finding] = []
    if unechoed:
        findings += _annotation_mismatches(chain, wording, unechoed)
    if loose:
        findings += _miscopied_operands(chain, wording)
    if strays and not any(finding.printed == answer for finding in findings):
        findings += _contradicted_answer(chain, wording)
    return sorted(findings, key=lambda finding: finding.step)


def _annotation_mismatches(chain: Chain, wording: Wording, unechoed: dict[int, int]) -> Iterator[Finding]:
    solution = wording.solution
    for index, calculation in enumerate(chain.calculations):
        for step in calculation.tellings:
            if step.kind is not Kind.ANNOTATION or step.start not in unechoed or step.printed is None:
                continue
            expected, lead = step.printed, _LEAD.match(solution, step.end)
            mention = mention_at(solution, lead.end()) if lead else None
            if not mention or not mention.in_digits or _GOES_ON.match(solution, mention.end):
                continue
            if step.verdict is Verdict.WRONG or any(is_restated(expected, form) for form in mention.forms):
                continue
            shown = mention.value
            if chain.goes_on_with(index, expected):
                corrected = None if chain.goes_on_with(index, shown) else chain.answer
            elif shown in wording.given:
                corrected = None
            else:
                corrected = chain.with_result(index, expected, carried=shown)
            reason = f"the annotation gives {written(expected)}, but {written(shown)} is printed after it"
            yield Finding(
                FindingKind.ANNOTATION_MISMATCH, unechoed[step.start], shown, expected, corrected, reason
            )


def _miscopied_operands(chain: Chain, wording: Wording) -> Iterator[Finding]:
    for miss in near_misses(chain):
        user = chain.calculations[miss.user]
        if user.step.verdict is not Verdict.WRONG and is_miscopy(miss, chain, wording):
            printed, expected = miss.printed, miss.expected
            corrected = chain.with_operand(miss.user, printed, expected)
            reason = f"{written(expected)} is worked out and never used; {written(printed)} has no source"
            yield Finding(FindingKind.MISCOPIED_OPERAND, user.number, printed, expected, corrected, reason)


def _contradicted_answer(chain: Chain, wording: Wording) -> Iterator[Finding]:
    last, answer = chain.calculations[-1], chain.answer
    result = last.result
    if answer is None or result is None or not last.is_sound or not last.step.tokens:
        return
    if any(answer in calculation.results for calculation in chain.calculations):
        return
    if any(is_restated(value, answer) for value in last.results):
        return
    if _ends_on(result, answer, last.end, wording):
        reason = f"the last step gives {written(result)}, but the answer is {written(answer)}"
        # If one more operation would give the answer, the fault may be a missing step instead.
        unfinished = wording.leads_to(result, answer, last.end) and not is_slip(result, answer)
        kind = FindingKind.ANSWER_CONTRADICTS_LAST_STEP
        yield Finding(kind, last.number, answer, result, None if unfinished else result, reason)


def _ends_on(result: mpq, answer: mpq, end: int, wording: Wording) -> bool:
    """Whether the words after the last step, which ends at `end`, do no more work."""
    solution = wording.solution
    if "=" in solution[end:] or wording.first(abs(answer)) < end:
        return False
    after = [mention for mention in wording.mentions if mention.start >= end]
    stated = next((mention for mention in after if abs(answer) in mention.forms), None)
    if any(
        wording.line_start(mention.start) > end and {abs(result), abs(answer)}.isdisjoint(mention.forms)
        for mention in after
    ):
        return False
    if stated is None or _BARE_ANSWER.fullmatch(solution, wording.line_start(stated.start), stated.start):
        return True
    # A sentence that brings in the answer may hold a last step in words.
    return (
        bool(wording.question)
        and is_slip(result, answer)
        and not (abs(result - answer) == 1 or wording.leads_to(result, answer, stated.start))
    )
