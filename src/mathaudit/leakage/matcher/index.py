"""Index a benchmark once, search texts for its problems, and compare their solutions."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from mathaudit.keys.calculations import calculations_of
from mathaudit.leakage.matcher.hits import THRESHOLD, Confidence, Document, Hit, Kind, Problem, best_hits
from mathaudit.leakage.matcher.judge import (
    Embeddings,
    Judgement,
    Skeletons,
    as_copy,
    as_rewording,
    copy_in,
    strongest,
)
from mathaudit.leakage.matcher.quantities import spelled, surprise, value_of
from mathaudit.leakage.matcher.sieve import BLOCK, Sieve, Window
from mathaudit.leakage.matcher.tokens import Passage, PassageFinder, Rarity, normalised, tokens_of
from mathaudit.leakage.matcher.translation import Translations
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.latex import last_boxes

SHOWN_WORDS = 8
SURE = 0.85
_MIN_LOG_ODDS = -6

MAX_SOLUTION = 3_000

_OPENING = re.compile(
    r"(?i)[^\w#]*(?:(?:answer|solution|response|assistant|a)\W{0,3}[:\n]|####)|[^\n]{0,40}\n"
)
_NEXT_PROBLEM = re.compile(r"(?i)\b(?:question|problem|q):")
_ANSWER = re.compile(r"(?i)(?:####|answer(?: is:?|:)|\A(?=\s*\S+\s*\Z))[ $]*(-?)\$?(\d[\d,.]*+)(?![/^\\])")
_OPERATIONS = frozenset("+-*/")


class Index:
    def __init__(self, problems: Sequence[Problem], embedding_model: str | None = None) -> None:
        self.problems = list(problems)
        questions = [normalised(problem.question) for problem in problems]
        self.passages = [Passage(tokens_of(question)) for question in questions]
        self.rarity = Rarity(self.passages)
        self._embeddings = Embeddings(questions, embedding_model) if embedding_model else None
        self.translations = Translations(self.passages, self.rarity, self._embeddings)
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
        texts = [normalised(document.text) for document in documents]
        found: list[list[Hit]] = [[] for _ in documents]
        for at, problem, judged in self.judgements(texts):
            if self._embeddings:
                judged = self._embeddings.weighed(texts[at], problem, judged)
            if judged.log_odds >= _MIN_LOG_ODDS or (related and judged.shares_story):
                solution = documents[at].solution or _solution_after(texts[at], judged.end)
                hit = self._hit(problem, judged, solution, threshold)
                if hit.is_leak or (related and judged.shares_story):
                    found[at].append(hit)
        return [best_hits(hits) for hits in found]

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
        skeleton, finder = self._skeletons.of(tokens), PassageFinder(tokens, self.rarity)
        for at in problems:
            problem = self.passages[at]
            copy = copy_in(tokens, skeleton, self._wordings[at])
            judgements = [judged] if copy and (judged := as_copy(problem, copy)) else []
            is_verbatim = judgements and judgements[0].kind is Kind.VERBATIM
            if not is_verbatim and (near := finder.nearest(problem)):
                judgements.append(as_rewording(problem, Passage(near), self.rarity))
            if judgements:
                yield at, strongest(judgements)

    def _hit(self, at: int, judged: Judgement, solution: str, threshold: float) -> Hit:
        problem, passage = self.problems[at], self.passages[at]
        evidence = _same_answer(problem.solution, solution), _same_operations(problem.solution, solution)
        score = _probability(judged.given(*evidence).log_odds)
        words = sorted(judged.words & passage.words, key=lambda word: (-self.rarity.of(word), word))
        numbers = sorted(judged.numbers & passage.numbers, key=lambda number: (-surprise(number), number))
        kind = judged.kind if score >= threshold else Kind.RELATED
        spellings = {token.stem: token.text for token in passage.tokens}
        shared = tuple(spellings[word] for word in words[:SHOWN_WORDS]), tuple(numbers)
        confidence = Confidence.SURE if kind is not Kind.RELATED and score >= SURE else Confidence.LIKELY
        span = judged.start, judged.end
        return Hit(problem.split, problem.item, kind, score, *span, *shared, *evidence, confidence)


def _probability(log_odds: float) -> float:
    return round(0.5 + math.tanh(log_odds / 4) / 2, 4)


def _joined(blocks: Iterable[Window]) -> list[Window]:
    joined: list[Window] = []
    for block in blocks:
        if joined and joined[-1].document == block.document and block.start - joined[-1].end <= 2 * BLOCK:
            joined[-1] = joined[-1]._replace(end=block.end)
        else:
            joined.append(block)
    return joined


def _solution_after(text: str, end: int) -> str:
    """What follows a problem, up to the next, if it is set out as an answer."""
    following = text[end : end + MAX_SOLUTION]
    return _NEXT_PROBLEM.split(following, maxsplit=1)[0] if _OPENING.match(following) else ""


def _answer_of(solution: str) -> str | None:
    if boxes := last_boxes(solution := solution[-MAX_SOLUTION:]):
        solution = boxes[2]
    if found := _ANSWER.search(solution, max(0, solution.find("####"))):
        value = value_of(found[2].rstrip(",."))
        return None if value is None else found[1] + spelled(value)
    return None


def _same_answer(ours: str, theirs: str) -> bool | None:
    answers = _answer_of(ours), _answer_of(theirs)
    return None if None in answers else answers[0] == answers[1]


def _same_operations(ours: str, theirs: str) -> bool | None:
    """As many of each operation, in any order. None unless both solutions show their arithmetic."""
    if "=" not in ours or "=" not in theirs:
        return None
    chains = _operations(ours), _operations(theirs)
    return chains[0] == chains[1] if all(chains) else None


def _operations(solution: str) -> Counter[str]:
    calculations = calculations_of(read_steps(solution[:MAX_SOLUTION]))
    signs = (token for one in calculations for token in one.step.tokens if isinstance(token, str))
    return Counter(sign for sign in signs if sign in _OPERATIONS)
