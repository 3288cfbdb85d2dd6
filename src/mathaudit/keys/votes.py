"""Gather the answers that logs give to each item of a benchmark, grouped by our equivalence."""

import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from mathaudit.grading.equivalence import canonical, compare
from mathaudit.grading.joining import joined
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.logs.parts import PartNumbers
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.regrade import Log, our_grade, working_of
from mathaudit.io.parallel import batched, ordered_map
from mathaudit.io.terminal import notify, with_progress

# Spellings that differ are compared with this many of an item's commonest answers.
_LEADING = 3
_WORKING_WORDS = 10


class Vote(NamedTuple):
    """One reply. `answer` is None if it gives the key, and `offset` is where its working was set aside."""

    model: str
    answer: str | None = None
    offset: int = 0
    size: int = 0


@dataclass(slots=True, eq=False)
class Item:
    number: int
    question: str
    gold: str
    for_key: list[Vote] = field(default_factory=list)
    others: dict[str, list[Vote]] = field(default_factory=dict)
    """The votes for each other answer."""


class _Graded(NamedTuple):
    number: int
    question: str
    gold: str
    vote: Vote
    group: str | None


class Poll:
    """The votes on one benchmark. An item is known by its gold and its question, or else its number."""

    def __init__(self, benchmark: str, workings: IO[bytes]) -> None:
        self.benchmark, self._workings = benchmark, workings
        self.items: list[Item] = []
        self._known: dict[tuple[int | str, str], Item] = {}

    def working(self, vote: Vote) -> str:
        """The reasoning of a reply that differs from the key."""
        self._workings.seek(vote.offset)
        return self._workings.read(vote.size).decode()

    def _find(self, reply: _Graded) -> Item | None:
        if item := self._known.get((reply.question, reply.gold)):
            return item
        item = self._known.get((reply.number, reply.gold))
        # One harness may log no question, and another may wrap it in a prompt.
        return item if item and (item.question in reply.question or reply.question in item.question) else None

    def _add(self, reply: _Graded) -> None:
        if not (item := self._find(reply)):
            self.items.append(item := Item(reply.number, reply.question, reply.gold))
        self._known.setdefault((reply.number, reply.gold), item)
        if reply.question:
            self._known[reply.question, reply.gold] = item
            item.question = min(item.question or reply.question, reply.question, key=len)
        (item.for_key if reply.group is None else item.others.setdefault(reply.group, [])).append(reply.vote)


def polls_of(logs: Sequence[Log], workings: IO[bytes], jobs: int | None = None) -> list[Poll]:
    """A poll for each benchmark. Tasks that share most of their items are one, whatever logs call them.

    `workings` is a scratch file that holds the replies' text, so that memory need not.
    """
    tasks: dict[str, list[_Graded]] = {}
    models: set[str] = set()
    replies = with_progress(_distinct_replies(logs, models), "replies")
    with closing(ordered_map(_grade_batch, batched(replies, lambda r: len(r.response)), jobs)) as batches:
        for reply, answer, group in (graded for batch in batches for graded in batch):
            vote = Vote(sys.intern(reply.model))
            if answer is not None:
                vote = Vote(
                    vote.model,
                    answer,
                    workings.tell(),
                    workings.write(reply.response.encode(errors="replace")),
                )
            question, gold = sys.intern(reply.question), sys.intern(reply.gold)
            tasks.setdefault(reply.task, []).append(_Graded(reply.item, question, gold, vote, group))
    voting = {reply.vote.model for graded in tasks.values() for reply in graded}
    for model in sorted(models - voting) if voting else ():
        notify(f"left out {model}: no reply has an answer that can be compared with its gold")
    polls: list[Poll] = []
    for task, graded in tasks.items():
        shared = (
            poll for poll in polls if 2 * sum(bool(poll._find(reply)) for reply in graded) > len(graded)
        )
        if not (poll := next(shared, None)):
            polls.append(poll := Poll(task, workings))
        for each in graded:
            poll._add(each)
    for item in (item for poll in polls for item in poll.items):
        _join_equal_answers(item)
    return polls


def _distinct_replies(logs: Sequence[Log], models: set[str]) -> Iterator[Reply]:
    """A log that is given twice votes once. Each reply's model is added to `models`."""
    seen = set()
    numbers: dict[str, PartNumbers] = {}
    for reply in (reply for log in joined(logs) for reply in log.replies(numbers)):
        # A model's runs are not independent voters.
        reply = reply._replace(model=reply.run_of or reply.model)
        models.add(reply.model)
        identity = hash((reply.model, reply.task, reply.item, reply.sample, reply.question, reply.response))
        # Separate runs often give the same bare answer.
        if identity not in seen or not has_working(reply.response):
            seen.add(identity)
            yield reply


def has_working(response: str) -> bool:
    """Whether a reply gives more than its answer."""
    return len(response.split()) >= _WORKING_WORDS


def _grade_batch(replies: Iterable[Reply]) -> list[tuple[Reply, str | None, str | None]]:
    return list(_answered(replies))


def _answered(replies: Iterable[Reply]) -> Iterator[tuple[Reply, str | None, str | None]]:
    """Each reply that has an answer. If that is not the key, also the answer and its canonical form."""
    for reply in replies:
        graded = our_grade(reply)
        reply = reply._replace(question=plain_question(reply.question), recorded={})
        if graded.correct:
            yield reply._replace(response=""), None, None
        elif graded.outcome is Outcome.WRONG and graded.extracted:
            working = reply._replace(response=working_of(reply.response, reply.reasoning))
            yield working, graded.extracted, canonical(graded.extracted)


def _join_equal_answers(item: Item) -> None:
    """Join groups such as `\\sqrt{72}` and `6\\sqrt2`. It takes SymPy, so not where the key leads."""
    if len(item.others) < 2 or len(item.for_key) > sum(map(len, item.others.values())):
        return
    merged: dict[str, list[Vote]] = {}
    for group, votes in sorted(item.others.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        leading = list(merged)[:_LEADING]
        equal = (
            other for other in leading if compare(spelling_of(merged[other]), spelling_of(votes)).correct
        )
        merged.setdefault(next(equal, group), []).extend(votes)
    item.others = merged


def spelling_of(votes: Sequence[Vote]) -> str:
    """The commonest way in which these votes write their answer; of several, the shortest."""
    counts = Counter(vote.answer or "" for vote in votes)
    return min(counts, key=lambda text: (-counts[text], len(text), text))


def plain_question(text: str) -> str:
    """One spelling for the copies of a question in different files."""
    return unicodedata.normalize("NFC", " ".join(text.split()))
