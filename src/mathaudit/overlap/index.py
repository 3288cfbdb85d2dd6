"""A benchmark, indexed once, and the search of any text for its problems."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from mathaudit.overlap.copies import Skeletons, copy_in
from mathaudit.overlap.hits import THRESHOLD, Document, Hit, Kind, Problem, without_rivals
from mathaudit.overlap.judge import Judgement, as_copy, as_rewording, firmest
from mathaudit.overlap.passage import Passage, Rarity
from mathaudit.overlap.quantities import surprise
from mathaudit.overlap.sieve import BLOCK, Sieve, Window
from mathaudit.overlap.solutions import same_answer, same_operations, solution_after
from mathaudit.overlap.spans import Stretch
from mathaudit.overlap.tokens import smoothed, tokens_of
from mathaudit.overlap.translation import Translations

SHOWN_WORDS = 8
_HOPELESS = -6


class Index:
    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = list(problems)
        self.passages = [Passage(tokens_of(smoothed(problem.question))) for problem in problems]
        self.rarity = Rarity(self.passages)
        self.translations = Translations(self.passages, self.rarity)
        self._sieve = Sieve(self.passages, self.rarity)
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
        documents = [document._replace(text=smoothed(document.text)) for document in documents]
        sifted = self._sieve.sift([document.text for document in documents])
        found: list[list[Hit]] = [[] for _ in documents]
        for window, candidates in groupby(sifted.candidates, lambda candidate: candidate[0]):
            problems = [problem for _, problem in candidates]
            found[window.document] += self._in_window(documents[window.document], window, problems, threshold)
        for at, start, end in _joined(sifted.foreign):
            found[at] += self._in_translation(documents[at], start, end, threshold)
        return [without_rivals([hit for hit in hits if related or hit.is_leak]) for hits in found]

    def _in_window(
        self, document: Document, window: Window, problems: list[int], threshold: float
    ) -> Iterator[Hit]:
        margin = max(len(self.problems[at].question) for at in problems)
        tokens = tokens_of(document.text, max(0, window.start - margin), window.end + margin)
        skeleton, stretch = self._skeletons.of(tokens), Stretch(tokens, self.rarity)
        for at in problems:
            problem = self.passages[at]
            copy = copy_in(tokens, skeleton, self._wordings[at])
            judgements = [judged] if copy and (judged := as_copy(problem, copy)) else []
            if not (judgements and judgements[0].kind is Kind.VERBATIM) and (
                near := stretch.nearest(problem)
            ):
                judgements.append(as_rewording(problem, Passage(near), self.rarity))
            if judgements and (hit := self._hit(at, firmest(judgements), document, threshold)):
                yield hit

    def _hit(self, at: int, judged: Judgement, document: Document, threshold: float) -> Hit | None:
        if judged.log_odds < _HOPELESS and not judged.shares_story:
            return None
        problem, passage = self.problems[at], judged.passage
        start, end = passage.tokens[0].start, passage.tokens[-1].end
        solution = document.solution or solution_after(document.text, end)
        evidence = same_answer(problem.solution, solution), same_operations(problem.solution, solution)
        kind, score = judged.kind, _chance(judged.given(*evidence).log_odds)
        if kind is Kind.RELATED or score < threshold:
            if not judged.shares_story:
                return None
            kind, score = Kind.RELATED, 0.0 if kind is Kind.RELATED else score
        shared = self._shared(
            passage.words & self.passages[at].words, passage.numbers & self.passages[at].numbers
        )
        return Hit(problem.split, problem.item, kind, score, start, end, *shared, *evidence)

    def _in_translation(self, document: Document, start: int, end: int, threshold: float) -> Iterator[Hit]:
        for found in self.translations.search(document.text, max(0, start - BLOCK), end + BLOCK):
            problem = self.problems[found.problem]
            agrees = same_answer(
                problem.solution, document.solution or solution_after(document.text, found.end)
            )
            if (score := _chance(found.log_odds + {True: 2.5, False: -2.5, None: 0}[agrees])) >= threshold:
                shared = self._shared(found.words, found.numbers)
                yield Hit(
                    problem.split,
                    problem.item,
                    Kind.TRANSLATED,
                    score,
                    found.start,
                    found.end,
                    *shared,
                    agrees,
                    None,
                )

    def _shared(self, words: set[str], numbers: set[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The rarest first."""
        return (
            tuple(sorted(words, key=lambda word: (-self.rarity.of(word), word))[:SHOWN_WORDS]),
            tuple(sorted(numbers, key=lambda number: (-surprise(number), number))),
        )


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
