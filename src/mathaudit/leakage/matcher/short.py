"""Short problems, whose words also turn up inside longer problems and in the steps of solutions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mathaudit.leakage.matcher.signs import digits_of
from mathaudit.leakage.matcher.tokens import ASKING, Passage, Token, stem_of

_FEW_TOKENS = 12
_FEW_WORDS = 2
_SHORT_TEXT = 120
_ORDERS = ASKING | {"evaluate", "simplify", "solve", "work", "give", "express", "write", "convert"}
_NEUTRAL = """expression equation result equal exact following simplify solve solution work exercise example
    degrees"""
_FILLERS = {stem_of(word) for word in _NEUTRAL.split()}
_PAUSE = re.compile(r"[.?!:\n]")


def is_short(problem: Passage) -> bool:
    return len(problem.tokens) <= _FEW_TOKENS or len(problem.words - _FILLERS) <= _FEW_WORDS


class ShortProblems:
    """Proposes them for short texts by their digits, since in other words too little is left to sift."""

    def __init__(self, questions: Sequence[str], problems: Sequence[Passage]) -> None:
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for at, (question, problem) in enumerate(zip(questions, problems, strict=True)):
            if problem.tokens and is_short(problem) and len(digits := digits_of(question)) > 1:
                self._holders[digits].append(at)

    def proposed(self, texts: Sequence[str]) -> Iterator[tuple[int, list[int]]]:
        for at, text in enumerate(texts if self._holders else ()):
            if len(text) <= _SHORT_TEXT and (problems := self._holders.get(digits_of(text))):
                yield at, problems


def stands_alone(problem: Passage, span: Sequence[Token], tokens: Sequence[Token], text: str) -> bool:
    """Whether a span is a problem by itself: no part of a sentence, nor the question of a story."""
    first = tokens.index(span[0])
    before, after = tokens[:first], tokens[first + len(span) :]
    if before and problem.tokens[0].is_capitalised and _runs_on(before[-1], span[0], text):
        return False
    if after and _runs_on(span[-1], after[0], text):
        return False
    if problem.shapes or any(token.is_number for token in problem.tokens):
        return True
    if not problem.words:
        return not before
    story = [token for token in before if token.sentence == before[-1].sentence]
    is_story = len(story) > 3 and any(token.is_number for token in story)
    return not is_story or any(token.text in _ORDERS for token in story)


def _runs_on(first: Token, second: Token, text: str) -> bool:
    is_apart = second.is_capitalised or second.sentence != first.sentence
    return not (is_apart or _PAUSE.search(text, first.end, second.start))


def is_reworded(problem: Passage, passage: Passage, tokens: Sequence[Token], text: str) -> bool:
    """Whether a passage in other words asks something, with the same numbers and few words of its own."""
    end = passage.tokens[-1].end
    asks = "?" in text[end : end + 8] or any(token.text in _ORDERS for token in passage.tokens)
    is_led_alike = passage.tokens[0].text == problem.tokens[0].text
    words = problem.words - _FILLERS
    new_words = passage.words - problem.words - _FILLERS
    if len(words) <= _FEW_WORDS and new_words and words - passage.words:
        return False
    return (
        (asks or is_led_alike)
        and passage.numbers <= problem.numbers | problem.hints
        and len(new_words) <= len(words) + 1
        and stands_alone(problem, passage.tokens, tokens, text)
    )
