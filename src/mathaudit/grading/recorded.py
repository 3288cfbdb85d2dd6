"""Set the verdicts that a log records beside ours: why one differs, and by how much the scores do."""

import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.grading.logs.fields import RECORDED, Reply
from mathaudit.grading.logs.tables import UNNAMED_TASK
from mathaudit.grading.outcomes import Grade, Outcome
from mathaudit.grading.rules import same_answer
from mathaudit.io.escape import terminal_text
from mathaudit.io.terminal import notify

Step = Literal["not_extracted", "not_accepted", "cause_unknown", "wrongly_credited", "not_confirmed"]


def step_of(reply: Reply, score: str, ours: Grade, rule_cause: str | None) -> Step | None:
    """Why the log's verdict under `score` is not ours. `rule_cause` is why its rule's is not, if known."""
    if reply.recorded[score] == ours.correct:
        return None
    if not ours.correct:
        judged = ours.outcome not in (Outcome.UNREADABLE_GOLD, Outcome.TIMED_OUT)
        return "wrongly_credited" if judged else "not_confirmed"
    # A scorer that extracts nothing, such as a model that grades, logs the whole reply as the answer.
    if (taken := reply.recorded_answers.get(score)) is not None and _words(taken) != _words(reply.response):
        found = taken.strip() and same_answer(taken, ours.extracted or "")
        return "not_accepted" if found else "not_extracted"
    if rule_cause:
        return "not_extracted" if rule_cause == "extraction" else "not_accepted"
    return "cause_unknown"


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def score_name(score: str | None) -> str:
    """The words that tell one of a log's scores from its others, if it has a name."""
    return "" if score in (None, RECORDED) else f" ({str(score).removeprefix(f'{RECORDED}:')})"


def run_called(model: str, benchmark: str) -> str:
    return model if benchmark == UNNAMED_TASK else f"{model} on {benchmark}"


class Differences:
    """Each recorded score against ours on the same replies, counted as the replies go by."""

    def __init__(self) -> None:
        self._runs: dict[tuple[str, str], None] = {}
        self._scored: Counter[tuple[str, str, str]] = Counter()
        self._credited: Counter[tuple[str, str, str]] = Counter()
        self._gained: Counter[tuple[str, str, str]] = Counter()

    def add(self, reply: Reply, ours: Grade) -> None:
        self._runs[reply.task, reply.model] = None
        for score, verdict in reply.recorded.items():
            self._scored[reply.task, reply.model, score] += 1
            self._credited[reply.task, reply.model, score] += verdict
            self._gained[reply.task, reply.model, score] += ours.correct - verdict

    def lines(self) -> list[str]:
        """A line for each recorded score that is not ours."""
        return [self._line(key) for key in sorted(self._scored) if self._gained[key]]

    def hold_to(self, limit: Decimal) -> None:
        """Fail if any differ by more than `limit` points."""
        if not self._scored:
            raise BadInput("--max-difference needs a recorded score to compare, and no log records one")
        for benchmark, model in sorted(self._runs.keys() - {key[:2] for key in self._scored}):
            run = run_called(model, benchmark)
            notify(f"warning: {run} records no score, so --max-difference does not check it")
        over = [self._line(key) for key in sorted(self._scored) if abs(self._points(key)) > Fraction(limit)]
        if over:
            opening = f"a recorded score and ours differ by more than {limit:f} points:"
            raise CheckFailed("\n  ".join([opening, *over]))

    def _points(self, key: tuple[str, str, str]) -> Fraction:
        return Fraction(100 * self._gained[key], self._scored[key])

    def _line(self, key: tuple[str, str, str]) -> str:
        benchmark, model, score = key
        points, recorded = self._points(key), Fraction(100 * self._credited[key], self._scored[key])
        return terminal_text(
            f"{run_called(model, benchmark)}{score_name(score)}: the log records {_rounded(recorded)}%, "
            f"and our grader gives {_rounded(recorded + points)}%; ours is {_rounded(abs(points))} points "
            f"{'higher' if points > 0 else 'lower'}, "
            f"or {abs(self._gained[key]):,} in {self._scored[key]:,} replies"
        )


def _rounded(points: Fraction) -> str:
    """A half rounds up, as it does in the tables."""
    return f"{(200 * points + 1) // 2 / 100:.2f}"
