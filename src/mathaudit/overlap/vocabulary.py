"""Text as an array of codes, one a token. A spelling is read once: most text is only split and looked up."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mathaudit.overlap.formulas import SHAPE_LENGTH, VARIABLE, symbol_of
from mathaudit.overlap.passage import Passage
from mathaudit.overlap.tokens import STOP_WORDS, Token, tokens_of

# What no problem has: a word, a word in another script, a variable, a sign, and a number.
WORD, SCRIPT, LETTER, SIGN, NUMBER = range(5)
_MAX_KEPT = 300_000
_LONGEST_KEPT = 40

Integers = NDArray[np.int64]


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
