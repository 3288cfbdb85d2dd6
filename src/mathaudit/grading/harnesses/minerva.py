"""Minerva's rule for MATH, in the three forms that lm-eval has given it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from mathaudit.grading.outcomes import UNPARSED_ANSWER, Grade, Outcome

MAX_ANSWER = 10_000
_OPENING = "Final Answer: The final answer is"
_CLOSING = re.compile(r". I hope it is correct.")

# Order matters throughout.
_REPLACED = {
    **dict.fromkeys(("an ", "a "), ""),
    ".$": "$",
    **dict.fromkeys((r"\$", "\\ ", " "), ""),
    "mbox": "text",
    **dict.fromkeys((r",\text{and}", r"\text{and}"), ","),
    r"\text{m}": r"\text{}",
}
_DROPPED = (
    r"square ways integers dollars mph inches ft hours km units \ldots sue points feet minutes digits cents "
    r"degrees cm gm pounds meters meals edges students childrentickets multiples \text{s} \text{.} "
    "\\text{\ns} \\text{}^2 \\text{}^3 \\text{\n} "
    r'\text{} \mathrm{th} ^\circ ^{\circ} \; ,\! {,} " \dots'
)
_REWRITTEN = (
    (r"(?m)^[^$\n]*\$([^$\n]*)\$.*", r"\1"),
    *((rf"\\{command}\{{(.*?)\}}", r"\1") for command in ("text", "textbf", "overline")),
    (r"\\boxed\{(.*)\}", r"\1"),
    (r"frac([^{])(.)", r"frac{\1}{\2}"),
)
_UNITS = [word for word in _DROPPED.split(" ") if word.isalpha()]
_UNIT = re.compile(rf"(?<!\\)\b(?:{'|'.join(_UNITS)})\b")
_THOUSANDS = re.compile(r"-?\d{1,3}(?:,\d{3})+")


class Release(NamedTuple):
    normalised: Callable[[str], str]
    accepts_same_text: bool
    """Whether an answer that spells the gold is right even if it cannot be parsed, as a tuple cannot."""


def final_answer(response: str) -> str | None:
    """What stands between the two set phrases, on the first line that has both."""
    # The closing phrase is supplied with no blank before it, so it counts only after a trailing one.
    for line in f"{response}I hope it is correct.".split("\n"):
        rest = line.partition(_OPENING)[2]
        if closing := _CLOSING.search(rest):
            return rest[: closing.start()].strip()
    return None


def normalised(answer: str) -> str:
    r"""Before 0.4.13. Blanks go before unit words do, and `ft` goes even from `\left`."""
    answer = _respelled(answer.rpartition("=")[2])
    for dropped in _DROPPED.split(" "):
        answer = answer.replace(dropped, "")
    answer = re.sub(r"sqrt([^{])", r"sqrt{\1}", _unwrapped(answer)).replace("$", "")
    digits = answer.replace(",", "")
    return digits if digits.isdigit() else answer


def carefully_normalised(answer: str) -> str:
    """From 0.4.13, which spares LaTeX's commands, a root's index, and the comma of a list such as `0,1`."""
    answer = _respelled(_UNIT.sub("", answer.rpartition("=")[2]))
    for dropped in _DROPPED.split(" "):
        if dropped in _UNITS:
            answer = re.sub(rf"(\\[a-zA-Z]+)|{dropped}", r"\1", answer)
        else:
            answer = answer.replace(dropped, "")
    answer = re.sub(r"(sqrt\[[^]]*\])(\w)", r"\1{\2}", _unwrapped(answer))
    answer = re.sub(r"sqrt([^{[])", r"sqrt{\1}", answer).replace("$", "")
    return answer.replace(",", "") if _THOUSANDS.fullmatch(answer) else answer


def _respelled(answer: str) -> str:
    for old, new in _REPLACED.items():
        answer = answer.replace(old, new)
    return answer


def _unwrapped(answer: str) -> str:
    for pattern, replacement in _REWRITTEN:
        answer = re.sub(pattern, replacement, answer)
    return answer


ORIGINAL = Release(normalised, accepts_same_text=False)
LEADERBOARD = Release(normalised, accepts_same_text=True)
REVISED = Release(carefully_normalised, accepts_same_text=True)


def grade(
    gold: str, response: str, compare: Callable[[str, str], Grade], release: Release = ORIGINAL
) -> Grade:
    """`compare` judges the two normalised answers, as `minerva_compare.grade` does."""
    if not (answer := final_answer(response)):
        return Grade(Outcome.NO_ANSWER, None, "finds no 'Final Answer: The final answer is ...' sentence")
    if max(len(answer), len(gold)) > MAX_ANSWER:
        return Grade(Outcome.WRONG, answer, UNPARSED_ANSWER)
    expected, given = release.normalised(gold), release.normalised(answer)
    if release.accepts_same_text and given and given == expected:
        return Grade(Outcome.CORRECT, answer, "the same text as the gold")
    compared = compare(expected, given)
    return Grade(compared.outcome, answer, compared.reason)
