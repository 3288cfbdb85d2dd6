"""The answer that a key states, and the item's class: how far the printed steps support that answer."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum

from gmpy2 import mpq

from mathaudit.text.arithmetic.conservative import Prose
from mathaudit.text.arithmetic.markup import plain_math
from mathaudit.text.arithmetic.steps import Kind, Step, Verdict
from mathaudit.text.numbers import NUMBER, Unreadable, literal_value

_ENDING = 2000
_BOX = re.compile(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_ANNOUNCEMENT = re.compile(r"(?im)(?:\banswer(?: is\b:?| ?:)|^A:|####(?= *[-$]?[0-9][^\n]*\s*\Z))\s*([^\n]*)")
_AMOUNT = re.compile(
    rf"[($€£ ]*(?P<sign>(?<![^\W_])[-−]|)[($€£]*"
    rf"(?P<number>[0-9]{{1,3}}(?: [0-9]{{3}})+\b|{NUMBER}(?:/[0-9]+)?)"
    r"[ )%°]*(?:[A-Za-z]{2,}[A-Za-z ./]*)?"
)
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_SENTENCE_END = re.compile(r"\n|(?<=[.!?]) +(?=[A-Z])")


def marked_answer(solution: str) -> str | None:
    """The text after the last `####`."""
    _, marker, answer = solution.rpartition("####")
    return answer.strip() if marker else None


def answer_value(answer: str | None) -> mpq | None:
    try:
        return literal_value(answer or "")
    except Unreadable:
        return None


def stated_answer(solution: str) -> str | None:
    """The number that a solution gives as its answer in so many words: marked, boxed or announced."""
    marked = marked_answer(solution)
    if answer_value(marked) is not None:
        return marked
    ending = solution[-_ENDING:]
    if boxes := _BOX.findall(ending):
        return _sole_number(plain_math(boxes[-1]).rpartition("=")[2], _AMOUNT.fullmatch)
    for announcement in reversed(_ANNOUNCEMENT.findall(plain_math(ending))):
        if number := _sole_number(announcement.rpartition("=")[2], _AMOUNT.search):
            return number
    return None


def closing_answer(solution: str) -> str | None:
    """With no answer line: the bold number of the closing sentence, its result, or its only number."""
    closing = _SENTENCE_END.split(Prose(solution[-_ENDING:]).text.rstrip("\\[]$ \t\r\n"))[-1]
    for part in (*_BOLD.findall(closing)[-1:], closing):
        if number := _sole_number(plain_math(part).rpartition("=")[2], _AMOUNT.search):
            return number
    return None


def _sole_number(text: str, find: Callable[[str], re.Match[str] | None]) -> str | None:
    found = find(text.strip())
    if not found or any(map(str.isdigit, text.replace(found["number"], "", 1))):
        return None
    return found["sign"] + found["number"].replace(" ", "")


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
