"""The matcher's types (a problem, a document and a hit), and the choice among overlapping hits."""

from enum import StrEnum
from typing import NamedTuple

THRESHOLD = 0.5
EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_BUCKET = 500

Key = tuple[str, int]
"""A problem's split and item."""


class Document(NamedTuple):
    text: str
    solution: str = ""
    """Its answer or worked solution, if the corpus has a separate column for it."""


class Problem(NamedTuple):
    split: str
    item: int
    question: str
    solution: str = ""
    benchmark: str = ""
    """Its name, where one is known. `split` alone tells the benchmarks apart: see `against.problems_in`."""


class Kind(StrEnum):
    """How a text holds a problem. All but `related` count as a leak."""

    VERBATIM = "verbatim"
    RENAMED = "renamed"
    REWORDED = "reworded"
    TRANSLATED = "translated"
    RELATED = "related"


class Confidence(StrEnum):
    """How far a leak can be trusted unread. A `related` hit is never `sure`."""

    SURE = "sure"
    LIKELY = "likely"


class Hit(NamedTuple):
    """A problem found at `text[start:end]`. The `same_` fields are None unless both have a solution."""

    split: str
    item: int
    kind: Kind
    score: float
    start: int
    end: int
    shared_words: tuple[str, ...]
    shared_numbers: tuple[str, ...]
    same_answer: bool | None
    same_operations: bool | None
    confidence: Confidence = Confidence.LIKELY

    @property
    def is_leak(self) -> bool:
        return self.kind is not Kind.RELATED


def best_hits(hits: list[Hit]) -> list[Hit]:
    """In the text's order. Where hits on one split share most of a span, only the best is kept.

    Verbatim hits on the very same span are all kept: the benchmark holds that problem twice.
    """
    kept: list[Hit] = []
    claims: dict[tuple[str, int], list[Hit]] = {}
    for hit in sorted(set(hits), key=_strength):
        places = [(hit.split, at) for at in range(hit.start // _BUCKET, hit.end // _BUCKET + 1)]
        if not any(_displaces(rival, hit) for place in places for rival in claims.get(place, ())):
            kept.append(hit)
            for place in places:
                claims.setdefault(place, []).append(hit)
    return sorted(kept, key=lambda hit: (hit.start, *_strength(hit)))


def _strength(hit: Hit) -> tuple[bool, bool, float, int, str, int, int, str]:
    is_exact = hit.kind is Kind.VERBATIM
    return (
        not hit.is_leak,
        not is_exact,
        -hit.score,
        hit.start - hit.end,
        hit.split,
        hit.item,
        hit.start,
        hit.kind,
    )


def _displaces(better: Hit, hit: Hit) -> bool:
    overlap = min(better.end, hit.end) - max(better.start, hit.start)
    if better.item == hit.item:
        return overlap > 0
    is_repeat = hit.kind is Kind.VERBATIM and (better.start, better.end) == (hit.start, hit.end)
    return not is_repeat and 2 * overlap > min(better.end - better.start, hit.end - hit.start)
