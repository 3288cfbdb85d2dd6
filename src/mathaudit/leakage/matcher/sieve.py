"""The quick first pass: which problems have enough of their terms or phrasing in one window of a text."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from rapidfuzz.fuzz import partial_ratio
from scipy.sparse import csr_array

from mathaudit.leakage.matcher import kernels
from mathaudit.leakage.matcher.codes import (
    LETTER,
    NUMBER,
    NUMERAL,
    SCRIPT,
    WORD,
    Integers,
    Numbering,
    Vocabulary,
    owners_of,
    runs,
)
from mathaudit.leakage.matcher.judge import INTERCEPT, PRONOUNS, WEIGHTS
from mathaudit.leakage.matcher.quantities import surprise
from mathaudit.leakage.matcher.tokens import (
    REPEAT,
    SHAPE_LENGTH,
    STOP_WORDS,
    TOKEN_COST,
    Passage,
    Rarity,
    number_bits,
)
from mathaudit.leakage.matcher.translation import ENGLISH

Floats = NDArray[np.float64]

_COMMONEST = 0.02
_FEW_PROBLEMS = 20
_LEAST_PAIRS = 4

BLOCK = 350
"""A window is two blocks of about this many characters, so it holds the whole of a usual problem."""
MIN_PHRASING = 0.45
MIN_ALIGNED = 70
"""In percent, of a copy's tokens. A problem of under `_SHORT` tokens needs a point more for each it lacks."""
_SHORT = 28
MIN_TERM_SCORE = 0.378
MIN_HOPE = -2
"""The least log odds of a rewording, with the measures that the sieve cannot take at their best."""
CANDIDATES = 3
COPY_CANDIDATES = 12
_FOREIGN_WORDS = 12
_FOREIGN_BITS = 7
"""Of numbers, about two small ones. Fewer hardly tell one problem from another."""
_NUMERAL_BITS = 4
_SIDES: tuple[Literal["left", "right"], ...] = "left", "right"


class Spans(NamedTuple):
    """Runs of a batch's tokens."""

    starts: Integers
    ends: Integers


class Lists(NamedTuple):
    """Some terms of each problem, and where each problem's start."""

    firsts: Integers
    terms: Integers

    def of(self, problem: int) -> Integers:
        return self.terms[self.firsts[problem] : self.firsts[problem + 1]]


def _lists(codes: Mapping[str, int], sets: Iterable[Iterable[str]]) -> Lists:
    lists = [[codes[term] for term in terms] for terms in sets]
    return Lists(np.cumsum([0, *map(len, lists)]), np.fromiter(chain.from_iterable(lists), np.int64))


class Postings:
    """For each term, the problems that hold it, and what it weighs in each."""

    def __init__(self, weights: csr_array, needed: Floats, most: int) -> None:
        self._firsts, self._holders = weights.indptr.astype(np.uint32), weights.indices.astype(np.uint32)
        self._weights, self._needed, self._most = weights.data.astype(np.float64), needed, most

    def best(self, terms: Integers, windows: Spans) -> tuple[Integers, Integers]:
        """Each window with each of its best problems."""
        chosen = np.full(len(windows.starts) * self._most, -1)
        lists = self._firsts, self._holders, self._weights
        scratch = np.full(len(self._firsts), -1), np.zeros(len(self._needed))
        kernels.highest(terms, *windows, *lists, self._needed, self._most, *scratch, chosen)
        return np.flatnonzero(chosen >= 0) // self._most, chosen[chosen >= 0]


