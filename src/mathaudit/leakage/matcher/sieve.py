"""The quick first pass: which problems have enough of their terms or phrasing in one window of a text."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from mathaudit.leakage.matcher.judge import PRONOUNS
from mathaudit.leakage.matcher.quantities import surprise
from mathaudit.leakage.matcher.tokens import (
    SHAPE_LENGTH,
    STOP_WORDS,
    VARIABLE,
    Passage,
    Rarity,
    Token,
    number_bits,
    symbol_of,
    tokens_of,
)
from mathaudit.leakage.matcher.translation import ENGLISH

# The codes of tokens that no problem has: a word, a word in another script, a variable, a sign, and a number.
WORD, SCRIPT, LETTER, SIGN, NUMBER = range(5)
_MAX_KEPT = 300_000
_LONGEST_KEPT = 40

Integers = NDArray[np.int64]

_COMMONEST = 0.02
_FEW_PROBLEMS = 20
_LEAST_PAIRS = 4

BLOCK = 350
"""A window is two blocks of about this many characters, so it holds the whole of a usual problem."""
MIN_PHRASING = 0.45
MIN_TERM_SCORE = 0.378
CANDIDATES = 3
COPY_CANDIDATES = 12
_WINDOW_CELLS = 2_000_000
_FOREIGN_WORDS = 8


class Vocabulary(dict[str, bytes]):
    """The codes of each spelling met so far. Numbers have the lowest, then stems, then all other tokens."""

    def __init__(self, problems: Sequence[Passage]) -> None:
        numbers = sorted({token.text for problem in problems for token in problem.tokens if token.is_number})
        stems = sorted({stem for problem in problems for stem in problem.words})
        others = {token.text for p in problems for token in p.tokens if not (token.stem or token.is_number)}
        self.stems_from = NUMBER + 1 + len(numbers)
        self.others_from = self.stems_from + len(stems)
        self.terms = {term: code for code, term in enumerate([*numbers, *stems], NUMBER + 1)}
        self.others = {text: code for code, text in enumerate(sorted(others | STOP_WORDS), self.others_from)}
        self.size = self.others_from + len(self.others)
        self._symbols = {VARIABLE: LETTER} | {
            text: code for text, code in self.others.items() if not text.isalpha()
        }
        self._symbols |= {number: self.terms[number] for number in numbers}

    def __missing__(self, spelling: str) -> bytes:
        codes = array("q", map(self._code, tokens_of(spelling))).tobytes()
        if len(self) > _MAX_KEPT:
            self.clear()
        if len(spelling) <= _LONGEST_KEPT:
            self[spelling] = codes
        return codes

    def _code(self, token: Token) -> int:
        if token.is_number:
            return self.terms.get(token.text, NUMBER)
        if token.stem:
            is_script = len(token.text) > 3 and min(token.text) > "\u0370"
            return self.terms.get(token.stem, SCRIPT if is_script else WORD)
        return LETTER if symbol_of(token) == VARIABLE else self.others.get(token.text, SIGN)

    def encode(self, texts: Iterable[str]) -> tuple[Integers, Integers]:
        """The codes of all the texts' tokens, and the text that each belongs to."""
        encoded = [b"".join(map(self.__getitem__, text.lower().split())) for text in texts]
        sizes = np.fromiter(map(len, encoded), np.int64) // 8
        return np.frombuffer(b"".join(encoded), np.int64), np.repeat(np.arange(len(sizes)), sizes)

    def are_numbers(self, codes: Integers) -> NDArray[np.bool_]:
        return (codes >= NUMBER) & (codes < self.stems_from)

    def of_shapes(self, shapes: Iterable[str]) -> Integers:
        """The key of each shape, as `runs` gives it."""
        codes = np.array([self._symbols[symbol] for shape in shapes for symbol in shape.split()], np.int64)
        return self.runs(codes, SHAPE_LENGTH)[::SHAPE_LENGTH]

    def runs(self, codes: Integers, length: int) -> Integers:
        """A key for each run of codes. It may overflow, which at worst costs a needless comparison."""
        keys = codes[: max(0, len(codes) - length + 1)]
        for place in range(1, length):
            keys = keys * (self.size | 1) + codes[place : place + len(keys)]
        return keys


