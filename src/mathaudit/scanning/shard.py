"""A worker's part: search a shard of pieces, by our method and by n-grams."""

import pickle
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.overlap.hits import Hit, Problem
from mathaudit.overlap.index import Index
from mathaudit.scanning.corpus import OVERLAP, Piece
from mathaudit.scanning.ngrams import Key, Ngrams

MAX_EXCERPT = 1_000
# A hit that starts this near a cut may be only the end of a problem. The piece before has all of it.
_EDGE = 1_000


class Sighting(NamedTuple):
    """Its hit's span counts from the start of the whole text, and its lines from that of the piece."""

    hit: Hit
    excerpt: str
    lines: tuple[int, int]
    ngram_13: bool
    ngram_8: bool


class Searched(NamedTuple):
    sightings: list[Sighting]
    ngram_13: set[Key]
    ngram_8: set[Key]


class Searcher:
    """It reaches each worker through `parcel`, a file, and not with every shard.

    The indexes are built on first use, so a parent that only hands out shards holds none.
    """

    def __init__(
        self,
        problems: Sequence[Problem],
        threshold: float,
        related: bool,
        embedding_model: str | None,
        parcel: Path,
    ) -> None:
        self._problems, self._embedding_model = problems, embedding_model
        self._threshold, self._related, self._parcel = threshold, related, parcel

    @cached_property
    def _index(self) -> Index:
        return Index(self._problems, self._embedding_model)

    @cached_property
    def _long(self) -> Ngrams:
        return Ngrams(self._problems, 13)

    @cached_property
    def _short(self) -> Ngrams:
        return Ngrams(self._problems, 8)

    def __call__(self, shard: Sequence[Piece]) -> dict[int, Searched]:
        """By place in the shard, for the pieces in which any method finds something."""
        documents = [piece.document for piece in shard]
        hits = self._index.search_many(documents, self._threshold, self._related)
        short = self._short.shared_with_many([document.text for document in documents])
        # Only a text that shares an 8-gram can share a 13-gram.
        long = self._long.shared_with_many(
            [document.text if keys else "" for document, keys in zip(documents, short, strict=True)]
        )
        return {
            at: Searched(_sightings(piece, hits[at], long[at], short[at]), long[at], short[at])
            for at, piece in enumerate(shard)
            if hits[at] or short[at]
        }

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._parcel.exists():
            self._parcel.write_bytes(pickle.dumps(vars(self)))
        return _unpacked, (self._parcel,)


@cache
def _unpacked(parcel: Path) -> Searcher:
    searcher = Searcher.__new__(Searcher)
    vars(searcher).update(pickle.loads(parcel.read_bytes()))
    return searcher


def _sightings(piece: Piece, hits: list[Hit], long: set[Key], short: set[Key]) -> list[Sighting]:
    text, sightings = piece.document.text, []
    # Two pieces share a stretch of starts, so that a hit is not lost when they disagree on where it starts.
    first = _EDGE if piece.offset else 0
    last = len(text) - OVERLAP + 2 * _EDGE if piece.goes_on else len(text)
    for hit in hits:
        if first <= hit.start <= last:
            key, excerpt = (hit.split, hit.item), text[hit.start : hit.end]
            line = text.count("\n", 0, hit.start)
            sightings.append(
                Sighting(
                    hit._replace(start=hit.start + piece.offset, end=hit.end + piece.offset),
                    excerpt[:MAX_EXCERPT].encode(errors="replace").decode(),
                    (line, line + excerpt.count("\n")),
                    key in long,
                    key in short,
                )
            )
    return sightings
