"""The usual contamination check: a run of n words that a text shares with a problem."""

import string
from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from mathaudit.leakage.matcher.hits import Key, Problem

_LOWER_CASE = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_PUNCTUATION = string.punctuation.encode()
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def _words(text: str) -> list[str]:
    """As lm-eval's janitor normalises: ASCII letters in lower case, and ASCII punctuation deleted."""
    return text.encode(errors="replace").translate(_LOWER_CASE, _PUNCTUATION).decode().split()


class Ngrams:
    """The n-grams of the problems' questions, as 64-bit hashes."""

    def __init__(self, problems: Sequence[Problem], n: int) -> None:
        self.n = n
        self._keys = [(problem.split, problem.item) for problem in problems]
        questions = [_words(problem.question) for problem in problems]
        vocabulary = dict.fromkeys(chain.from_iterable(questions))
        codes = np.random.default_rng(0).integers(1, 2**64, len(vocabulary), np.uint64)
        self._codes = dict(zip(vocabulary, codes.tolist(), strict=True))
        hashes, owners = self._hashed(questions)
        order = np.argsort(hashes, kind="stable")
        self._hashes, self._owners = hashes[order], owners[order]

    def shared_with_many(self, texts: Sequence[str]) -> list[set[Key]]:
        """For each text, the problems that share an n-gram with it."""
        hashes, owners = self._hashed([_words(text) for text in texts])
        firsts, stops = (np.searchsorted(self._hashes, hashes, side) for side in ("left", "right"))
        held = firsts < stops
        shared: list[set[Key]] = [set() for _ in texts]
        for at, first, stop in set(zip(*(a[held].tolist() for a in (owners, firsts, stops)), strict=True)):
            shared[at].update(map(self._keys.__getitem__, self._owners[first:stop].tolist()))
        return shared

    def _hashed(self, texts: Sequence[list[str]]) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
        """Each n-gram made only of the problems' words, and the text that holds it."""
        # No problem has the empty word, so no n-gram runs on into the next text.
        words = chain.from_iterable(part for text in texts for part in (text, [""]))
        codes = np.fromiter(map(self._codes.get, words, repeat(0)), np.uint64)
        unknown = np.concatenate([[0], np.cumsum(codes == 0)])
        starts = np.flatnonzero(unknown[self.n :] == unknown[: -self.n])
        hashes = np.zeros(len(starts), np.uint64)
        for offset in range(self.n):
            hashes = hashes * _MULTIPLIER + codes[starts + offset]
        return hashes, np.searchsorted(np.cumsum([len(text) + 1 for text in texts]), starts, "right")
