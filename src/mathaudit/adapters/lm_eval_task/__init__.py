"""The grader as an lm-eval metric. This folder is what `--include_path` takes."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.golds import NotAGold, accepted_answers
from mathaudit.grading.grader import grade

INCLUDE_PATH = Path(__file__).parent
# MATH's `answer` may have been normalised for another rule, so a boxed solution comes first.
_GOLD_FIELDS = ("answer", "Answer", "gold", "target", "solution")


def process_results(doc: Mapping[str, Any], results: Sequence[str]) -> dict[str, int]:
    """Grade an item's reply, as the `process_results` of an lm-eval task."""
    if not (golds := [doc[name] for name in _GOLD_FIELDS if name in doc]):
        raise BadInput(f"the task's items have none of the fields {', '.join(_GOLD_FIELDS)}")
    solution = doc.get("solution")
    try:
        gold = solution if "\\boxed" in str(solution) else next(filter(accepted_answers, golds), None)
    except NotAGold as kind:
        raise BadInput(f"an item's gold is {kind}, not an answer or a list of answers") from None
    return {"mathaudit": int(grade(gold, results[0]).correct)}
