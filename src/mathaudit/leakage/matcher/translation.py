"""Detect a translated problem by what translation keeps: its numbers, their order, and some names."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import mul
from typing import NamedTuple

import numpy as np
from num2words import num2words
from rapidfuzz.distance import LCSseq

from mathaudit.leakage.matcher.hits import Kind
from mathaudit.leakage.matcher.judge import Embeddings, Judgement
from mathaudit.leakage.matcher.quantities import spelled, surprise, value_of
from mathaudit.leakage.matcher.tokens import STOP_WORDS, Passage, Rarity, number_bits, stem_of

_LANGUAGES = "ar bn cs da de es fa fi fr he hu id it ja ko nl no pl pt ro ru sv te th tr uk vi"
# What num2words does not spell: halves, doubles, other cases and genders, and Swahili.
_MORE = {
    "0.5": "halb halbe halben hälfte moitié demi demie mitad medio media metade metà helft половина половину "
    "половины вдвое 半 ครึ่ง অর্ধেক nusu",
    "2": "doppelt zweimal double doble dobro doppio dubbel duas две двух двое дважды вдвое 两 兩"
    " 2倍 দ্বিগুণ mbili wawili miwili",
    "3": "dreimal dreifache triple triplo трех трёх трое трижды втрое tatu watatu mitatu",
    "4": "viermal четырех четырёх четверо nne wanne minne",
    "5": "fünfmal пяти пятеро tano watano mitano",
    "12": "dutzend douzaine douzaines docena docenas dúzia дюжина дюжину дюжины 打 ダース",
    "1/3": "drittel tiers tercio terço terzo треть 三分之一",
    "0.25": "viertel quart четверть 四分之一",
    **{str(value): word for value, word in enumerate(["sita", "saba", "nane", "tisa", "kumi"], 6)},
}
_GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3})++(?!\d)"
_DIGITS = r"\d++(?:,\d{3}(?!\d))*+(?:[.,]\d++)?"
_SCALES = {"千": 10**3, "万": 10**4, "萬": 10**4}
_UNSPACED = "\u0e00"  # From Thai on, words may have no blanks between them.

_ENGLISH = """the and of to is that with how each many if what she it are from which who this not their or
    have being there they them those where when would its our your"""
ENGLISH = frozenset(_ENGLISH.split())
CANDIDATES = 4
MIN_MARGIN = 5
"""In bits: how far the numbers that a text shares with a problem must outweigh those that it lacks."""
_MAX_SENTENCES = 10
_SHORTEST = 60
"""In bytes, which suit dense scripts too. A shorter run is a name or a citation, not a problem."""
_SENTENCE = re.compile(
    r"(?:[^.?!。？！।\n]|\.(?![\s\"”)]|\Z)|(?<=\d)\.(?= \w+ )|\n(?=[a-zа-я])){1,1000}[.?!。？！।]*"
)
_WORD = re.compile(r"[^\W\d_]++")
_DENSE = re.compile("[\u3000-\u9fff\uac00-\ud7af]")


class Numeral(NamedTuple):
    start: int
    number: str
    is_certain: bool
    """False for a word, which may mean something else in the text's own language."""


@cache
def foreign_numbers() -> dict[str, str]:
    values = [*range(2, 21), *range(30, 101, 10)]
    words = {num2words(n, lang=language): str(n) for language in _LANGUAGES.split() for n in values}
    return words | {word: number for number, spellings in _MORE.items() for word in spellings.split()}


@cache
def _pattern() -> re.Pattern[str]:
    unspaced = sorted((word for word in foreign_numbers() if word >= _UNSPACED), key=len, reverse=True)
    return re.compile(
        rf"({_GROUPED})|({_DIGITS})(?: ?/ ?(\d++)| ?([{''.join(_SCALES)}]))?"
        rf"|(?=[{_UNSPACED}-\uffff])(?:{'|'.join(unspaced)})|[^\x00-@[-`{{-¿{_UNSPACED}-\uffff]++"
    )


def numerals_in(text: str) -> Iterator[Numeral]:
    words = foreign_numbers()
    for found in _pattern().finditer(text):
        if not found.lastindex:
            if number := words.get(found[0].lower()):
                yield Numeral(found.start(), number, False)
        elif value := value_of(found[2] or re.sub(r"\D", "", found[1])):
            value = value * _SCALES.get(found[4], 1) / (value_of(found[3] or "1") or 1)
            if value != 1:
                yield Numeral(found.start(), spelled(value), True)


class Sentence(NamedTuple):
    start: int
    end: int
    length: int
    """In letters of English, roughly."""
    numerals: list[Numeral]
    words: set[str]


class Agreement(NamedTuple):
    shared: float
    """Bits of the numbers that both have."""
    order: float
    """How many numbers come in the same order."""
    disorder: float
    lone: float
    """Bits of the numbers that only one has."""
    word_bits: float
    length: float
    """How far the ratio of the lengths is from 1."""
    sentences: float
    """How far the counts of sentences differ."""


WEIGHTS = Agreement(
    shared=0.16, order=1.03, disorder=-0.99, lone=-0.3, word_bits=0.34, length=-6.08, sentences=-1.46
)
# The fitted intercept less 1, as for rewordings.
INTERCEPT = -4.3


