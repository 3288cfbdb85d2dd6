"""Index a benchmark once, search texts for its problems, and compare their solutions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from mathaudit.leakage.matcher.differences import Differences, Statement, differences, is_damaged_copy
from mathaudit.leakage.matcher.hits import THRESHOLD, Document, Hit, Kind, Problem, best_hits
from mathaudit.leakage.matcher.judge import (
    MOST_FOR_FORMULAS,
    Embeddings,
    Judgement,
    Skeletons,
    as_bare_formula,
    as_copy,
    as_rewording,
    copy_in,
    strongest,
)
from mathaudit.leakage.matcher.quantities import surprise
from mathaudit.leakage.matcher.short import ShortProblems, is_reworded, is_short, stands_alone
from mathaudit.leakage.matcher.sieve import BLOCK, Sieve, Window
from mathaudit.leakage.matcher.solutions import same_answer, same_operations, solution_after
from mathaudit.leakage.matcher.stock import past_stock, stock_spans, without_stock
from mathaudit.leakage.matcher.tokens import Passage, PassageFinder, Rarity, normalised, tokens_of
from mathaudit.leakage.matcher.translation import Translations

SHOWN_WORDS = 8
_MIN_LOG_ODDS = -6


class Index:
    def __init__(self, problems: Sequence[Problem], embedding_model: str | None = None) -> None:
        self._holders = _by_question(problems)
        self.problems = problems = [holders[0] for holders in self._holders]
        self._questions = questions = [without_stock(normalised(problem.question)) for problem in problems]
        self.passages = [Passage(tokens_of(question)) for question in questions]
        self.rarity = Rarity(self.passages)
        self._embeddings = Embeddings(questions, embedding_model) if embedding_model else None
        self.translations = Translations(self.passages, self.rarity, self._embeddings)
        self._sieve = Sieve(questions, self.passages, self.rarity)
        self._short = ShortProblems(questions, self.passages)
        self._statements: dict[int, Statement] = {}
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
        # Windows overlap, so most passages are judged twice.
        distinct = {
            (at, problem, *judged[:4]): judged for at, problem, judged in self.judgements(texts, related)
        }
        for (at, problem, *_), judged in distinct.items():
            if self._embeddings:
                judged = self._embeddings.weighed(texts[at], problem, judged)
            is_near = judged.log_odds >= _MIN_LOG_ODDS or judged.kind is Kind.RELATED
            if is_near or (related and judged.shares_story):
                for holder in self._holders[problem]:
                    hit = self._hit(problem, holder, judged, texts[at], documents[at], threshold, related)
                    found[at] += [hit] if hit else []
        return [best_hits(hits) for hits in found]

    def judgements(self, texts: Sequence[str], related: bool = True) -> Iterator[tuple[int, int, Judgement]]:
        """Each text and problem that were worth comparing, by position, and how they compare."""
        sifted = self._sieve.sift(texts, thorough=related or bool(self._embeddings))
        for window, candidates in groupby(sifted.candidates, lambda candidate: candidate[0]):
            problems = [problem for _, problem in candidates]
            for problem, judged in self._in_window(texts[window.document], window, problems):
                yield window.document, problem, judged
        for at, problems in self._short.proposed(texts):
            for problem, judged in self._in_window(texts[at], Window(at, 0, len(texts[at])), problems):
                yield at, problem, judged
        for at, start, end in _joined(sifted.foreign):
            for problem, judged in self.translations.search(texts[at], max(0, start - BLOCK), end + BLOCK):
                yield at, problem, judged

    def _in_window(self, text: str, window: Window, problems: list[int]) -> Iterator[tuple[int, Judgement]]:
        margin = max(len(self.problems[at].question) for at in problems) * 3 // 4
        span = max(0, window.start - margin), window.end + margin
        tokens = tokens_of(text, *span)
        for stock in stock_spans(text, *span):
            tokens = [token for token in tokens if token.start not in stock]
        skeleton, finder = self._skeletons.of(tokens), PassageFinder(tokens, self.rarity)
        for at in problems:
            problem = self.passages[at]
            copy = copy_in(tokens, skeleton, self._wordings[at])
            short = is_short(problem)
            if copy and short and not stands_alone(problem, copy.passage.tokens, tokens, text):
                copy = None
            judgements = [judged] if copy and (judged := as_copy(problem, copy)) else []
            is_verbatim = judgements and judgements[0].kind is Kind.VERBATIM
            if not is_verbatim and (near := finder.nearest(problem)):
                passage = Passage(near)
                if not short or is_reworded(problem, passage, tokens, text):
                    judgements.append(as_bare_formula(problem, as_rewording(problem, passage, self.rarity)))
            if judgements:
                yield at, strongest(judgements)

    def _statement(self, at: int) -> Statement:
        if at not in self._statements:
            tokens = self.passages[at].tokens
            span = tokens[0].start, tokens[-1].end
            self._statements[at] = Statement(self._questions[at], self.problems[at].question, *span)
        return self._statements[at]

    def _differences(self, at: int, judged: Judgement, text: str, raw: str, threshold: float) -> Differences:
        if judged.kind is Kind.TRANSLATED:
            return Differences()
        ours, theirs = self._statement(at), Statement(text, raw, judged.start, judged.end)
        may_gain = judged.kind is Kind.REWORDED and (ours.is_latex or is_short(self.passages[at]))
        is_hit = judged._replace(log_odds=judged.log_odds + MOST_FOR_FORMULAS * may_gain).score >= threshold
        found = differences(ours, theirs, judged.kind is Kind.RENAMED) if is_hit else Differences()
        is_missed = judged.score < threshold or found.is_another or found.lone
        return Differences(is_damaged=True) if is_missed and is_damaged_copy(ours, theirs) else found

    def _hit(
        self,
        at: int,
        problem: Problem,
        judged: Judgement,
        text: str,
        document: Document,
        threshold: float,
        related: bool,
    ) -> Hit | None:
        passage = self.passages[at]
        end = past_stock(text, judged.end)
        solutions = problem.solution, document.solution or solution_after(text, end)
        # Reading the operations is slow, and only a renaming's score depends on them.
        weighs_operations = judged.kind is Kind.RENAMED
        answer = same_answer(*solutions)
        judged = judged.given(answer, same_operations(*solutions) if weighs_operations else None)
        found = self._differences(at, judged, text, document.text, threshold)
        judged = judged.despite(found)
        is_leak = judged.score >= threshold and judged.kind is not Kind.RELATED
        if not (is_leak or (related and judged.shares_story)):
            return None
        evidence = answer, same_operations(*solutions)
        words = sorted(judged.words & passage.words, key=lambda word: (-self.rarity.of(word), word))
        numbers = sorted(judged.numbers & passage.numbers, key=lambda number: (-surprise(number), number))
        kind = judged.kind if is_leak else Kind.RELATED
        spellings = {token.stem: token.text for token in passage.tokens}
        shared = tuple(spellings[word] for word in words[:SHOWN_WORDS]), tuple(numbers)
        confidence = judged._replace(kind=kind).confidence(found, answer)
        span = judged.start, end
        return Hit(problem.split, problem.item, kind, judged.score, *span, *shared, *evidence, confidence)


def _by_question(problems: Sequence[Problem]) -> list[list[Problem]]:
    """A question that several splits hold is indexed once, or its repeats would crowd each other out."""
    groups: dict[tuple[str, int], list[Problem]] = {}
    repeats: dict[tuple[str, str], int] = {}
    for problem in problems:
        question = " ".join(problem.question.split())
        repeats[problem.split, question] = repeat = repeats.get((problem.split, question), 0) + 1
        groups.setdefault((question, repeat), []).append(problem)
    return list(groups.values())


def _joined(blocks: Iterable[Window]) -> list[Window]:
    joined: list[Window] = []
    for block in blocks:
        if joined and joined[-1].document == block.document and block.start - joined[-1].end <= 2 * BLOCK:
            joined[-1] = joined[-1]._replace(end=block.end)
        else:
            joined.append(block)
    return joined
