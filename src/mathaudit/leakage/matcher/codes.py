"""Texts as arrays of integers, so that most of a corpus is dismissed without becoming Python objects."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mathaudit.leakage.matcher import kernels
from mathaudit.leakage.matcher.tokens import (
    SHAPE_LENGTH,
    STOP_WORDS,
    VARIABLE,
    Passage,
    Token,
    plain_stems,
    symbol_of,
    tokens_of,
)
from mathaudit.leakage.matcher.translation import foreign_numbers

Integers = NDArray[np.int64]

WORD, SCRIPT, NUMERAL, LETTER, SIGN, NUMBER = range(6)
"""The codes of tokens that no problem has. A `NUMERAL` is a word for a number in another language."""
_MAX_KEPT = 500_000
_LAST_BLANK = 0x3000
_MULTIPLIER = 0x1E3779B97F4A7C15


class Words(NamedTuple):
    text: str
    """All the texts, joined."""
    hashes: Integers
    starts: Integers
    ends: Integers
    bounds: Integers
    """The first word of each text, and then the number of words."""


class Splitter:
    """Splits at white space, and as `roles` says of other characters."""

    def __init__(self, roles: Mapping[int, str]) -> None:
        self._roles = np.array([chr(at).isspace() * kernels.BLANK for at in range(_LAST_BLANK + 1)], np.uint8)
        for role, characters in roles.items():
            self._roles[list(map(ord, characters))] = role

    def __call__(self, texts: Sequence[str]) -> Words:
        text = " ".join([*texts, ""])
        characters = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
        columns = np.empty((3, len(text)), np.int64)
        hashes, starts, ends = columns[:, : kernels.split(characters, self._roles, *columns)]
        offsets = np.cumsum([0, *(len(one) + 1 for one in texts)])
        return Words(text, hashes, starts, ends, np.searchsorted(starts, offsets))


class Numbering:
    """Numbers distinct keys from 0, in the order in which they are added."""

    def __init__(self) -> None:
        self.count = 0
        self._slots, self._known = np.full(2, -1, np.int32), np.empty(1, np.int64)

    def add(self, keys: Integers) -> Integers:
        if self.count + len(keys) > len(self._known):
            known, room = self._known[: self.count], 1 << (self.count + len(keys)).bit_length()
            self.count, self._slots, self._known = (
                0,
                np.full(2 * room, -1, np.int32),
                np.empty(room, np.int64),
            )
            self._numbers(known, True)
        return self._numbers(keys, True)

    def find(self, keys: Integers) -> Integers:
        """-1 for a key that was never added."""
        return self._numbers(keys, False)

    def _numbers(self, keys: Integers, adds: bool) -> Integers:
        keys, numbers = np.ascontiguousarray(keys), np.empty(len(keys), np.int64)
        self.count = kernels.number(keys, self._slots, self._known, self.count, adds, numbers)
        return numbers


def runs(codes: Integers, length: int) -> Integers:
    """A 64-bit hash of each run of codes."""
    keys = codes[: max(0, len(codes) - length + 1)].copy()
    for place in range(1, length):
        keys *= _MULTIPLIER
        keys += codes[place : place + len(keys)]
    return keys


def owners_of(bounds: Integers) -> Integers:
    return np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))


class Vocabulary:
    """The codes of the problems' tokens. Numbers have the lowest, then stems, then all other tokens.

    `tokens_of` reads each spelling once. Formulas are cut into short spellings, which soon come again.
    """

    def __init__(self, problems: Sequence[Passage]) -> None:
        numbers = sorted({token.text for problem in problems for token in problem.tokens if token.is_number})
        stems = sorted({stem for problem in problems for stem in problem.words})
        others = {t.text: t for p in problems for t in p.tokens if not (t.stem or t.is_number)}
        self.stems_from = NUMBER + 1 + len(numbers)
        self.others_from = self.stems_from + len(stems)
        self.terms = {term: code for code, term in enumerate([*numbers, *stems], NUMBER + 1)}
        self.others = {
            text: code for code, text in enumerate(sorted({*others, *STOP_WORDS}), self.others_from)
        }
        self.size = self.others_from + len(self.others)
        self.symbols = np.arange(self.size)
        """For each code, itself, or one code for all variables."""
        self.symbols[[self.others[text] for text, t in others.items() if symbol_of(t) == VARIABLE]] = LETTER
        self._split = Splitter(
            {
                kernels.BLANK: '()[]{}$*"`|:?!#',
                kernels.BEFORE_DIGIT: ".,",
                kernels.OPENS: "\\^_",
                kernels.CLOSES: "=+;",
            }
        )
        self._forget()

    def _forget(self) -> None:
        self._spellings, self._codes, self._firsts = Numbering(), np.empty(0, np.int64), np.zeros(1, np.int64)

    def code(self, token: Token) -> int:
        if token.is_number:
            return self.terms.get(token.text, NUMBER)
        if token.stem:
            is_script = len(token.text) > 3 and min(token.text) > "\u0370"
            unknown = SCRIPT if is_script else NUMERAL if token.text in foreign_numbers() else WORD
            return self.terms.get(token.stem, unknown)
        return self.others.get(token.text, LETTER if symbol_of(token) == VARIABLE else SIGN)

    def encode(self, texts: Sequence[str]) -> tuple[Integers, Integers]:
        """The codes of all the texts' tokens, and where each text's start and the last one's end."""
        if len(self._codes) + self._spellings.count > 2 * _MAX_KEPT:
            self._forget()
        words, known = self._split(texts), self._spellings.count
        spellings = self._spellings.add(words.hashes)
        new = np.flatnonzero(spellings >= known)
        new = new[np.unique(spellings[new], return_index=True)[1]]
        spans = zip(words.starts[new].tolist(), words.ends[new].tolist(), strict=True)
        self._learn(words.text[start:end] for start, end in spans)
        firsts = self._firsts[spellings]
        sizes = self._firsts[spellings + 1] - firsts
        places = np.concatenate([[0], np.cumsum(sizes)])
        return self._codes[np.repeat(firsts - places[:-1], sizes) + np.arange(places[-1])], places[
            words.bounds
        ]

    def _learn(self, spellings: Iterable[str]) -> None:
        spellings = [one.lower() for one in spellings]
        stems = plain_stems(spellings, but=foreign_numbers())
        read = [
            [self.terms.get(stems[one], WORD)] if one in stems else [*map(self.code, tokens_of(one))]
            for one in spellings
        ]
        ends = len(self._codes) + np.cumsum(np.fromiter(map(len, read), np.int64))
        self._firsts = np.concatenate([self._firsts, ends])
        self._codes = np.concatenate([self._codes, np.fromiter(chain.from_iterable(read), np.int64)])

    def are_numbers(self, codes: Integers) -> NDArray[np.bool_]:
        return (codes >= NUMBER) & (codes < self.stems_from)

    def of_shapes(self, shapes: Iterable[str]) -> Integers:
        """The key of each shape, as `runs` gives it."""
        codes = [
            LETTER if symbol == VARIABLE else self.terms.get(symbol) or self.others[symbol]
            for shape in shapes
            for symbol in shape.split()
        ]
        return runs(np.array(codes, np.int64), SHAPE_LENGTH)[::SHAPE_LENGTH]
