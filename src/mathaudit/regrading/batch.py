"""A worker's part: grade a batch of replies under each rule."""

from typing import NamedTuple

from mathaudit.grading.equivalence import canonical
from mathaudit.grading.grader import grade
from mathaudit.grading.outcomes import Grade, Outcome
from mathaudit.grading.reply import Reply
from mathaudit.grading.rules import OURS, RULE_NAMES, cause_of, rule_named
from mathaudit.regrading.working import wrong_steps_in

# The outcomes in which an answer was found and compared.
ANSWERED = (Outcome.CORRECT, Outcome.WRONG)


class Request(NamedTuple):
    rules: tuple[str, ...]
    """Ours always runs too, since a flip is a verdict that differs from it. So do the log's own."""
    for_tables: bool = True
    """Whether to check the steps."""
    several_samples: bool = True
    """If not, no reply is ever chosen over another, which spares their votes and the steps of wrong ones."""


class Ruling(NamedTuple):
    grade: Grade
    recorded: bool | None
    cause: str | None


class Graded(NamedTuple):
    reply: Reply
    rulings: dict[str, Ruling]
    vote: str | None
    wrong_steps: int | None


def grade_batch(request: Request, replies: list[Reply]) -> list[Graded]:
    return [_graded(request, reply) for reply in replies]


def _graded(request: Request, reply: Reply) -> Graded:
    ours = grade(reply.gold, reply.response, cut_off=reply.cut_off)
    rulings = {OURS: Ruling(ours, reply.recorded.get(OURS, reply.recorded.get("recorded")), None)}
    own_rules = [rule for rule in reply.recorded if rule in RULE_NAMES]
    for rule in (*own_rules, *request.rules):
        if rule not in rulings:
            rulings[rule] = _ruling(rule, reply, ours)
    vote = wrong_steps = None
    if request.for_tables:
        if request.several_samples and ours.outcome in ANSWERED and ours.extracted:
            vote = canonical(ours.extracted)
        if request.several_samples or ours.correct:
            wrong_steps = wrong_steps_in(reply.response)
    return Graded(reply._replace(response=""), rulings, vote, wrong_steps)


def _ruling(rule: str, reply: Reply, ours: Grade) -> Ruling:
    theirs = rule_named(rule)(reply.gold, reply.response)
    flips = theirs.correct != ours.correct
    cause = str(cause_of(rule, reply.gold, reply.response, theirs, ours)) if flips else None
    return Ruling(theirs, reply.recorded.get(rule), cause)
