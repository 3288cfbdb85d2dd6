"""What a grader or a harness's rule says of a reply."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

# The reasons that Minerva's rule and Math-Verify give when their parser fails.
UNPARSED_ANSWER = "cannot parse the answer"
UNPARSED_GOLD = "cannot parse the gold"


class Outcome(StrEnum):
    """The verdict on a reply. Only `correct` scores."""

    CORRECT = "correct"
    WRONG = "wrong"
    NO_ANSWER = "no_answer"
    CUT_OFF = "cut_off"
    UNREADABLE_GOLD = "unreadable_gold"
    TIMED_OUT = "timed_out"


@dataclass(frozen=True, slots=True)
class Grade:
    """A verdict on a reply, the text that was taken as its answer, and why."""

    outcome: Outcome
    extracted: str | None
    reason: str

    @property
    def correct(self) -> bool:
        return self.outcome is Outcome.CORRECT

    def __bool__(self) -> bool:
        return self.correct


# A reply is not called wrong while a comparison is undecided, nor unjudged while any gold can be read.
_PRECEDENCE = (Outcome.TIMED_OUT, Outcome.WRONG, Outcome.CUT_OFF, Outcome.NO_ANSWER, Outcome.UNREADABLE_GOLD)


def best_of(grades: Iterable[Grade]) -> Grade:
    """The verdict on a reply, from its grades against each accepted answer."""
    failed = []
    for grade in grades:
        if grade.correct:
            return grade
        failed.append(grade)
    return min(failed, key=lambda grade: _PRECEDENCE.index(grade.outcome))


@dataclass(frozen=True)
class Reading:
    """The verdict, and the answer as the harness would log it (None if it found none)."""

    correct: bool
    extracted: str | None
