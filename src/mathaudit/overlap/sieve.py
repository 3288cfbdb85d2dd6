"""The quick first pass: which problems have enough of their words and numbers in one window of a text."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mathaudit.overlap.passage import Passage, Rarity
from mathaudit.overlap.quantities import spelled, surprise, value_of
from mathaudit.overlap.tokens import ATOMS, stem_of
from mathaudit.overlap.translation import ENGLISH

BLOCK = 350
"""A window is two blocks of about this many characters, so it holds the whole of a usual problem."""
LEAST_COVER = 0.42
LEAST_WORDING = 0.55
CANDIDATES = 3
WHOLE_CANDIDATES = 12
_WINDOW_CELLS = 2_000_000
_MAX_CACHED = 300_000
_FOREIGN_RUN = 14
_OTHER, _ENGLISH, _SCRIPT, _NUMBER, _FIRST_TERM = range(5)

Integers = NDArray[np.int64]


class Window(NamedTuple):
    document: int
    start: int
    end: int


class Sifted(NamedTuple):
    candidates: list[tuple[Window, int]]
    foreign: list[Window]
    """Blocks that may hold another language."""


class _Columns(dict[str, int]):
    """The column of each spelling met so far. Terms that no problem has share the first few."""

    def __init__(self, terms: dict[str, int]) -> None:
        self.terms = terms

    def __missing__(self, atom: str) -> int:
        if len(self) > _MAX_CACHED:
            self.clear()
        if atom in ENGLISH:
            column = _ENGLISH
        elif atom and (value := value_of(atom)) is not None:
            column = self.terms.get(spelled(value), _NUMBER)
        elif len(atom) > 3 and min(atom) > "\u0370":
            column = _SCRIPT
        else:
            column = self.terms.get(stem_of(atom) or "", _OTHER)
        self[atom] = column
        return column


class Sieve:
    def __init__(self, problems: Sequence[Passage], rarity: Rarity) -> None:
        numbers = sorted({number for problem in problems for number in problem.numbers})
        words = sorted({word for problem in problems for word in problem.words})
        self._columns = _Columns({term: at for at, term in enumerate([*numbers, *words], _FIRST_TERM)})
        self._words_from = _FIRST_TERM + len(numbers)
        self._width = self._words_from + len(words)
        everything = [
            {word: rarity.of(word) for word in problem.words} | {n: surprise(n) for n in problem.numbers}
            for problem in problems
        ]
        wording = [{w: rarity.of(w) for w in problem.words - problem.capitalised} for problem in problems]
        # Of a problem too long for a window, a window's worth is enough.
        lengths = np.array([p.tokens[-1].end - p.tokens[0].start if p.tokens else 1 for p in problems])
        seen = np.minimum(1, 1.5 * BLOCK / lengths)
        self._number_counts = np.array([len(problem.sequence) for problem in problems]) * seen
        self._sizes = np.sqrt(np.sqrt([sum(weights.values()) for weights in everything]))
        # One product gives both covers: of all terms in its real part, and of the wording in the other.
        self._shares = self._matrix(everything, seen) + 1j * self._matrix(wording, seen)

    def _matrix(self, weights: Sequence[dict[str, float]], seen: NDArray[np.float64]) -> csr_array:
        rows = [self._columns.terms[term] for problem in weights for term in sorted(problem)]
        owners = np.repeat(np.arange(len(weights)), [len(problem) for problem in weights])
        values = np.array([problem[term] for problem in weights for term in sorted(problem)])
        values /= (np.bincount(owners, values, len(weights)) * seen)[owners]
        return csr_array((values.astype(np.float32), (rows, owners)), shape=(self._width, len(weights)))

    def sift(self, texts: Sequence[str]) -> Sifted:
        blocks = [Window(at, *span) for at, text in enumerate(texts) for span in pairwise(_cuts(text))]
        atoms = [ATOMS.findall(texts[at][start:end].lower()) for at, start, end in blocks]
        columns = np.fromiter(map(self._columns.__getitem__, chain.from_iterable(atoms)), np.int64)
        owners = np.repeat(np.arange(len(blocks)), np.fromiter(map(len, atoms), np.int64))
        is_number = (columns >= _NUMBER) & (columns < self._words_from)
        numbers = np.bincount(owners[is_number], minlength=len(blocks))
        is_term = columns >= _FIRST_TERM
        held = csr_array(
            (np.ones(is_term.sum(), bool), (owners[is_term], columns[is_term])),
            shape=(len(blocks), self._width),
        )
        firsts, lasts = _windows(np.array([block.document for block in blocks], np.int64))
        candidates, step = [], max(1, _WINDOW_CELLS // max(1, len(self._sizes)))
        for at in range(0, len(firsts), step):
            first, last = firsts[at : at + step], lasts[at : at + step]
            for row, problem in self._likeliest(held[first] + held[last], numbers[first] + numbers[last]):
                candidates.append((blocks[first[row]]._replace(end=blocks[last[row]].end), problem))
        return Sifted(candidates, [blocks[at] for at in _foreign(columns, owners, blocks)])

    def _likeliest(self, windows: csr_array, numbers: Integers) -> Iterator[tuple[int, int]]:
        shares = windows.astype(np.complex64) @ self._shares
        kept = np.flatnonzero((shares.data.real >= LEAST_COVER) | (shares.data.imag >= LEAST_WORDING))
        rows, problems = np.searchsorted(shares.indptr, kept, "right") - 1, shares.indices[kept]
        cover = np.minimum(1, np.maximum(shares.data.real[kept], shares.data.imag[kept] - 0.1))
        # Most prose fails here, for want of numbers.
        order = np.flatnonzero(numbers[rows] >= 0.5 * self._number_counts[problems])
        order = order[
            np.lexsort((problems[order], -cover[order] * self._sizes[problems[order]], rows[order]))
        ]
        rows, problems, cover = rows[order], problems[order], cover[order]
        ranks = np.arange(len(rows)) - np.searchsorted(rows, rows)
        chosen = ranks < np.where(cover >= 0.85, WHOLE_CANDIDATES, CANDIDATES)
        return zip(rows[chosen].tolist(), problems[chosen].tolist(), strict=True)


def _cuts(text: str) -> list[int]:
    cuts = [0]
    while len(text) - cuts[-1] > BLOCK:
        blank = text.find(" ", cuts[-1] + BLOCK, cuts[-1] + BLOCK + 40)
        cuts.append(blank if blank >= 0 else cuts[-1] + BLOCK)
    return [*cuts, len(text)]


def _windows(documents: Integers) -> tuple[Integers, Integers]:
    """The first and last block of each window. A document of one block is one window."""
    goes_on = np.diff(documents, append=-1) == 0
    firsts = np.flatnonzero(goes_on | (np.diff(documents, prepend=-1) != 0))
    return firsts, firsts + goes_on[firsts]


def _foreign(columns: Integers, owners: Integers, blocks: Sequence[Window]) -> list[int]:
    """Blocks with another script, or in a long run that has none of the commonest English words."""
    documents = np.array([block.document for block in blocks], np.int64)[owners]
    runs = np.cumsum((columns == _ENGLISH) | (np.diff(documents, prepend=-1) != 0))
    is_foreign = (columns == _SCRIPT) | (np.bincount(runs)[runs] >= _FOREIGN_RUN)
    return list(np.unique(owners[is_foreign]))
