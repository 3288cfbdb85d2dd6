"""Score our grader's answers on a revised key, such as GSM8K-Platinum's."""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.equivalence import compare
from mathaudit.grading.grader import gold_answer
from mathaudit.grading.regrade import ANSWERED
from mathaudit.grading.schemas import RELABELLED
from mathaudit.io.rows import read_rows
from mathaudit.io.store import connect, stream

LABELS = ("consensus", "verified", "revised", "removed")
_REPLIES = Path(__file__).with_name("answers.sql")


class Label(NamedTuple):
    status: str
    key: str


class Original(NamedTuple):
    question: str | None
    key: str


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


# A labelled set leaves out the items that it removed.
_REMOVED = Label("removed", "")


def digest_of(question: str) -> str | None:
    words = " ".join(question.split())
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16] if words else None


def read_labels(
    file: Path, question: str = "question", answer: str = "answer", label: str = "cleaning_status"
) -> dict[str | None, Label]:
    labels: dict[str | None, Label] = {}
    for row in read_rows(file, [question, label], [answer]):
        found = Label(row.text(label).strip().lower(), gold_answer(row.text(answer)))
        if found.status not in LABELS:
            raise BadInput(f"{row.place}: the label {found.status!r} is none of {', '.join(LABELS)}")
        if found.status == "revised" and not found.key:
            raise BadInput(f"{row.place}: a revised item needs its new key, in {answer!r}")
        if (digest := digest_of(row.text(question))) and labels.setdefault(digest, found) != found:
            raise BadInput(f"{row.place}: an earlier row gives this question another label or key")
    return labels


def read_originals(file: Path, question: str = "question", answer: str = "answer") -> dict[int, Original]:
    """The benchmark as first published, which gives each question its number."""
    return {
        row.index: Original(digest_of(row.text(question)), gold_answer(row.text(answer)))
        for row in read_rows(file, [question, answer])
        if not row.problem
    }


def write_relabelled(
    replies: list[Path], labels: Mapping[str | None, Label], originals: Mapping[int, Original], output: Path
) -> None:
    with connect({"replies": replies}) as database, RELABELLED.writer(output) as add:
        answers = map(Answer._make, stream(database, _REPLIES.read_text(encoding="utf-8")))
        for _, run in groupby(answers, lambda answer: (answer.benchmark, answer.model)):
            for answer, joined_on, label in _joined(list(run), labels, originals):
                add((*answer[:4], joined_on, label.status, _is_correct(answer, label)))


def _joined(
    run: list[Answer], labels: Mapping[str | None, Label], originals: Mapping[int, Original]
) -> Iterator[tuple[Answer, str, Label]]:
    """Each answer with its label. Labels that cover under half of the run are another benchmark's."""
    if any(answer.question for answer in run):
        joined_on, questions = "question", [answer.question for answer in run]
    elif all(a.item in originals and _is_same(originals[a.item].key, a.gold) for a in run):
        joined_on, questions = "item", [originals[answer.item].question for answer in run]
    else:
        return
    if 2 * sum(question in labels for question in questions) >= len(run):
        for answer, question in zip(run, questions, strict=True):
            yield answer, joined_on, labels.get(question, _REMOVED)


def _is_correct(answer: Answer, label: Label) -> bool | None:
    if label.status == "removed":
        return None
    if not label.key or label.key == answer.gold:
        return answer.correct
    return answer.outcome in ANSWERED and _is_same(label.key, answer.extracted or "")


def _is_same(key: str, answer: str) -> bool:
    return key == answer or compare(key, answer).correct
