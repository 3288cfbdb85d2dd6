"""The grader as an Inspect scorer."""

from functools import partial

from anyio import to_thread
from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState

from mathaudit.grading.grader import grade
from mathaudit.grading.outcomes import Outcome

_VALUES = {Outcome.CORRECT: CORRECT, Outcome.NO_ANSWER: NOANSWER, Outcome.CUT_OFF: NOANSWER}


@scorer(metrics=[accuracy(), stderr()])
def mathaudit_scorer(*, reasoning_end: str | None = None, require_reasoning_end: bool = False) -> Scorer:
    """Correct if the reply's answer equals any of the sample's targets. The arguments are as in `grade`."""
    graded = partial(grade, reasoning_end=reasoning_end, require_reasoning_end=require_reasoning_end)

    async def score(state: TaskState, target: Target) -> Score:
        output = state.output
        cut_off = bool(output.choices) and output.stop_reason in ("max_tokens", "model_length")
        # A symbolic comparison can take seconds, in which other samples should go on.
        result = await to_thread.run_sync(partial(graded, list(target), output.completion, cut_off=cut_off))
        return Score(
            value=_VALUES.get(result.outcome, INCORRECT),
            answer=result.extracted,
            explanation=result.reason,
            metadata={"outcome": result.outcome.value},
        )

    return score