def marks(rows: Integers, columns: Integers, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape)


def marks_among(known: Integers, keys: Integers, owners: Integers, count: int) -> csr_array:
    """Which of the sorted keys each of `count` texts holds."""
    columns = np.searchsorted(known, keys)
    is_known = np.append(known, -1)[columns] == keys
    return marks(owners[: len(keys)][is_known], columns[is_known], (count, len(known)))


class Phrasing:
    def __init__(self, texts: Sequence[str], problems: Sequence[Passage], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        codes, owners = vocabulary.encode(texts)
        names = [
            at * vocabulary.size + vocabulary.terms[name]
            for at, problem in enumerate(problems)
            for name in problem.capitalised
        ]
        is_name = np.isin(owners * vocabulary.size + codes, names)
        is_name |= np.isin(codes, [vocabulary.others[word] for word in PRONOUNS])
        is_inside, is_nameless = owners[1:] == owners[:-1], ~(is_name[1:] | is_name[:-1])
        self._known, columns = np.unique(self._pairs(codes), return_inverse=True)
        holders = np.bincount(np.unique(columns * len(texts) + owners[1:]) // len(texts))
        # Common pairs say little and cost much, and names may be changed; but some problems have little else.
        is_distinctive = (
            is_inside & is_nameless & (holders[columns] <= max(_FEW_PROBLEMS, _COMMONEST * len(texts)))
        )
        is_poor = np.bincount(owners[1:], is_distinctive, len(texts)) < _LEAST_PAIRS
        kept = is_distinctive | (is_inside & is_poor[owners[1:]])
        held = marks(owners[1:][kept], columns[kept], (len(texts), len(self._known)))
        self.shares = csr_array((held / np.maximum(1, held.sum(axis=1))[:, None]).T, dtype=np.float32)
        """For each pair, the share of each problem's phrasing that it is."""

    def _pairs(self, codes: Integers) -> Integers:
        return self._vocabulary.runs(np.where(self._vocabulary.are_numbers(codes), NUMBER, codes), 2)

    def held(self, codes: Integers, owners: Integers, count: int) -> csr_array:
        return marks_among(self._known, self._pairs(codes), owners, count)


class Window(NamedTuple):
    document: int
    start: int
    end: int


class Sifted(NamedTuple):
    candidates: list[tuple[Window, int]]
    foreign: list[Window]
    """Blocks that may hold a problem in another language."""


class Sieve:
    def __init__(self, texts: Sequence[str], problems: Sequence[Passage], rarity: Rarity) -> None:
        self._vocabulary = vocabulary = Vocabulary(problems)
        self._phrasing = Phrasing(texts, problems, vocabulary)
        self._is_english = np.isin(np.arange(vocabulary.size), [vocabulary.others[word] for word in ENGLISH])
        shapes = sorted({shape for problem in problems for shape in problem.shapes})
        self._shapes, places = np.unique(vocabulary.of_shapes(shapes), return_inverse=True)
        codes = vocabulary.terms | dict(zip(shapes, places + vocabulary.size, strict=True))
        # One product gives two sums: the bits of shared terms in its real part, and of numbers in the other.
        cells = [
            (codes[term], at, surprise(term) * 1j if term in problem.numbers else rarity.of(term))
            for at, problem in enumerate(problems)
            for term in sorted(problem.terms | problem.numbers)
        ]
        rows, columns, bits = zip(*cells, strict=True) if cells else ((), (), ())
        size = vocabulary.size + len(self._shapes), len(problems)
        self._bits = csr_array((bits, (rows, columns)), size, np.complex64)
        self._surprises = np.asarray(self._bits.imag.max(axis=1).todense())
        # Of a problem too long for a window, a window's worth is enough.
        self._seen = np.minimum(1, 1.5 * BLOCK / np.array([len(text) or 1 for text in texts], np.float32))
        self._word_bits = np.array([rarity.bits(p.terms) for p in problems], np.float32) * self._seen
        self._number_bits = np.array([number_bits(p.numbers) for p in problems], np.float32) * self._seen

    def sift(self, texts: Sequence[str]) -> Sifted:
        blocks = [Window(at, *span) for at, text in enumerate(texts) for span in pairwise(_cuts(text))]
        documents = np.array([block.document for block in blocks], np.int64)
        codes, owners = self._vocabulary.encode(texts[at][start:end] for at, start, end in blocks)
        is_term = (codes > NUMBER) & (codes < self._vocabulary.others_from)
        words = marks(owners[is_term], codes[is_term], (len(blocks), self._vocabulary.size))
        shapes = marks_among(self._shapes, self._vocabulary.runs(codes, SHAPE_LENGTH), owners, len(blocks))
        terms = hstack([words, shapes], "csr")
        pairs = self._phrasing.held(codes, owners, len(blocks))
        firsts, lasts = _windows(documents)
        candidates, step = [], max(1, _WINDOW_CELLS // max(1, len(self._seen)))
        for at in range(0, len(firsts), step):
            first, last = firsts[at : at + step], lasts[at : at + step]
            likely = {*self._copied(pairs[first] + pairs[last]), *self._reworded(terms[first] + terms[last])}
            for row, problem in sorted(likely):
                candidates.append((blocks[first[row]]._replace(end=blocks[last[row]].end), problem))
        return Sifted(candidates, [blocks[at] for at in self._foreign(codes, owners, documents)])

    def _copied(self, windows: csr_array) -> Iterator[tuple[int, int]]:
        shares = windows.astype(np.float32) @ self._phrasing.shares
        shares.data /= self._seen[shares.indices]
        return _best(shares, MIN_PHRASING, COPY_CANDIDATES)

    def _reworded(self, windows: csr_array) -> Iterator[tuple[int, int]]:
        shared = windows.astype(np.complex64) @ self._bits
        words, numbers, problems = shared.data.real, shared.data.imag, shared.indices
        # The added bits keep a short problem from becoming a candidate on a word or two.
        shared.data = words / (self._word_bits[problems] + 40)
        shared.data += 0.7 * (numbers + 1) / (self._number_bits[problems] + 20)
        # Among many numbers, some match by chance.
        all_numbers = np.repeat(windows @ self._surprises, np.diff(shared.indptr))
        shared.data -= 0.02 * np.log1p(np.maximum(0, all_numbers - numbers))
        return _best(shared, MIN_TERM_SCORE, CANDIDATES)

    def _foreign(self, codes: Integers, owners: Integers, documents: Integers) -> Integers:
        """Blocks near a number that hold another script, or unknown words without the commonest ones."""
        runs = np.cumsum(self._is_english[codes] | (np.diff(documents[owners], prepend=-1) != 0))
        unknown = np.bincount(runs, codes == WORD)
        known = np.bincount(
            runs, (codes >= self._vocabulary.stems_from) & (codes < self._vocabulary.others_from)
        )
        is_foreign = (codes == SCRIPT) | ((unknown >= _FOREIGN_WORDS) & (unknown > 2 * known))[runs]
        counting = np.unique(owners[self._vocabulary.are_numbers(codes)])
        return np.intersect1d(owners[is_foreign], [counting - 1, counting, counting + 1])


def _best(scores: csr_array, least: float, count: int) -> Iterator[tuple[int, int]]:
    """The highest few cells of each row."""
    kept = np.flatnonzero(scores.data >= least)
    rows, columns = np.searchsorted(scores.indptr, kept, "right") - 1, scores.indices[kept]
    order = np.lexsort((columns, -scores.data[kept], rows))
    chosen = order[np.arange(len(rows)) - np.searchsorted(rows, rows) < count]
    return zip(rows[chosen].tolist(), columns[chosen].tolist(), strict=True)


def _cuts(text: str) -> list[int]:
    cuts = [0]
    while len(text) - cuts[-1] > BLOCK:
        blank = text.find(" ", cuts[-1] + BLOCK, cuts[-1] + BLOCK + 40)
        cuts.append(blank if blank >= 0 else cuts[-1] + BLOCK)
    return [*cuts, len(text)]


def _windows(documents: Integers) -> tuple[Integers, Integers]:
    """The first and last block of each window. A document of one block is one window."""
    continues = np.diff(documents, append=-1) == 0
    firsts = np.flatnonzero(continues | (np.diff(documents, prepend=-1) != 0))
    return firsts, firsts + continues[firsts]
