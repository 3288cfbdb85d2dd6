"""Search a corpus in shards, on all cores, and put the results together in order."""

import pickle
import re
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.io.parallel import batched, ordered_map
from mathaudit.io.scratch import scratch_folder
from mathaudit.leakage.benchmark import (
    LONG,
    METHODS,
    OURS,
    SHORT,
    Match,
    Summary,
    is_counted,
    is_train,
)
from mathaudit.leakage.corpus import OVERLAP, Columns, CorpusFile, NoDocuments, Piece, pieces_of
from mathaudit.leakage.matcher.hits import THRESHOLD, Confidence, Hit, Key, Problem, best_hits
from mathaudit.leakage.matcher.index import Index
from mathaudit.leakage.ngrams import Ngrams

MAX_EXCERPT = 1_000
# A hit that starts this near a cut may be only the end of a problem. The piece before has all of it.
_EDGE = 1_000
_WORD = re.compile(r"\w")
_CLOSING = ".?!$)]}\\"


class PieceHit(NamedTuple):
    """A hit in a piece. Its span counts from the start of the whole text, and `lines` from the piece's."""

    hit: Hit
    excerpt: str
    lines: tuple[int, int]
    ngram_13: bool
    ngram_8: bool
    quotation: str


class PieceResult(NamedTuple):
    piece_hits: list[PieceHit]
    ngram_13: set[Key]
    ngram_8: set[Key]


class Searcher:
    """Searches a shard. A worker loads it once from `state_file`, rather than receiving it with every shard.

    The indexes are built on first use, so a parent that only hands out shards holds none.
    """

    def __init__(
        self,
        problems: Sequence[Problem],
        threshold: float,
        related: bool,
        embedding_model: str | None,
        state_file: Path,
    ) -> None:
        self._problems, self._embedding_model = problems, embedding_model
        self._threshold, self._related, self._state_file = threshold, related, state_file

    @cached_property
    def _index(self) -> Index:
        return Index(self._problems, self._embedding_model)

    @cached_property
    def _long(self) -> Ngrams:
        return Ngrams(self._problems, 13)

    @cached_property
    def _short(self) -> Ngrams:
        return Ngrams(self._problems, 8)

    def __call__(self, shard: Sequence[Piece]) -> dict[int, PieceResult]:
        """The results by position in the shard, for the pieces in which any method finds something."""
        documents = [piece.document for piece in shard]
        hits = self._index.search_many(documents, self._threshold, self._related)
        short = self._short.shared_with_many([document.text for document in documents])
        # Only a text that shares an 8-gram can share a 13-gram.
        long = self._long.shared_with_many(
            [document.text if keys else "" for document, keys in zip(documents, short, strict=True)]
        )
        return {
            at: PieceResult(_piece_hits(piece, hits[at], long[at], short[at]), long[at], short[at])
            for at, piece in enumerate(shard)
            if hits[at] or short[at]
        }

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._state_file.exists():
            self._state_file.write_bytes(pickle.dumps(vars(self)))
        return _loaded_searcher, (self._state_file,)


@cache
def _loaded_searcher(state_file: Path) -> Searcher:
    searcher = Searcher.__new__(Searcher)
    vars(searcher).update(pickle.loads(state_file.read_bytes()))
    return searcher


def _piece_hits(piece: Piece, hits: list[Hit], long: set[Key], short: set[Key]) -> list[PieceHit]:
    text, piece_hits = piece.document.text, []
    # Two pieces share a stretch of starts, so that a hit is not lost when they disagree on where it starts.
    first = _EDGE if piece.offset else 0
    last = len(text) - OVERLAP + 2 * _EDGE if piece.continues else len(text)
    for hit in hits:
        if first <= hit.start <= last:
            key, excerpt = (hit.split, hit.item), text[hit.start : hit.end]
            line = text.count("\n", 0, hit.start)
            shown = excerpt[:MAX_EXCERPT].encode(errors="replace").decode()
            piece_hits.append(
                PieceHit(
                    hit._replace(start=hit.start + piece.offset, end=hit.end + piece.offset),
                    shown,
                    (line, line + excerpt.count("\n")),
                    key in long,
                    key in short,
                    _quotation(piece, hit.start, shown),
                )
            )
    return piece_hits


def _quotation(piece: Piece, start: int, excerpt: str) -> str:
    """A hit ends at its last word, so the marks that close its formula or sentence are added."""
    text, end = piece.document.text, start + len(excerpt)
    marks = "".join(takewhile(_CLOSING.__contains__, text[end : end + 8]))
    before = bool(piece.offset or _WORD.search(text, 0, start))
    after = bool(piece.continues or _WORD.search(text, end))
    return "… " * before + excerpt + marks + " …" * after


@dataclass(frozen=True)
class Request:
    columns: Columns = field(default_factory=Columns)
    threshold: float = THRESHOLD
    related: bool = False
    embedding_model: str | None = None
    jobs: int | None = None
    confidence: Confidence = Confidence.LIKELY


class Located(NamedTuple):
    """A match, or a row that cannot be read, and the lines or rows of the file that it fills, from 1."""

    file: CorpusFile
    extent: range
    match: Match | None
    quotation: str = ""
    """The match's excerpt, with an ellipsis on each side where the document has more words."""


class _Part(NamedTuple):
    doc: int
    file: CorpusFile
    piece: Piece


