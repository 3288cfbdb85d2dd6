"""Pair the items of two copies of a benchmark by their content."""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq

from mathaudit.io.store import Schema

DIGESTS = Schema(
    1, {"split": "string", "item": "int64", "question_digest": "string", "solution_digest": "string"}
)

# An item's number in the earlier copy and in the later one. None is for a copy that lacks it.
Pair = tuple[int | None, int | None]


class Content(NamedTuple):
    """An item's texts, or their digests."""

    question: str
    solution: str


def content_of(question: str, solution: str) -> Content:
    """Blanks do not count, since they change with a file's format."""
    return Content(" ".join(question.split()), " ".join(solution.split()))


def digested(content: Content) -> Content:
    return Content(*(text and hashlib.sha256(text.encode()).hexdigest()[:16] for text in content))


def write_digests(items: Path, digests: Path) -> None:
    """What a kept version needs to pair its items, without their text."""
    with DIGESTS.writer(digests) as add:
        for batch in pq.ParquetFile(items).iter_batches(1_000):
            for row in batch.to_pylist():
                add((row["split"], row["item"], *digested(content_of(row["question"], row["solution"]))))


def paired(earlier: Sequence[Content], later: Sequence[Content]) -> list[Pair]:
    """Pair on both texts, then on the question, then on a solution that no other item has, then by place."""
    partners: dict[int, int] = {}

    def pair_on(old_key: Callable[[int], Hashable], new_key: Callable[[int], Hashable]) -> None:
        """Items with equal keys pair off in order. An empty key says nothing."""
        taken = set(partners.values())
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for new in range(len(later)):
            if new not in taken and (key := new_key(new)):
                waiting[key].append(new)
        for old in range(len(earlier)):
            if old not in partners and (queue := waiting.get(old_key(old))):
                partners[old] = queue.popleft()

    pair_on(earlier.__getitem__, later.__getitem__)
    pair_on(lambda old: earlier[old].question, lambda new: later[new].question)
    pair_on(_unique_solutions(earlier).__getitem__, _unique_solutions(later).__getitem__)
    # An item's place is the nearest paired item above it, by its number in the later copy.
    old_places = list(_places(len(earlier), partners))
    new_places = list(_places(len(later), {new: new for new in partners.values()}))
    pair_on(old_places.__getitem__, new_places.__getitem__)
    added = sorted(set(range(len(later))).difference(partners.values()))
    return [*((old, partners.get(old)) for old in range(len(earlier))), *((None, new) for new in added)]


def _unique_solutions(contents: Sequence[Content]) -> list[str]:
    copies = Counter(content.solution for content in contents)
    return [content.solution if copies[content.solution] == 1 else "" for content in contents]


def _places(size: int, partners: dict[int, int]) -> Iterator[str]:
    place = "at the top"
    for item in range(size):
        if item in partners:
            place = f"below {partners[item]}"
        yield place