class Phrasing:
    """Proposes copies by their pairs of tokens, and keeps those that align."""

    def __init__(
        self, texts: Sequence[str], problems: Sequence[Passage], vocabulary: Vocabulary, seen: Floats
    ) -> None:
        codes, bounds = vocabulary.encode(texts)
        owners, is_number = owners_of(bounds), vocabulary.are_numbers(np.arange(vocabulary.size))
        self._symbols = np.where(is_number, NUMBER, vocabulary.symbols)
        names = [
            at * vocabulary.size + vocabulary.terms[name]
            for at, problem in enumerate(problems)
            for name in problem.capitalised
        ]
        is_name = np.isin(owners * vocabulary.size + codes, names)
        is_name |= np.isin(codes, [vocabulary.others[word] for word in PRONOUNS])
        is_inside, is_nameless = owners[1:] == owners[:-1], ~(is_name[1:] | is_name[:-1])
        self._pairs = Numbering()
        pairs = self._pairs.add(runs(self._symbols[codes], 2))
        holders = np.bincount(np.unique(pairs * len(texts) + owners[1:]) // len(texts))
        # Common pairs say little and cost much, and names may be changed; but some problems have little else.
        is_distinctive = (
            is_inside & is_nameless & (holders[pairs] <= max(_FEW_PROBLEMS, _COMMONEST * len(texts)))
        )
        is_poor = np.bincount(owners[1:], is_distinctive, len(texts)) < _LEAST_PAIRS
        kept = is_distinctive | (is_inside & is_poor[owners[1:]])
        size = self._pairs.count, len(texts)
        held = csr_array((np.ones(kept.sum(), bool), (pairs[kept], owners[1:][kept])), size)
        shares = csr_array(held / (np.maximum(1, held.sum(axis=0)) * seen))
        self._postings = Postings(shares, np.full(len(texts), MIN_PHRASING), COPY_CANDIDATES)
        # Numbers look alike, and so do names and words that no problem has.
        is_plain = np.isin(np.arange(vocabulary.size), [*np.unique(codes[~is_name]), LETTER])
        self._blanked = np.where(is_number, NUMBER, np.where(is_plain, np.arange(vocabulary.size), WORD))
        self._wordings = Lists(bounds, self._blanked[codes])

    def proposed(self, codes: Integers, windows: Spans) -> tuple[Integers, Integers]:
        return self._postings.best(np.append(self._pairs.find(runs(self._symbols[codes], 2)), -1), windows)

    def holds(self, codes: Integers, spans: Spans, problems: Integers) -> NDArray[np.bool_]:
        codes, shared = self._blanked[codes], np.zeros(len(problems), np.int64)
        kernels.overlaps(problems, *spans, codes, *self._wordings, np.zeros_like(self._blanked), shared)
        lengths = np.diff(self._wordings.firsts)[problems]
        needed = MIN_ALIGNED + np.maximum(0, _SHORT - lengths)
        holds: NDArray[np.bool_] = 100 * shared >= needed * lengths
        for at in np.flatnonzero(holds):
            wording, text = self._wordings.of(problems[at]), codes[spans.starts[at] : spans.ends[at]]
            holds[at] = partial_ratio(_written(wording), _written(text), score_cutoff=needed[at]) > 0
        return holds


def _written(codes: Integers) -> str:
    """One character a code, past the surrogates."""
    return (0x10000 + codes % 0xF0000).astype("<u4").tobytes().decode("utf-32-le")


class Terms:
    """Proposes rewordings by their words, formulas and numbers, and by how close together they lie."""

    def __init__(
        self, problems: Sequence[Passage], rarity: Rarity, vocabulary: Vocabulary, seen: Floats
    ) -> None:
        self._vocabulary, self._shapes = vocabulary, Numbering()
        shapes = sorted({shape for problem in problems for shape in problem.shapes})
        places = self._shapes.add(vocabulary.of_shapes(shapes)) + vocabulary.size
        codes = vocabulary.terms | dict(zip(shapes, places.tolist(), strict=True))
        self._word_bits, self.number_bits = np.zeros((2, vocabulary.size + self._shapes.count))
        for term, code in codes.items():
            if code >= vocabulary.stems_from:
                self._word_bits[code] = rarity.of(term)
            elif term != "1":
                self.number_bits[code] = surprise(term)
        self._word_bits[WORD], self.number_bits[NUMBER] = rarity.of(""), surprise("100")
        self._held = _lists(codes, (problem.terms | problem.numbers for problem in problems))
        self._asked = _lists(codes, (problem.asked for problem in problems))
        self._names = _lists(codes, (problem.capitalised for problem in problems))
        self._lengths = np.array([len(problem.tokens) for problem in problems])
        self._asked_bits = np.array([rarity.bits(problem.asked) for problem in problems])
        self._words = np.array([rarity.bits(problem.terms) for problem in problems])
        self._numbers = np.array([number_bits(problem.numbers) for problem in problems])
        self._sequences = _lists(codes, (problem.sequence for problem in problems))
        self._counts = np.diff(self._sequences.firsts)
        self._counted = np.array([len({number for number, _ in p.counted}) for p in problems])
        self._distinct = np.array([len(problem.numbers) for problem in problems])
        # The added bits keep a short problem from becoming a candidate on a word or two.
        per_word, per_number = 1 / (self._words * seen + 40), 0.7 / (self._numbers * seen + 20)
        owners, terms = owners_of(self._held.firsts), self._held.terms
        weights = self._word_bits[terms] * per_word[owners] + self.number_bits[terms] * per_number[owners]
        table = csr_array((weights, (terms, owners)), (len(self._word_bits), len(problems)))
        self._postings = Postings(table, MIN_TERM_SCORE - per_number, CANDIDATES)

    def of(self, codes: Integers) -> Integers:
        """Two for each token: its own code, and that of the shape that ends with it, or -1."""
        shapes = self._shapes.find(runs(self._vocabulary.symbols[codes], SHAPE_LENGTH))
        terms = np.full(2 * len(codes), -1)
        terms[::2] = codes
        terms[2 * SHAPE_LENGTH - 1 :: 2] = np.where(shapes < 0, -1, shapes + self._vocabulary.size)
        return terms

    def proposed(self, terms: Integers, windows: Spans) -> tuple[Integers, Integers]:
        return self._postings.best(terms, Spans(2 * windows.starts, 2 * windows.ends))

    def hope(self, terms: Integers, spans: Spans, problems: Integers) -> Floats:
        """About the most that the judge's log odds can be, from the run that is most like each problem."""
        starts, ends = spans.starts.copy(), spans.ends.copy()
        gains, codes = self._word_bits + 1.5 * self.number_bits, terms[::2].copy()
        kernels.cores(problems, starts, ends, codes, *self._held, gains, REPEAT, TOKEN_COST, *self._scratch())
        # The judge reads whole sentences, and a rewording is not much shorter than its problem.
        lacking = np.maximum(0, self._lengths[problems] - (ends - starts)) // 2
        starts, ends = np.maximum(spans.starts, starts - lacking), np.minimum(spans.ends, ends + lacking)

        def tally(lists: Lists, bits: Floats) -> Floats:
            sums = np.zeros(4 * len(problems))
            kernels.tally(problems, 2 * starts, 2 * ends, terms, *lists, bits, *self._scratch(), sums)
            return sums.reshape(-1, 4).T

        shared, other_words, _, _ = tally(self._held, self._word_bits)
        common, other_numbers, alike, unlike = tally(self._held, self.number_bits)
        both, counts = shared + common, self._counts[problems]
        sizes = (self._words + self._numbers)[problems] * (both + other_words + other_numbers)
        ordered = np.minimum(alike, counts)
        counted = np.minimum(alike, self._counted[problems])
        per_order = 2 * WEIGHTS.order / (counts + alike + unlike + 1)
        odds: Floats = INTERCEPT + (
            WEIGHTS.cosine * both / np.sqrt(np.maximum(1, sizes))
            + WEIGHTS.word_bits * np.log1p(shared)
            + WEIGHTS.number_bits * np.minimum(common, 40)
            + per_order * (ordered + 0.5)
            + WEIGHTS.counted * (counted + 0.5) / (self._distinct[problems] + (unlike > 0) + 1)
            + WEIGHTS.name * (tally(self._names, self._word_bits)[0] > 0)
            + WEIGHTS.asked * tally(self._asked, self._word_bits)[0] / (self._asked_bits[problems] + 1)
            + WEIGHTS.lone_bits * np.log1p(np.maximum(0, self._numbers[problems] - common + other_numbers))
        )
        # The numbers' true order costs most, so it is taken last, and only where it matters.
        for at in np.flatnonzero(odds >= MIN_HOPE):
            core = codes[starts[at] : ends[at]]
            sequences = self._sequences.of(problems[at]), core[self.number_bits[core] > 0]
            odds[at] -= per_order[at] * (ordered[at] - LCSseq.similarity(*(s.tolist() for s in sequences)))
        return odds

    def _scratch(self) -> Integers:
        return np.full((2, len(self._word_bits)), -1)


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
        # Of a problem too long for a window, a window's worth is enough.
        seen = np.minimum(1, 1.5 * BLOCK / np.array([len(text) or 1 for text in texts]))
        self._phrasing = Phrasing(texts, problems, vocabulary, seen)
        self._terms = Terms(problems, rarity, vocabulary, seen)
        self._margins = np.array([len(problem.tokens) * 3 // 4 for problem in problems], np.int64)
        # A translation is known by the numbers that it shares with a problem.
        self._telling = self._terms.number_bits.copy()
        self._telling[[NUMBER, NUMERAL]] = 0, _NUMERAL_BITS
        self._is_known = np.zeros(vocabulary.size, bool)
        self._is_known[vocabulary.stems_from : vocabulary.others_from] = True
        self._is_known[[vocabulary.others[word] for word in STOP_WORDS if len(word) > 2]] = True
        self._is_english = np.isin(np.arange(vocabulary.size), [vocabulary.others[word] for word in ENGLISH])

    def sift(self, texts: Sequence[str], thorough: bool = False) -> Sifted:
        """If `thorough`, it also keeps what may be only related, or may be a leak to an embedding model."""
        blocks = [(at, *span) for at, text in enumerate(texts) for span in pairwise(_cuts(text))]
        documents = np.array([block[0] for block in blocks], np.int64)
        codes, bounds = self._vocabulary.encode([texts[at][start:end] for at, start, end in blocks])
        firsts, lasts = _windows(documents)
        windows = Spans(bounds[firsts], bounds[lasts + 1])
        limits = Spans(*(bounds[np.searchsorted(documents, documents[firsts], side)] for side in _SIDES))

        def widened(rows: Integers, problems: Integers) -> Spans:
            starts = np.maximum(limits.starts[rows], windows.starts[rows] - self._margins[problems])
            return Spans(starts, np.minimum(limits.ends[rows], windows.ends[rows] + self._margins[problems]))

        terms = self._terms.of(codes)
        copies, rewordings = self._phrasing.proposed(codes, windows), self._terms.proposed(terms, windows)
        copied, reworded = (rows * len(self._margins) + problems for rows, problems in (copies, rewordings))
        rows, problems = np.divmod(cells := np.union1d(copied, reworded), len(self._margins))
        if not thorough:
            kept = self._terms.hope(terms, widened(rows, problems), problems) >= MIN_HOPE
            asked = np.flatnonzero(np.isin(cells, copied) & ~kept)
            kept[asked] = self._phrasing.holds(codes, widened(rows[asked], problems[asked]), problems[asked])
            rows, problems = rows[kept], problems[kept]
        candidates = [
            (Window(*blocks[firsts[row]])._replace(end=blocks[lasts[row]][2]), problem)
            for row, problem in zip(rows.tolist(), problems.tolist(), strict=True)
        ]
        foreign = self._foreign(codes, owners_of(bounds), documents, thorough)
        return Sifted(candidates, [Window(*blocks[at]) for at in foreign])

    def _foreign(self, codes: Integers, owners: Integers, documents: Integers, thorough: bool) -> Integers:
        """Blocks near a number that hold another script, or unknown words without the commonest ones."""
        stretches = np.cumsum(self._is_english[codes] | (np.diff(documents[owners], prepend=-1) != 0))
        unknown = np.bincount(stretches, (codes == WORD) | (codes == NUMERAL))
        known = np.bincount(stretches, self._is_known[codes])
        is_telling = thorough | (np.bincount(stretches, self._telling[codes]) >= _FOREIGN_BITS)
        is_foreign = (unknown >= _FOREIGN_WORDS) & (unknown > 2 * known) & is_telling
        is_foreign &= 3 * unknown > np.bincount(stretches)  # Not formulas, whose commands are unknown too.
        is_foreign = (codes == SCRIPT) | is_foreign[stretches]
        counting = np.unique(owners[self._vocabulary.are_numbers(codes)])
        return np.intersect1d(owners[is_foreign], [counting - 1, counting, counting + 1])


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