class CorpusScan:
    """One scan. Iterate over `located()` once; `summary` and `scanned` are complete when that ends."""

    def __init__(
        self,
        files: Sequence[CorpusFile],
        problems: Sequence[Problem],
        request: Request,
        warn: Callable[[str], None],
        advance: Callable[[int], object] = lambda characters: None,
    ) -> None:
        if not 0 < request.threshold <= 1:
            raise BadInput(f"the threshold must be above 0 and at most 1, not {request.threshold}")
        self.summary = Summary(problems, request.confidence)
        self.scanned: list[CorpusFile] = []
        self.by_file: defaultdict[CorpusFile, Summary] = defaultdict(lambda: Summary(()))
        """Each file's own `documents` and `flagged`."""
        self._files, self._problems, self._request = files, problems, request
        self._warn, self._advance = warn, advance

    def located(self) -> Generator[Located, None, None]:
        with closing(self._searched()) as searched:
            for (_, file), parts in groupby(searched, lambda pair: (pair[0].doc, pair[0].file)):
                yield from self._in_document(file, parts)

    def _searched(self) -> Generator[tuple[_Part, PieceResult | None], None, None]:
        request = self._request
        sent: deque[list[_Part]] = deque()

        def shards() -> Iterator[list[Piece]]:
            for parts in batched(self._parts(), lambda part: sum(map(len, part.piece.document))):
                sent.append(parts)
                yield [part.piece for part in parts]

        # A model uses every core itself, and is too large to load once for each.
        jobs = 1 if request.embedding_model else request.jobs
        with scratch_folder() as folder:
            choices = request.threshold, request.related, request.embedding_model
            searcher = Searcher(self._problems, *choices, Path(folder, "index"))
            with closing(ordered_map(searcher, shards(), jobs)) as results:
                for found in results:
                    parts = sent.popleft()
                    yield from ((part, found.get(at)) for at, part in enumerate(parts))
                    self._advance(sum(len(part.piece.document.text) for part in parts))

    def _parts(self) -> Iterator[_Part]:
        reason = "no file has a known ending"
        for file in self._files:
            is_blank = True
            try:
                if not file.is_readable:
                    raise NoDocuments(f"{file.name}: is not a file with a known ending")
                for piece in pieces_of(file.path, self._request.columns):
                    is_blank = is_blank and not (piece.problem or piece.document.text.strip())
                    yield _Part(self.summary.documents + piece.place.row, file, piece)
            except NoDocuments as error:
                if file.is_named:
                    raise
                self.summary.passed_over += 1
                reason = str(error)
                self._warn(f"passed over {reason}")
            else:
                self.summary.documents += piece.place.row + 1
                self.by_file[file].documents = piece.place.row + 1
                self.summary.files += 1
                self.scanned.append(file)
                if is_blank:
                    self._warn(f"{file.name}: every text is empty")
        if not self.scanned:
            raise BadInput(f"there is nothing to scan: {reason}")

    def _in_document(
        self, file: CorpusFile, parts: Iterable[tuple[_Part, PieceResult | None]]
    ) -> Iterator[Located]:
        keys: dict[str, set[Key]] = {method: set() for method in METHODS}
        columns: dict[tuple[Key, bool], str | None] = {}
        for part, piece_hit in _deduplicated(self._tallied(parts, keys)):
            if piece_hit is None:
                yield Located(part.file, range(part.piece.place.first, part.piece.place.stop), None)
                continue
            hit, column = piece_hit.hit, part.piece.column
            counts = is_counted(hit, self.summary.confidence)
            # A reply that repeats its question, or a column that repeats another, is no second hit.
            if columns.setdefault(((hit.split, hit.item), counts), column) == column:
                self.summary.add_hit(hit)
                if counts:
                    keys[OURS].add((hit.split, hit.item))
                yield _located(part, piece_hit, self.summary)
        if any(keys.values()):
            self.summary.add_document(keys)
            self.by_file[file].add_document(keys)

    def _tallied(
        self, parts: Iterable[tuple[_Part, PieceResult | None]], keys: dict[str, set[Key]]
    ) -> Iterator[tuple[_Part, list[PieceHit]]]:
        """Count the unread rows, and add the n-grams' problems to `keys`."""
        for part, searched in parts:
            if problem := part.piece.problem:
                self.summary.unread += 1
                self._warn(f"{part.file.name}, {part.piece.place.unit} {part.piece.place.first}: {problem}")
            if searched:
                keys[LONG] |= searched.ngram_13
                keys[SHORT] |= searched.ngram_8
            yield part, searched.piece_hits if searched else []


def _deduplicated(parts: Iterable[tuple[_Part, list[PieceHit]]]) -> Iterator[tuple[_Part, PieceHit | None]]:
    """Each hit once, though pieces overlap; None for an unread row."""
    waiting: dict[Hit, tuple[_Part, PieceHit]] = {}
    for part, piece_hits in parts:
        piece = part.piece
        if piece.problem:
            yield part, None
        candidates = {piece_hit.hit: (part, piece_hit) for piece_hit in piece_hits} | waiting
        shared_from = piece.offset + len(piece.document.text) - OVERLAP
        waiting = {}
        for hit in best_hits(list(candidates)):
            if piece.continues and (waiting or hit.end > shared_from):
                waiting[hit] = candidates[hit]
            else:
                yield candidates[hit]


def _located(part: _Part, piece_hit: PieceHit, summary: Summary) -> Located:
    hit, place = piece_hit.hit, part.piece.place
    extent = range(place.first, place.stop)
    if part.piece.column is None:
        extent = range(place.first + piece_hit.lines[0], place.first + piece_hit.lines[1] + 1)
    name = summary.names[hit.split]
    match = Match(
        **hit._asdict() | name._asdict(),
        doc=part.doc,
        leak=is_counted(hit, summary.confidence) and not is_train(name.split),
        file=part.file.name,
        row=place.row,
        line=extent.start if place.unit == "line" else None,
        column=part.piece.column,
        ngram_13=piece_hit.ngram_13,
        ngram_8=piece_hit.ngram_8,
        excerpt=piece_hit.excerpt,
    )
    return Located(part.file, extent, match, piece_hit.quotation)
