"""Keep the text that the report quotes: the logs' questions, and a fair sample of the replies that flip."""

import hashlib
from bisect import insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from mathaudit.grading.labels import digest_of
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.places import Span, place_of
from mathaudit.grading.regrade import Graded, our_grade
from mathaudit.grading.rules import OURS, rule_named
from mathaudit.grading.schemas import QUESTIONS, QUOTES
from mathaudit.text.phrases import counted, cut_to

PER_GROUP = 40
"""A group is the flips of one model under one rule or recorded score, with one cause and direction."""
MAX_REPLIES = 1_000
MAX_QUESTIONS = 12_000
MAX_QUESTION = 10_000
MAX_ANSWER = 200
MAX_REPLY = 3_000
"""Of a longer reply, these are kept: its two ends, and what stands around each answer."""
_END, _AROUND = 700, 200


class Reading(NamedTuple):
    """What a rule, or the log itself, made of a reply. `cause` is None unless the verdict is not ours."""

    reader: str
    is_recorded: bool
    correct: bool
    outcome: str | None
    extracted: str | None
    cause: str | None


class _Drawn(NamedTuple):
    lot: bytes
    graded: Graded


class Quotes:
    """Takes each graded reply of a job, with its text, in memory that does not grow with their number."""

    def __init__(self) -> None:
        self._groups: defaultdict[tuple[object, ...], list[_Drawn]] = defaultdict(list)
        self._depth = PER_GROUP
        self._questions: dict[tuple[str, int, str | None, str], str] = {}

    def add(self, graded: Graded) -> None:
        reply = graded.reply
        if len(self._questions) < MAX_QUESTIONS:
            self._ask(reply)
        for flip in (reading for reading in readings_of(graded) if reading.cause):
            group = self._groups[
                reply.task, reply.model, flip.reader, flip.is_recorded, flip.correct, flip.cause
            ]
            insort(group, _Drawn(_lot_of(reply), graded), key=lambda drawn: drawn.lot)
            del group[self._depth :]
            # With many models, each group keeps fewer.
            if self._depth > 1 and self._depth * len(self._groups) > 4 * MAX_REPLIES:
                self._depth -= 1
                for group in self._groups.values():
                    del group[self._depth :]

    def write(self, quotes: Path, questions: Path) -> None:
        chosen: dict[tuple[str, str, int, int], Graded] = {}
        # Every group has one before any has two.
        for turn in zip_longest(*self._groups.values()):
            for _, graded in filter(None, turn):
                if len(chosen) < MAX_REPLIES:
                    reply = graded.reply
                    chosen[reply.task, reply.model, reply.item, reply.sample] = graded
        with QUOTES.writer(quotes) as add:
            for key, graded in sorted(chosen.items()):
                self._ask(graded.reply)
                for row in _quoted(graded):
                    add((*key, *row))
        with QUESTIONS.writer(questions) as add:
            for (benchmark, item, digest, gold), text in self._questions.items():
                add((benchmark, item, digest, _stored(gold), _stored(text)))

    def _ask(self, reply: Reply) -> None:
        key = reply.task, reply.item, digest_of(reply.question), reply.gold
        self._questions.setdefault(key, cut_to(reply.question, MAX_QUESTION))


def _lot_of(reply: Reply) -> bytes:
    """As good as a random draw, and the same in any order of the log."""
    return hashlib.sha256(f"{reply.item} {reply.sample}".encode()).digest()


def readings_of(graded: Graded) -> Iterator[Reading]:
    for rule, (grade, _, cause) in graded.rulings.items():
        yield Reading(rule, False, grade.correct, grade.outcome, grade.extracted, cause)
    reply = graded.reply
    for score, step in graded.steps.items():
        yield Reading(score, True, reply.recorded[score], None, reply.recorded_answers.get(score), step)


def _quoted(graded: Graded) -> Iterator[tuple[object, ...]]:
    reply, readings = graded.reply, list(readings_of(graded))
    places = {
        (rule, answer): place_of(answer, reply.response, partial(_taken_by, rule, reply))
        for rule, ruling in graded.rulings.items()
        if (answer := ruling.grade.extracted) and len(answer) <= MAX_ANSWER
    }
    # A log's own answer has a place only if our copy of its rule takes the same.
    spans = [places.get((reading.reader, reading.extracted or "")) for reading in readings]
    text, spans = excerpt_of(reply.response, spans)
    for reading, span in zip(readings, spans, strict=True):
        answer = reading.extracted and _stored(cut_to(reading.extracted, MAX_ANSWER))
        yield _stored(text), *reading._replace(extracted=answer), *(span or (None, None))


def _taken_by(rule: str, reply: Reply, text: str) -> str | None:
    if rule == OURS:
        return our_grade(reply._replace(response=text)).extracted
    return rule_named(rule)(reply.recorded_golds.get(rule, reply.gold), text).extracted


def excerpt_of(text: str, spans: Sequence[Span | None]) -> tuple[str, list[Span | None]]:
    """A long text without its middle, which says what it leaves out, and where the spans then stand."""
    if len(text) <= MAX_REPLY:
        return text, list(spans)
    around = [(start - _AROUND, end + _AROUND) for start, end in filter(None, spans)]
    excerpt, reached, moved = "", 0, list(spans)
    for start, end in sorted([(0, _END), *around, (len(text) - _END, len(text))]):
        if start > reached + _AROUND:
            excerpt += f"\n[… {counted(start - reached, 'character')} left out …]\n"
            reached = start
        shift = len(excerpt) - reached
        for at, span in enumerate(spans):
            if span and span[0] >= reached:
                moved[at] = span[0] + shift, span[1] + shift
        excerpt += text[reached:end]
        reached = max(reached, end)
    return excerpt, moved


def _stored(text: str) -> str:
    """Parquet holds no lone surrogate. Each becomes one character, so that offsets stay."""
    return text.encode(errors="replace").decode()
