"""Stage: each method's verdict on known copies of the test items, and on problems that copy none."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.leakage.problems import read_problems
from mathaudit.leakage.row_counts import check_rows
from mathaudit.leakage.schemas import TRIALS
from mathaudit.overlap.hits import Document, Problem
from mathaudit.overlap.index import Index
from mathaudit.parallel import batched
from mathaudit.scanning.columns import Columns
from mathaudit.scanning.corpus import pieces_of
from mathaudit.scanning.ngrams import Ngrams
from mathaudit.scanning.summary import LONG, METHODS, OURS, SHORT

_QUESTION_LABEL = re.compile(r"\A\s*(?:question|problem|q) ?:", re.IGNORECASE)
_ANSWER_LABEL = re.compile(r"\n[ \t]*(?:(?:answer|solution) ?:|####)", re.IGNORECASE)

Numbered = tuple[int, Document]
"""A text and its row. A row may hold several."""


def try_methods(
    raw: list[Path],
    problems: Path,
    trials: Path,
    probes: dict[str, dict[str, Any]],
    rows: dict[str, int | None],
    threshold: float,
) -> None:
    """`raw` is in the order of `probes`. One job tries them all, so that the benchmark is indexed once."""
    benchmark = read_problems([problems])
    methods, split = _Methods(benchmark, threshold), benchmark[0].split
    with TRIALS.writer(trials) as add:
        for (name, probe), file in zip(probes.items(), raw, strict=True):
            whole = list(_documents(file, probe["columns"]))
            count, copies = whole[-1][0] + 1, probe["kind"] == "copies"
            check_rows(file, count, rows[name])
            if copies and count > len(benchmark):
                raise BadInput(
                    f"{file}: has {count:,} rows, but {split} has {len(benchmark):,} items. "
                    "In a probe of copies, each row copies the item with its number"
                )
            texts = {"whole text": whole}
            if copies and (alone := [(doc, question_alone(text)) for doc, text in whole]) != whole:
                texts["question alone"] = alone
            for text, documents in texts.items():
                found = methods.items_in(documents)
                for doc in range(count):
                    for method in METHODS:
                        items = found[doc, method]
                        is_right = doc in items if copies else None
                        add((name, probe["kind"], split, text, doc, method, bool(items), is_right))


def question_alone(document: Document) -> Document:
    """Without a label such as `Question:`, and without the answer, which makes a copy easier to find."""
    question = _ANSWER_LABEL.split(document.text, maxsplit=1)[0]
    if question == document.text and not _QUESTION_LABEL.match(question):
        return Document(question)
    return Document(_QUESTION_LABEL.sub("", question).strip())


def _documents(file: Path, columns: list[str]) -> Iterator[Numbered]:
    """An unread row stops the build, since it would pass for a miss."""
    for piece in pieces_of(file, Columns(tuple(columns))):
        if piece.problem:
            raise BadInput(f"{file}, {piece.place.unit} {piece.place.first}: {piece.problem}")
        yield piece.place.row, piece.document


class _Methods:
    def __init__(self, benchmark: list[Problem], threshold: float) -> None:
        self._index, self._threshold = Index(benchmark), threshold
        self._ngrams = {LONG: Ngrams(benchmark, 13), SHORT: Ngrams(benchmark, 8)}

    def items_in(self, documents: list[Numbered]) -> defaultdict[tuple[int, str], set[int]]:
        """By row and method."""
        found: defaultdict[tuple[int, str], set[int]] = defaultdict(set)
        for batch in batched(documents, lambda numbered: len(numbered[1].text)):
            docs, texts = zip(*batch, strict=True)
            for doc, hits in zip(docs, self._index.search_many(texts, self._threshold), strict=True):
                found[doc, OURS].update(hit.item for hit in hits)
            for method, ngrams in self._ngrams.items():
                for doc, keys in zip(docs, ngrams.shared_with_many([t.text for t in texts]), strict=True):
                    found[doc, method].update(item for _, item in keys)
        return found
