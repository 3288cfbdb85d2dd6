"""A benchmark, indexed once, and the search of any text for its problems."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from mathaudit.leakage.matcher.hits import THRESHOLD, Document, Hit, Kind, Problem, without_rivals
from mathaudit.leakage.matcher.judge import Judgement, Skeletons, as_copy, as_rewording, copy_in, firmest
from mathaudit.leakage.matcher.meaning import Meanings
from mathaudit.leakage.matcher.quantities import surprise
from mathaudit.leakage.matcher.sieve import BLOCK, Sieve, Window
from mathaudit.leakage.matcher.solutions import same_answer, same_operations, solution_after
from mathaudit.leakage.matcher.spans import Stretch
from mathaudit.leakage.matcher.tokens import Passage, Rarity, smoothed, tokens_of
from mathaudit.leakage.matcher.translation import Translations

SHOWN_WORDS = 8
_HOPELESS = -6


class Index:
    def __init__(self, problems: Sequence[Problem], embedding_model: str | None = None) -> None:
        self.problems = list(problems)
        questions = [smoothed(problem.question) for problem in problems]
        self.passages = [Passage(tokens_of(question)) for question in questions]
        self.rarity = Rarity(self.passages)
        self._meanings = Meanings(questions, embedding_model) if embedding_model else None
        self.translations = Translations(self.passages, self.rarity, self._meanings)
        self._sieve = Sieve(questions, self.passages, self.rarity)
        self._skeletons = Skeletons(self.passages)
        self._wordings = [self._skeletons.of(passage.tokens) for passage in self.passages]

    def search(
        self, text: str, solution: str = "", threshold: float = THRESHOLD, related: bool = False
    ) -> list[Hit]:
        """The problems that a text holds, in the order in which it holds them."""
        return self.search_many([Document(text, solution)], threshold, related)[0]

    def search_many(
        self, documents: Sequence[Document], threshold: float = THRESHOLD, related: bool = False
    ) -> list[list[Hit]]:
        """As `search`, but faster for each text. Memory grows with their summed length."""
        texts = [smoothed(document.text) for document in documents]
        found: list[list[Hit]] = [[] for _ in documents]
        for at, problem, judged in self.judgements(texts):
            if self._meanings:
                judged = self._meanings.weighed(texts[at], problem, judged)
            if judged.log_odds >= _HOPELESS or (related and judged.shares_story):
                solution = documents[at].solution or solution_after(texts[at], judged.end)
                hit = self._hit(problem, judged, solution, threshold)
                if hit.is_leak or (related and judged.shares_story):
                    found[at].append(hit)
        return [without_rivals(hits) for hits in found]

    def judgements(self, texts: Sequence[str]) -> Iterator[tuple[int, int, Judgement]]:
        """Each text and problem that were worth comparing, by position, and how they compare."""
        sifted = self._sieve.sift(texts)
        for window, candidates in groupby(sifted.candidates, lambda candidate: candidate[0]):
            problems = [problem for _, problem in candidates]
            for problem, judged in self._in_window(texts[window.document], window, problems):
                yield window.document, problem, judged
        for at, start, end in _joined(sifted.foreign):
            for problem, judged in self.translations.search(texts[at], max(0, start - BLOCK), end + BLOCK):
                yield at, problem, judged

    def _in_window(self, text: str, window: Window, problems: list[int]) -> Iterator[tuple[int, Judgement]]:
        margin = max(len(self.problems[at].question) for at in problems) * 3 // 4
        tokens = tokens_of(text, max(0, window.start - margin), window.end + margin)
        skeleton, stretch = self._skeletons.of(tokens), Stretch(tokens, self.rarity)
        for at in problems:
            problem = self.passages[at]
            copy = copy_in(tokens, skeleton, self._wordings[at])
            judgements = [judged] if copy and (judged := as_copy(problem, copy)) else []
            is_verbatim = judgements and judgements[0].kind is Kind.VERBATIM
            if not is_verbatim and (near := stretch.nearest(problem)):
                judgements.append(as_rewording(problem, Passage(near), self.rarity))
            if judgements:
                yield at, firmest(judgements)

    def _hit(self, at: int, judged: Judgement, solution: str, threshold: float) -> Hit:
        problem, passage = self.problems[at], self.passages[at]
        evidence = same_answer(problem.solution, solution), same_operations(problem.solution, solution)
        score = _chance(judged.given(*evidence).log_odds)
        words = sorted(judged.words & passage.words, key=lambda word: (-self.rarity.of(word), word))
        numbers = sorted(judged.numbers & passage.numbers, key=lambda number: (-surprise(number), number))
        kind = judged.kind if score >= threshold else Kind.RELATED
        spellings = {token.stem: token.text for token in passage.tokens}
        shared = tuple(spellings[word] for word in words[:SHOWN_WORDS]), tuple(numbers)
        return Hit(problem.split, problem.item, kind, score, judged.start, judged.end, *shared, *evidence)


def _chance(log_odds: float) -> float:
    return round(0.5 + math.tanh(log_odds / 4) / 2, 4)


def _joined(blocks: Iterable[Window]) -> list[Window]:
    joined: list[Window] = []
    for block in blocks:
        if joined and joined[-1].document == block.document and block.start - joined[-1].end <= 2 * BLOCK:
            joined[-1] = joined[-1]._replace(end=block.end)
        else:
            joined.append(block)
    return joined
