"""How much of each problem's phrasing a text has: its pairs of neighbouring tokens, whatever the numbers."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from mathaudit.overlap.copies import PRONOUNS
from mathaudit.overlap.passage import Passage
from mathaudit.overlap.vocabulary import NUMBER, Integers, Vocabulary, marks, marks_among

_COMMONEST = 0.02
_FEW_PROBLEMS = 20
_LEAST_PAIRS = 4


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
        is_telling = (
            is_inside & is_nameless & (holders[columns] <= max(_FEW_PROBLEMS, _COMMONEST * len(texts)))
        )
        is_poor = np.bincount(owners[1:], is_telling, len(texts)) < _LEAST_PAIRS
        kept = is_telling | (is_inside & is_poor[owners[1:]])
        held = marks(owners[1:][kept], columns[kept], (len(texts), len(self._known)))
        self.shares = csr_array((held / np.maximum(1, held.sum(axis=1))[:, None]).T, dtype=np.float32)
        """For each pair, the share of each problem's phrasing that it is."""

    def _pairs(self, codes: Integers) -> Integers:
        return self._vocabulary.runs(np.where(self._vocabulary.are_numbers(codes), NUMBER, codes), 2)

    def held(self, codes: Integers, owners: Integers, count: int) -> csr_array:
        return marks_among(self._known, self._pairs(codes), owners, count)
