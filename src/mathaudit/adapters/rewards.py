"""The grader as a reward for reinforcement learning, in the shapes that TRL and verl call."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.grader import grade
from mathaudit.grading.logs.fields import last_message
from mathaudit.grading.outcomes import Outcome

Completion = str | Sequence[Mapping[str, Any]]


class TrlReward:
    """One of a TRL trainer's `reward_funcs`. A class, since a closure could not be pickled for workers."""

    def __init__(
        self,
        gold_column: str = "answer",
        *,
        reasoning_end: str | None = None,
        require_reasoning_end: bool = False,
    ) -> None:
        self.gold_column = gold_column
        self._grade = partial(grade, reasoning_end=reasoning_end, require_reasoning_end=require_reasoning_end)
        self.__name__ = "mathaudit"  # TRL logs a reward under this.

    def __call__(self, completions: Sequence[Completion], **columns: Any) -> list[float | None]:
        """1 or 0 for each completion, or None, which TRL leaves out, where the gold cannot be read."""
        if self.gold_column not in columns:
            raise BadInput(
                f"the dataset has no column {self.gold_column!r}; give TrlReward one of {', '.join(columns)}"
            )
        grades = (
            self._grade(gold, completion if isinstance(completion, str) else last_message(completion))
            for gold, completion in zip(columns[self.gold_column], completions, strict=True)
        )
        return [None if one.outcome is Outcome.UNREADABLE_GOLD else float(one.correct) for one in grades]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: Any,
    extra_info: object = None,
    *,
    reasoning_end: str | None = None,
    require_reasoning_end: bool = False,
    **_: object,
) -> float:
    """verl's `custom_reward_function`: 1 if the answer equals the gold, or any gold of a list, and else 0."""
    result = grade(
        ground_truth, solution_str, reasoning_end=reasoning_end, require_reasoning_end=require_reasoning_end
    )
    return float(result.correct)
