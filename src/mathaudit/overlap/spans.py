"""Where in a stretch of text a problem most likely stands."""

import math
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from mathaudit.overlap.passage import Passage, Rarity
from mathaudit.overlap.quantities import surprise
from mathaudit.overlap.tokens import Token

_LONG_SENTENCE = 60
_PIECE = 10
_MARGIN = 7


class Stretch:
    """Tokens in sentences, with the bits of each sentence's words and numbers."""

    def __init__(self, tokens: Sequence[Token], rarity: Rarity) -> None:
        self._rarity = rarity
        self.sentences: list[list[Token]] = []
        for _, group in groupby(tokens, attrgetter("sentence")):
            sentence = list(group)
            size = _PIECE if len(sentence) > _LONG_SENTENCE else _LONG_SENTENCE
            self.sentences += [sentence[at : at + size] for at in range(0, len(sentence), size)]
        self._terms = [self._weighed(sentence) for sentence in self.sentences]

    def _weighed(self, tokens: Sequence[Token]) -> dict[str, float]:
        return {
            token.stem or token.text: self._rarity.of(token.stem) if token.stem else surprise(token.text)
            for token in tokens
            if token.stem or token.is_number
        }

    def nearest(self, problem: Passage) -> list[Token]:
        """The run of sentences whose terms are most like the problem's, less any long foreign edge."""
        wanted = problem.words | problem.numbers
        sharing = [not wanted.isdisjoint(terms) for terms in self._terms]
        best, span, longest = 0.0, slice(0), 2 * len(problem.tokens) + 30
        for first in (at for at, shares in enumerate(sharing) if shares):
            seen: set[str] = set()
            shared = total = length = 0.0
            for last in range(first, len(sharing)):
                for term, bits in self._terms[last].items():
                    if term not in seen:
                        seen.add(term)
                        total += bits
                        shared += bits * (term in wanted)
                if (likeness := shared / math.sqrt(total)) > best:
                    best, span = likeness, slice(first, last + 1)
                if (length := length + len(self.sentences[last])) > longest:
                    break
        tokens = [token for sentence in self.sentences[span] for token in sentence]
        places = [at for at, token in enumerate(tokens) if (token.stem or token.text) in wanted]
        return tokens[max(0, places[0] - _MARGIN) : places[-1] + _MARGIN + 1] if places else []
