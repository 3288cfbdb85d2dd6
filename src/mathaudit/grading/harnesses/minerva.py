"""Minerva's rule, as the Open LLM Leaderboard ran it (lm-eval 0.4.5, `leaderboard/math`)."""

import re
from collections.abc import Callable

from mathaudit.grading.outcomes import UNPARSED_ANSWER, Grade, Outcome

MAX_ANSWER = 10_000
_OPENING = "Final Answer: The final answer is"
_CLOSING = re.compile(r". I hope it is correct.")

# Order matters throughout: `ft` goes even from `\left`, and blanks go before the words do.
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
    (r"sqrt([^{])", r"sqrt{\1}"),
)


def grade(gold: str, response: str, compare: Callable[[str, str], Grade]) -> Grade:
    """`compare` judges the two normalised answers, as `minerva_compare.grade` does."""
    if not (answer := final_answer(response)):
        return Grade(Outcome.NO_ANSWER, None, "finds no 'Final Answer: The final answer is ...' sentence")
    if max(len(answer), len(gold)) > MAX_ANSWER:
        return Grade(Outcome.WRONG, answer, UNPARSED_ANSWER)
    compared = compare(normalised(gold), normalised(answer))
    return Grade(compared.outcome, answer, compared.reason)


def final_answer(response: str) -> str | None:
    """What stands between the two set phrases, on the first line that has both."""
    # The closing phrase is supplied with no blank before it, so it counts only after a trailing one.
    for line in f"{response}I hope it is correct.".split("\n"):
        rest = line.partition(_OPENING)[2]
        if closing := _CLOSING.search(rest):
            return rest[: closing.start()].strip()
    return None


def normalised(answer: str) -> str:
    answer = answer.rpartition("=")[2]
    for old, new in _REPLACED.items():
        answer = answer.replace(old, new)
    for dropped in _DROPPED.split(" "):
        answer = answer.replace(dropped, "")
    for pattern, replacement in _REWRITTEN:
        answer = re.sub(pattern, replacement, answer)
    answer = answer.replace("$", "")
    digits = answer.replace(",", "")
    return digits if digits.isdigit() else answer