class Translations:
    def __init__(self, problems: Sequence[Passage], rarity: Rarity, embeddings: Embeddings | None) -> None:
        self._problems, self._rarity, self._embeddings = problems, rarity, embeddings
        self._vocabulary = {word for problem in problems for word in problem.words - problem.capitalised}
        holders = defaultdict(list)
        for at, problem in enumerate(problems):
            for number in problem.numbers:
                holders[number].append(at)
        self._holders = {number: np.array(places) for number, places in holders.items()}
        self._bits = np.array([number_bits(problem.numbers) for problem in problems])

    def search(self, text: str, start: int, end: int) -> Iterator[tuple[int, Judgement]]:
        """The best span for each of the likeliest problems, in each run of sentences that are not English."""
        for run in self.foreign_runs(text, start, end):
            for at in range(0, max(1, len(run) - _MAX_SENTENCES // 2), _MAX_SENTENCES // 2):
                window = run[at : at + _MAX_SENTENCES]
                likeliest = self._likeliest(window)
                if self._embeddings and any(sentence.numerals for sentence in window):
                    likeliest += self._embeddings.nearest(text[window[0].start : window[-1].end])
                yield from ((problem, self._best(problem, window)) for problem in sorted(set(likeliest)))

    def foreign_runs(self, text: str, start: int, end: int) -> Iterator[list[Sentence]]:
        found = (match for match in _SENTENCE.finditer(text, start, end) if not match[0].isspace())
        for is_foreign, matches in groupby(found, lambda match: self._is_foreign(match[0])):
            run = list(matches)
            if is_foreign and len(" ".join("".join(match[0] for match in run).split()).encode()) >= _SHORTEST:
                yield [_sentence(match) for match in run]

    def _is_foreign(self, sentence: str) -> bool:
        """Mostly words, few of them English: so neither a formula nor a table of figures."""
        if not ENGLISH.isdisjoint(words := _WORD.findall(sentence.lower())):
            return False
        words = [word for word in words if len(word) > 1 or not word.isascii()]
        if 3 * (letters := sum(map(len, words))) <= len(sentence):
            return False
        english = sum(len(word) for word in words if word in STOP_WORDS or stem_of(word) in self._vocabulary)
        return 2 * english < letters

    def _likeliest(self, sentences: Sequence[Sentence]) -> list[int]:
        numbers = sorted(
            {numeral.number for one in sentences for numeral in one.numerals} & self._holders.keys()
        )
        if len(numbers) < 2 and number_bits(numbers) < 6:
            return []
        shared = np.zeros(len(self._bits))
        for number in numbers:
            shared[self._holders[number]] += surprise(number)
        margin = 2 * shared - self._bits
        likely = np.flatnonzero(margin >= MIN_MARGIN)
        return list(map(int, likely[np.argsort(-margin[likely], kind="stable")[:CANDIDATES]]))

    def _best(self, at: int, sentences: Sequence[Sentence]) -> Judgement:
        problem = self._problems[at]
        sharing = [
            n for n, one in enumerate(sentences) if any(f.number in problem.numbers for f in one.numerals)
        ]
        if not sharing:
            return self.compared(at, sentences)
        spans = (
            sentences[first : last + 1]
            for first in range(sharing[-1] + 1)
            for last in range(max(first, sharing[0]), len(sentences))
            if any(first + reach in sharing for reach in range(3))
            and any(last - reach in sharing for reach in range(3))
        )
        return max((self.compared(at, span) for span in spans), key=lambda found: found.log_odds)

    def compared(self, at: int, sentences: Sequence[Sentence]) -> Judgement:
        problem = self._problems[at]
        numerals = (numeral for sentence in sentences for numeral in sentence.numerals)
        sequence = [
            numeral.number for numeral in numerals if numeral.is_certain or numeral.number in problem.numbers
        ]
        numbers = set(sequence)
        words = {word for sentence in sentences for word in sentence.words & problem.words}
        in_order = LCSseq.similarity(problem.sequence, sequence)
        length = (problem.tokens[-1].end - problem.tokens[0].start) / sum(one.length for one in sentences)
        agreement = Agreement(
            shared=number_bits(numbers & problem.numbers),
            order=in_order,
            disorder=len(sequence) + len(problem.sequence) - 2 * in_order,
            lone=number_bits((numbers - problem.hints) ^ (problem.numbers - (problem.hints & numbers))),
            word_bits=min(self._rarity.bits(words), 20),
            length=abs(math.log(length)),
            sentences=abs(len(sentences) - len({token.sentence for token in problem.tokens})),
        )
        odds = INTERCEPT + math.fsum(map(mul, WEIGHTS, agreement))
        start, end = sentences[0].start, sentences[-1].end
        return Judgement(Kind.TRANSLATED, odds, start, end, words, numbers, False, agreement)


def _sentence(found: re.Match[str]) -> Sentence:
    text, dense = found[0].strip(), len(_DENSE.findall(found[0]))
    words = {
        stem
        for word in re.findall("[a-z]+(?![^\\W\\d_\u0e00-\uffff])", text.lower())
        if (stem := stem_of(word))
    }
    length = round(len(text) + 2.1 * dense if dense else len(text) / 1.1) + 1
    return Sentence(found.end() - len(found[0].lstrip()), found.end(), length, list(numerals_in(text)), words)
