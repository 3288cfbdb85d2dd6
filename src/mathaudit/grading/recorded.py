"""Set the verdicts that a log records beside ours: why one differs, and by how much the scores do."""

import re
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction
from operator import add
from typing import Literal, NamedTuple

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


_Score = tuple[str, str, str]


class _Totals(NamedTuple):
    recorded: Fraction
    points: Fraction
    """By how much our score is higher."""
    gained: int
    replies: int


class Differences:
    """Each recorded score against ours on the same replies, counted as the replies go by."""

    def __init__(self) -> None:
        self._runs: dict[tuple[str, str], None] = {}
        # For each score and item: the replies with a verdict, those credited, and how many more we credit.
        self._scored: dict[_Score, dict[int, tuple[int, int, int]]] = defaultdict(dict)

    def add(self, reply: Reply, ours: Grade) -> None:
        self._runs[reply.task, reply.model] = None
        for score, verdict in reply.recorded.items():
            items = self._scored[reply.task, reply.model, score]
            replies, credited, gained = items.get(reply.item, (0, 0, 0))
            items[reply.item] = replies + 1, credited + verdict, gained + ours.correct - verdict

    def lines(self) -> list[str]:
        """A line for each recorded score that is not ours."""
        return [self._line(key) for key in sorted(self._scored) if self._totals(key).points]

    def hold_to(self, limit: Decimal) -> None:
        """Fail if any differ by more than `limit` points."""
        if not self._scored:
            raise BadInput("--max-difference needs a recorded score to compare, and no log records one")
        for benchmark, model in sorted(self._runs.keys() - {key[:2] for key in self._scored}):
            run = run_called(model, benchmark)
            notify(f"warning: {run} records no score, so --max-difference does not check it")
        over = [
            self._line(key) for key in sorted(self._scored) if abs(self._totals(key).points) > Fraction(limit)
        ]
        if over:
            opening = f"a recorded score and ours differ by more than {limit:f} points:"
            raise CheckFailed("\n  ".join([opening, *over]))

    def _totals(self, key: _Score) -> _Totals:
        """An item's samples are averaged first, so that each item weighs the same."""
        items = self._scored[key]
        totals = _Totals(Fraction(), Fraction(), 0, 0)
        for (replies, credited, gained), alike in Counter(items.values()).items():
            weight = Fraction(100 * alike, replies * len(items))
            added = weight * credited, weight * gained, alike * gained, alike * replies
            totals = _Totals(*map(add, totals, added))
        return totals

    def _line(self, key: _Score) -> str:
        benchmark, model, score = key
        recorded, points, gained, replies = self._totals(key)
        return terminal_text(
            f"{run_called(model, benchmark)}{score_name(score)}: the log records {_rounded(recorded)}%, "
            f"and our grader gives {_rounded(recorded + points)}%; ours is {_rounded(abs(points))} points "
            f"{'higher' if points > 0 else 'lower'}, "
            f"or {abs(gained):,} in {replies:,} replies"
        )


def _rounded(points: Fraction) -> str:
    """A half rounds up, as it does in the tables."""
    return f"{(200 * points + 1) // 2 / 100:.2f}"
