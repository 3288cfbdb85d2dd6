"""Stage: grade one log, and keep its verdicts as Parquet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mathaudit.grading.rules import OURS
from mathaudit.regrading.batch import Graded, Request
from mathaudit.regrading.labels import digest_of
from mathaudit.regrading.log import Log, family_of, regraded
from mathaudit.regrading.schemas import GRADES, REPLIES


def regrade(raw: Path, replies: Path, grades: Path, name: str, logs: dict[str, dict[str, Any]]) -> None:
    settings = logs[name]
    columns = {f"{role}_column": column for role, column in settings["columns"].items()}
    log = Log(raw, settings["benchmark"], settings.get("model"), **columns)
    request = Request(tuple(settings["rules"]), several_samples=log.may_have_several_samples())
    with recorder(replies, grades, settings.get("family")) as record:
        for graded in regraded(log.replies(), request, jobs=1):
            record(graded)


@contextmanager
def recorder(replies: Path, grades: Path, family: str | None = None) -> Iterator[Callable[[Graded], None]]:
    with REPLIES.writer(replies) as add_reply, GRADES.writer(grades) as add_grade:

        def record(graded: Graded) -> None:
            reply, ours = graded.reply, graded.rulings[OURS].grade
            key = reply.task, reply.model, reply.item, reply.sample
            facts = family or family_of(reply.model), reply.subject, digest_of(reply.question), reply.gold
            merits = graded.vote, reply.verifier_score, graded.wrong_steps
            add_reply((*key, *facts, ours.correct, ours.outcome, ours.extracted, *merits))
            for rule, (grade, recorded, cause) in graded.rulings.items():
                add_grade((*key, rule, grade.correct, grade.outcome, grade.extracted, recorded, cause))

        yield record
