"""Our grader: find the answer, then compare it with the gold."""

import re
from collections.abc import Iterable
from functools import lru_cache

from mathaudit.grading.dressing import unlisted
from mathaudit.grading.equivalence import TIMEOUT, compare, count_values
from mathaudit.grading.extraction import Sought, extract
from mathaudit.grading.glosses import glossed, has_cjk
from mathaudit.grading.golds import NotAGold, accepted_answers
from mathaudit.grading.headings import answer_marks
from mathaudit.grading.outcomes import Grade, Outcome, best_of
from mathaudit.grading.reasoning import Reasoning
from mathaudit.grading.values import is_words, plain_value
from mathaudit.text.latex import last_boxes

_ANSWER_HEADING = re.compile(r"(?i)#{4} ?\**(?:final )?answer\b[*:\s]*+")
_SECTION_END = re.compile(r"\n\s*?\n|\n#")


def grade(
    gold: str | int | float | Iterable[str | int | float | None] | None,
    response: str | int | float | None,
    *,
    cut_off: bool = False,
    timeout: float = TIMEOUT,
    reasoning_end: str | None = None,
    require_reasoning_end: bool = False,
) -> Grade:
    """Grade a model's whole reply. `gold` is the answer, or a worked solution that marks or boxes it.

    A list or array holds accepted answers, of which the reply must give one. None or NaN is unreadable.
    `cut_off` says that generation hit its limit. `timeout` bounds a symbolic comparison, in CPU seconds.
    `reasoning_end` is a delimiter that ends hidden reasoning, beside the usual ones such as `</think>`.
    With `require_reasoning_end`, a reply that lacks it is all reasoning, and counts as cut off.
    """
    try:
        golds = accepted_answers(gold) or ("",)
    except NotAGold as kind:
        return Grade(Outcome.UNREADABLE_GOLD, None, f"the gold is {kind}, not an answer or a list of answers")
    reply, reasoning = (
        "" if response is None else str(response),
        Reasoning(reasoning_end, require_reasoning_end),
    )
    return best_of(_against(gold_answer(one), reply, cut_off, timeout, reasoning) for one in golds)


def _against(key: str, reply: str, cut_off: bool, timeout: float, reasoning: Reasoning) -> Grade:
    if not key:
        return Grade(Outcome.UNREADABLE_GOLD, None, "the gold is empty")
    key, sought = _sought(key)
    found = extract(reply, sought, cut_off, reasoning)
    if found.failure or found.text is None:
        return Grade(found.failure or Outcome.NO_ANSWER, found.text, found.how)
    compared = compare(key, found.text, timeout)
    return Grade(compared.outcome, found.text, f"from {found.how}: {compared.reason}")


@lru_cache(maxsize=1 << 10)
def _sought(key: str) -> tuple[str, Sought]:
    """The gold as it is compared, and what extraction may know of it."""
    key = unlisted(key)
    if any(map(str.isdigit, key)):
        key = glossed(key)
    if plain_value(key) is not None:
        return key, Sought(is_number=True)
    return key, Sought(False, is_words(key), has_cjk(key), count_values(key))


def gold_answer(gold: str) -> str:
    """The answer of a worked solution: what follows `####`, or is boxed. Any other text is the answer."""
    if "####" not in gold:
        return boxes[2] if (boxes := last_boxes(gold)) else gold.strip()
    marked = [_section(gold, mark.end()) for mark in answer_marks(gold)]
    if values := [each for each in marked if not is_words(each)]:
        return values[-1]
    if boxes := last_boxes(gold):
        return boxes[2]
    # Words alone on the last line may be an empty heading, so they come last.
    titled = [_section(gold, heading.end()) for heading in list(_ANSWER_HEADING.finditer(gold))[-1:]]
    return [gold.strip(), *marked, *titled][-1]


def _section(gold: str, start: int) -> str:
    return _SECTION_END.split(gold[start:].strip(), maxsplit=1)[0].strip()
