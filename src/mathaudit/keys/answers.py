"""The answer that a solution states, and whether its steps derive it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.grading.equivalence import canonical
from mathaudit.grading.values import plain_value
from mathaudit.text.arithmetic.conservative import Prose
from mathaudit.text.arithmetic.markup import FOREIGN, plain_math
from mathaudit.text.arithmetic.steps import EXACT, Step
from mathaudit.text.latex import last_boxes
from mathaudit.text.notation import MAX_LENGTH
from mathaudit.text.numbers import NUMBER, Unreadable, literal_value

_ENDING = 2000
_ANNOUNCEMENT = re.compile(r"(?im)(?:\banswer(?: is\b:?| ?:)|^A:|####(?= *[-$]?[0-9][^\n]*\s*\Z))\s*([^\n]*)")
_AMOUNT = re.compile(
    rf"[($€£ ]*(?P<sign>(?<![^\W_])[-−]|)[($€£]*"
    rf"(?P<number>[0-9]{{1,3}}(?: [0-9]{{3}})+\b|{NUMBER}(?:/[0-9]+)?)"
    r"[ )%°]*(?:[A-Za-z]{2,}[A-Za-z ./]*)?"
)
# A symbol, radical, power or fraction that makes the number beside it part of another value.
_SYMBOL = rf"(?:[{FOREIGN}√∛π∞¼-¾⅐-⅞]|(?<![A-Za-z])(?:pi|sqrt)\b)"
_LETTER = r"(?<![A-Za-z'’])[A-Za-z](?![A-Za-z])"
_JOINED_AFTER = re.compile(
    rf"[ )]*+(?:[-+*/×·]?[ (]*+{_SYMBOL}|\^|[+*/×·][ (]*+(?![hsmgLl]){_LETTER}|\(\({_LETTER}\)/)"
    rf"|(?![hsmgLlp]){_LETTER}"
)
_JOINED_BEFORE = re.compile(rf"(?:{_SYMBOL}[ )]*+[-+*/×·]?|\^|{_LETTER}[ )]*+[-+*/×·])[ ({{]*+\Z")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_SENTENCE_END = re.compile(r"\n|(?<=[.!?]) +(?=[A-Z])")
# The last line, if it marks or announces a formula or an option's letter.
_LAST_LINE = re.compile(
    r"(?:^#### *+(?![A-Za-z]{3,}\b(?!\())(?P<marked>[^\n]++)"
    r"|(?i:\banswer(?: is\b:?| ?:))[ *]*+(?P<announced>\$[^$\n]++\$|\\\(.+?\\\)|\(?[A-E]\)?)[ *.]*+)\s*+\Z",
    re.MULTILINE,
)
_LAST_STEPS = 3


class Answer(NamedTuple):
    """`value` is None unless the answer is a rational number."""

    text: str | None
    value: mpq | None = None
    is_stated: bool = True
    """False if it was only taken from the closing sentence."""


def answer_of(solution: str) -> Answer:
    """The final answer, in any form that the grader reads: a number, a radical, a tuple, a letter."""
    if (value := answer_value(marked := marked_answer(solution))) is not None:
        return Answer(marked, value)
    number, boxes = stated_answer(solution), last_boxes(solution)
    last = _LAST_LINE.search(solution, max(0, len(solution) - _ENDING))
    whole = given_answer(boxes[2] if boxes else last and (last["marked"] or last["announced"]))
    # A number that is found inside a formula, as the 1 of an interval is, is not its value.
    is_inside = not boxes and last and last["announced"] and whole.value is None and "=" not in last[0]
    if number and not is_inside:
        return Answer(number, answer_value(number))
    if whole.text:
        return whole
    number = _closing_answer(solution)
    return Answer(number, answer_value(number), is_stated=False)


def given_answer(text: str | None) -> Answer:
    text = (text or "").strip()
    return Answer(text, plain_value(text)) if 0 < len(text) <= MAX_LENGTH else Answer(None)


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
    """The number that a solution states as its answer: after `####`, in a box, or after "the answer is"."""
    marked = marked_answer(solution)
    if answer_value(marked) is not None:
        return marked
    ending = solution[-_ENDING:]
    if boxes := last_boxes(solution):
        return _sole_number(plain_math(boxes[2]).rpartition("=")[2], _AMOUNT.fullmatch)
    for announcement in reversed(_ANNOUNCEMENT.findall(plain_math(ending))):
        if number := _sole_number(announcement.rpartition("=")[2], _AMOUNT.search):
            return number
    return None


def _closing_answer(solution: str) -> str | None:
    """With no answer line: the bold number of the closing sentence, its result, or its only number."""
    closing = _SENTENCE_END.split(Prose(solution[-_ENDING:]).text.rstrip("\\[]$ \t\r\n"))[-1]
    for part in (*_BOLD.findall(closing)[-1:], closing):
        if number := _sole_number(plain_math(part).rpartition("=")[2], _AMOUNT.search):
            return number
    return None


def _sole_number(text: str, find: Callable[[str], re.Match[str] | None]) -> str | None:
    text = text.strip()
    found = find(text)
    if not found or any(map(str.isdigit, text.replace(found["number"], "", 1))):
        return None
    start, end = found.span("number")
    if _JOINED_AFTER.match(text, end) or _JOINED_BEFORE.search(text, max(start - 40, 0), start):
        return None
    return found["sign"] + found["number"].replace(" ", "")


def is_held(answer: mpq | None, steps: Sequence[Step]) -> bool:
    """Whether some exact step has the answer's value."""
    return any(step.exact == answer for step in steps if step.verdict is EXACT)


def is_derived(answer: Answer, steps: Sequence[Step], question: str, solution: str) -> bool:
    """Whether an exact step ends in the answer. `20%` derives 20, and `$0.25` derives 25 cents."""
    if answer.value is not None:
        if is_held(answer.value, steps):
            return True
        in_cents = "cents" in question or "cents" in solution
        scaled = [step for step in steps if step.text[-1] == "%" or (in_cents and "$" in step.text)]
        return is_held(answer.value / 100, scaled)
    if answer.text is None:
        return False
    exact = [step for step in steps if step.verdict is EXACT][-_LAST_STEPS:]
    results = (solution[step.start : step.end].rpartition("=")[2] for step in exact)
    return canonical(answer.text) in map(canonical, results)
