"""Our grader: find the answer, then compare it with the gold."""

from mathaudit.grading.equivalence import TIMEOUT, compare
from mathaudit.grading.extraction import extract
from mathaudit.grading.outcomes import Grade, Outcome
from mathaudit.grading.values import plain_value
from mathaudit.text.latex import last_boxes


def grade(
    gold: str | int | float,
    response: str | int | float | None,
    *,
    cut_off: bool = False,
    timeout: float = TIMEOUT,
) -> Grade:
    """Grade a model's whole reply. `gold` is the answer, or a worked solution that marks or boxes it.

    `cut_off` says that generation hit its limit. `timeout` bounds a symbolic comparison, in CPU seconds.
    """
    key = gold_answer(_text_of(gold))
    if not key:
        return Grade(Outcome.UNREADABLE_GOLD, None, "the gold is empty")
    found = extract(_text_of(response), numeric=plain_value(key) is not None, cut_off=cut_off)
    if found.failure or found.text is None:
        return Grade(found.failure or Outcome.NO_ANSWER, found.text, found.how)
    compared = compare(key, found.text, timeout)
    return Grade(compared.outcome, found.text, f"from {found.how}: {compared.reason}")


def _text_of(value: object) -> str:
    return "" if value is None else str(value)


def gold_answer(gold: str) -> str:
    if "####" in gold:
        return gold.rpartition("####")[2].strip()
    return boxes[2] if (boxes := last_boxes(gold)) else gold.strip()
