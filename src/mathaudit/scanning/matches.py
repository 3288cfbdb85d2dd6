"""What a scan reports."""

from typing import NamedTuple

from mathaudit.overlap.hits import Kind
from mathaudit.scanning.benchmark import is_train


class Match(NamedTuple):
    """A benchmark's item in a document. See docs/scanning.md for the fields."""

    doc: int
    item: int
    kind: Kind
    score: float
    split: str
    leak: bool
    file: str
    row: int
    line: int | None
    column: str | None
    start: int
    end: int
    shared_words: tuple[str, ...]
    shared_numbers: tuple[str, ...]
    same_answer: bool | None
    same_operations: bool | None
    ngram_13: bool
    ngram_8: bool
    excerpt: str


def is_test_leak(kind: Kind, split: str) -> bool:
    return kind is not Kind.RELATED and not is_train(split)
