"""Score our grader's answers on a revised key, such as GSM8K-Platinum's."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mathaudit.grading.labels import Label, Labels, Original, is_same, original_of
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.regrade import ANSWERED
from mathaudit.grading.schemas import RELABELLED
from mathaudit.io.columns import Names
from mathaudit.io.rows import QuestionColumns, read_rows
from mathaudit.io.store import connect, stream
from mathaudit.io.terminal import notify

_REPLIES = Path(__file__).with_name("answers.sql")


class Answer(NamedTuple):
    benchmark: str
    model: str
    item: int
    sample: int
    question: str | None
    gold: str
    correct: bool
    outcome: str
    extracted: str | None


def read_originals(file: Path, question: Names = None, answer: str = "answer") -> dict[int, Original]:
    """The benchmark as first published, which gives each question its number."""
    questions = QuestionColumns(question)
    return {
        row.index: original_of(questions.text(row), row.lines(answer))
        for row in read_rows(file, [answer, *questions.named], questions.optional)
        if not row.problem
    }


def write_relabelled(
    replies: list[Path], labels: Labels, originals: Mapping[int, Original], output: Path
) -> None:
    with connect({"replies": replies}) as database, RELABELLED.writer(output) as add:
        answers = map(Answer._make, stream(database, _REPLIES.read_text(encoding="utf-8")))
        for _, run in groupby(answers, lambda answer: (answer.benchmark, answer.model)):
            for answer, joined_on, label in _joined(list(run), labels, originals):
                correct = is_correct_on(label, answer.gold, answer.outcome, answer.extracted)
                add((*answer[:4], joined_on, label.status, correct))


def _joined(
    run: list[Answer], labels: Labels, originals: Mapping[int, Original]
) -> Iterator[tuple[Answer, str, Label]]:
    """Each answer with its label, unless the labels are another benchmark's."""
    items = {answer.item: Original(answer.question, answer.gold) for answer in run}
    has_questions = any(item.question for item in items.values())
    if not has_questions and all(n in originals and is_same(originals[n].key, items[n].key) for n in items):
        items = {number: originals[number] for number in items}
    join, name = labels.join(items), f"{run[0].model!r} on {run[0].benchmark!r}"
    if join.misfit:
        notify(f"warning: {name} is left unlabelled: {join.misfit}")
        return
    if join.remark:
        notify(f"warning: for {name}, {join.remark}")
    joined_on = "question" if has_questions and any(row.question for row in labels.rows) else "item"
    for answer in run:
        yield answer, joined_on, join.labels[answer.item]


def is_correct_on(label: Label, gold: str, outcome: str, extracted: str | None) -> bool | None:
    """Our verdict on a graded reply under the label's key, or None if the item is removed."""
    if label.status == "removed":
        return None
    if not label.key or label.key == gold:
        return outcome == Outcome.CORRECT
    return outcome in ANSWERED and is_same(label.key, extracted or "")
