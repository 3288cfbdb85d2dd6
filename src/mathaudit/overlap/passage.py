"""What a run of tokens says, in the terms that are compared."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from mathaudit.overlap.formulas import shapes_of
from mathaudit.overlap.quantities import HINTS, surprise
from mathaudit.overlap.tokens import Token

# As if this many more problems had been seen, so that a word is still rare in a small benchmark.
_UNSEEN = 100
_FORMULA_WEIGHT = 0.5


class Passage:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.words = {token.stem for token in tokens if token.stem}
        # `one` is as often a pronoun or an article as a quantity.
        self.sequence = [token.text for token in tokens if token.is_number and token.text != "1"]
        self.numbers = set(self.sequence)

    @cached_property
    def shapes(self) -> set[str]:
        return set(map(" ".join, shapes_of(self.tokens)))

    @cached_property
    def terms(self) -> set[str]:
        return self.words | self.shapes

    @cached_property
    def hints(self) -> set[str]:
        return {HINTS[token.text] for token in self.tokens if token.text in HINTS}

    @cached_property
    def capitalised(self) -> set[str]:
        return {token.stem for token in self.tokens if token.stem and token.is_capitalised}

    @cached_property
    def asked(self) -> set[str]:
        """The words of the last sentence."""
        return {
            token.stem for token in self.tokens if token.stem and token.sentence == self.tokens[-1].sentence
        }

    @cached_property
    def counted(self) -> set[tuple[str, str]]:
        """Each number with each word near it."""
        return {
            (token.text, near.stem)
            for place, token in enumerate(self.tokens)
            if token.is_number and token.text != "1"
            for near in self.tokens[max(0, place - 2) : place + 4]
            if near.stem
        }


class Rarity:
    """The bits of surprise in meeting a term, by how few of the benchmark's problems have it."""

    def __init__(self, passages: Collection[Passage]) -> None:
        counts = Counter(term for passage in passages for term in passage.terms)
        self._unknown = math.log2(len(passages) + _UNSEEN)
        self._bits = {term: self._unknown - math.log2(count + 1) for term, count in counts.items()}

    def of(self, term: str) -> float:
        bits = self._bits.get(term, self._unknown)
        return bits * _FORMULA_WEIGHT if " " in term else bits

    def bits(self, terms: Iterable[str]) -> float:
        return math.fsum(map(self.of, terms))  # Exact, so the order of a set cannot change a score.


def number_bits(numbers: Iterable[str]) -> float:
    return math.fsum(map(surprise, numbers))
