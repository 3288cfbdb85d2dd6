"""The usual contamination check: a run of n words that a text shares with a problem."""

import string
from collections.abc import Sequence

import numpy as np

from mathaudit.leakage.matcher.codes import Integers, Numbering, Splitter, owners_of, runs
from mathaudit.leakage.matcher.hits import Key, Problem
from mathaudit.leakage.matcher.kernels import SKIPPED

# As lm-eval's janitor normalises: ASCII letters in lower case, and ASCII punctuation deleted.
_words = Splitter({SKIPPED: string.punctuation})


class Ngrams:
    """The n-grams of the problems' questions, as 64-bit hashes."""

    def __init__(self, problems: Sequence[Problem], n: int) -> None:
        self.n = n
        self._keys = [(problem.split, problem.item) for problem in problems]
        hashes, owners = self._hashed([problem.question for problem in problems])
        self._known = Numbering()
        ngrams = self._known.add(hashes)
        self._owners = owners[np.argsort(ngrams, kind="stable")]
        self._firsts = np.concatenate([[0], np.cumsum(np.bincount(ngrams))])

    def shared_with_many(self, texts: Sequence[str]) -> list[set[Key]]:
        """For each text, the problems that share an n-gram with it."""
        hashes, owners = self._hashed(texts)
        ngrams = self._known.find(hashes)
        shared: list[set[Key]] = [set() for _ in texts]
        for at, ngram in set(zip(owners[ngrams >= 0].tolist(), ngrams[ngrams >= 0].tolist(), strict=True)):
            holders = self._owners[self._firsts[ngram] : self._firsts[ngram + 1]]
            shared[at].update(map(self._keys.__getitem__, holders.tolist()))
        return shared

    def _hashed(self, texts: Sequence[str]) -> tuple[Integers, Integers]:
        """Each n-gram, and the text that holds it."""
        words = _words(texts)
        hashes, owners = runs(words.hashes, self.n), owners_of(words.bounds)
        is_inside = owners[: len(hashes)] == owners[self.n - 1 :]
        return hashes[is_inside], owners[: len(hashes)][is_inside]
