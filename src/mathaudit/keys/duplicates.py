"""Items that repeat an earlier item's question, with its answer or with another."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import blake2b
from typing import NamedTuple

from mathaudit.grading.equivalence import compare
from mathaudit.grading.outcomes import Outcome
from mathaudit.keys.remarks import Remark, RemarkKind, quoted

# A shorter text is a title or an instruction, whose problem is somewhere else.
MIN_QUESTION = 12


class Earlier(NamedTuple):
    """The first item with some question."""

    item: int
    answer: str | None


def digest_of(question: str, options: Sequence[str]) -> str | None:
    """Shared by items whose question and options differ only in spacing or in the options' order."""
    text = " ".join(question.split())
    if len(text) < MIN_QUESTION:
        return None
    return blake2b("\n".join([text, *sorted(options)]).encode(), digest_size=16).hexdigest()


@contextmanager
def first_items() -> Iterator[Callable[[str, int, str | None], Earlier | None]]:
    """Yield a function that records an item, and returns any first item with its digest."""
    # A database with no name spills to a temporary file, so memory stays bounded.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE seen (digest PRIMARY KEY, item, answer) WITHOUT ROWID")

        def earlier(digest: str, item: int, answer: str | None) -> Earlier | None:
            if seen.execute("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", (digest, item, answer)).rowcount:
                return None
            return Earlier(
                *seen.execute("SELECT item, answer FROM seen WHERE digest = ?", [digest]).fetchone()
            )

        yield earlier


def differ(one: str, other: str) -> bool:
    """Whether the grader reads both answers, and accepts neither for the other."""
    return compare(one, other).outcome is Outcome.WRONG and compare(other, one).outcome is Outcome.WRONG


def duplicate_remark(earlier: Earlier, answer: str | None) -> Remark:
    if earlier.answer and answer and differ(earlier.answer, answer):
        reason = (
            f"Item {earlier.item} has the same question, "
            f"but answers {quoted(earlier.answer)} where this one answers {quoted(answer)}."
        )
        return Remark(RemarkKind.CONFLICTING_DUPLICATE, reason)
    return Remark(RemarkKind.DUPLICATE, f"Item {earlier.item} has the same question.", is_fault=False)
