"""Where in a stretch of text a problem most likely stands."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from mathaudit.leakage.matcher.quantities import surprise
from mathaudit.leakage.matcher.tokens import Passage, Rarity, Token

TOKEN_COST = 0.35
"""In bits. A run grows while it gains more than this a token."""
REPEAT = 0.2
"""The share of its bits that a term gains when it comes again."""
_REACH = 5
_MARGIN = 12
_ASKING = frozenset(["how", "what", "calculate", "determine", "find", "compute"])
_HEADINGS = frozenset(["answer", "solution", "question", "problem"])


class Stretch:
    """Tokens in sentences. A span is a first token and the one after its last."""

    def __init__(self, tokens: Sequence[Token], rarity: Rarity) -> None:
        self._tokens, self._rarity = tokens, rarity
        self._terms = [token.text if token.is_number else token.stem for token in tokens]
        self._sentences: list[range] = []
        for _, group in groupby(tokens, attrgetter("sentence")):
            start = self._sentences[-1].stop if self._sentences else 0
            self._sentences.append(range(start, start + len(list(group))))
        self._sentence_at = [at for at, sentence in enumerate(self._sentences) for _ in sentence]

    def nearest(self, problem: Passage) -> Sequence[Token]:
        """The text's own problem that is most like this one."""
        if not (core := self._core(problem)):
            return []
        start, end = self._opening(core[0]), min(self._sentence(core[1]).stop, core[1] + 2 * _MARGIN)
        room = len(problem.tokens) + 30
        terms = {term for term in self._terms[start:end] if term and term.isalpha()}
        end = self._through_question(start, end, terms, room)
        return self._tokens[self._from_story(start, terms, room) : end]

    def _sentence(self, place: int) -> range:
        return self._sentences[self._sentence_at[place]]

    def _core(self, problem: Passage) -> tuple[int, int] | None:
        """The first and last token of the run in which the problem's terms most outweigh the other tokens."""
        bits = {word: self._rarity.of(word) for word in problem.words}
        bits |= {number: 1.5 * surprise(number) for number in problem.numbers}
        places = [(at, term) for at, term in enumerate(self._terms) if term in bits]
        best, core, longest = 0.0, None, 2 * len(problem.tokens) + 30
        for at, (first, _) in enumerate(places):
            if at and first - places[at - 1][0] < 4:
                continue
            seen, gain = set(), 0.0
            for last, term in places[at:]:
                if last - first > longest:
                    break
                gain += bits[term] * (REPEAT if term in seen else 1)
                seen.add(term)
                if (worth := gain - TOKEN_COST * (last - first)) > best:
                    best, core = worth, (first, last)
        return core

    def _opening(self, place: int) -> int:
        """The start of the sentence, or a capital inside it: pasted text need not follow a full stop."""
        start = self._sentence(place).start
        for at in range(place, max(start, place - 2 * _MARGIN), -1):
            token = self._tokens[at]
            if token.is_capitalised and (not token.stem or at - start > _MARGIN):
                return at
        return start if place - start <= 2 * _MARGIN else place - _MARGIN // 2

    def _asks(self, span: range) -> bool:
        return any(self._tokens[at].text in _ASKING for at in span)

    def _has_heading(self, sentence: range) -> bool:
        return self._tokens[sentence.start].text in _HEADINGS

    def _through_question(self, start: int, end: int, terms: set[str], room: int) -> int:
        """A span that asks nothing goes on to its question, which may be quite another."""
        following = self._sentence_at[end - 1] + 1
        if not self._asks(range(start, end)):
            for sentence in self._sentences[following : following + _REACH]:
                if self._has_heading(sentence) or sentence.stop - end > room:
                    break
                if self._asks(sentence):
                    return end if terms.isdisjoint(self._terms[end : sentence.stop]) else sentence.stop
        return end

    def _from_story(self, start: int, terms: set[str], room: int) -> int:
        """Back to the text's start, a heading or an earlier question, if that is near and on one subject."""
        at = self._sentence_at[start]
        if start != self._sentences[at].start:
            return start
        while at and not self._has_heading(self._sentences[at]) and not self._asks(self._sentences[at - 1]):
            at -= 1
            if start - self._sentences[at].start > room:
                return start
        story = self._sentences[at].start
        return start if terms.isdisjoint(self._terms[story:start]) else story
