"""Decide how a stretch of text stands to one problem."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mathaudit.overlap.copies import Copy, has_other_mathematics, is_renamed, is_verbatim, needed_likeness
from mathaudit.overlap.hits import Kind
from mathaudit.overlap.passage import Passage, Rarity
from mathaudit.overlap.rewording import likeness_of, log_odds

SAME_STORY = 0.5
"""The least cosine of the terms of two related problems."""
SHORTEST = 4
_ODDS_PER_LIKENESS = 25
_ODDS_OF_ANSWER = {True: 2.5, False: -2.5, None: 0.0}
_ODDS_OF_OPERATIONS = {True: 1.0, False: -1.0, None: 0.0}


class Judgement(NamedTuple):
    kind: Kind
    log_odds: float
    start: int
    end: int
    words: set[str]
    numbers: set[str]
    shares_story: bool = True
    measures: tuple[float, ...] = ()
    """What the odds were computed from, where they come from fitted weights."""

    def given(self, same_answer: bool | None, same_operations: bool | None) -> "Judgement":
        """A rewording keeps the answer, and a renaming keeps the operations."""
        is_reworded = self.kind in (Kind.REWORDED, Kind.TRANSLATED)
        more = _ODDS_OF_ANSWER[same_answer] if is_reworded else _ODDS_OF_OPERATIONS[same_operations]
        return self._replace(log_odds=self.log_odds + more)


def _judgement(kind: Kind, odds: float, passage: Passage) -> Judgement:
    return Judgement(
        kind, odds, passage.tokens[0].start, passage.tokens[-1].end, passage.words, passage.numbers
    )


def as_copy(problem: Passage, copy: Copy) -> Judgement | None:
    if len(problem.tokens) >= SHORTEST and is_verbatim(problem, copy.passage):
        return _judgement(Kind.VERBATIM, math.inf, copy.passage)
    margin = copy.likeness - needed_likeness(problem)
    if margin < -0.05:
        return None
    if has_other_mathematics(problem, copy.passage, problem.capitalised):
        return _judgement(Kind.RELATED, -math.inf, copy.passage)
    kind = Kind.RENAMED if is_renamed(problem, copy.passage) else Kind.REWORDED
    return _judgement(kind, _ODDS_PER_LIKENESS * margin, copy.passage)


def as_rewording(problem: Passage, passage: Passage, rarity: Rarity) -> Judgement:
    likeness = likeness_of(problem, passage, rarity)
    judged = _judgement(Kind.REWORDED, log_odds(likeness), passage)
    return judged._replace(
        shares_story=story_cosine(problem, passage, rarity) >= SAME_STORY, measures=likeness
    )


def story_cosine(problem: Passage, passage: Passage, rarity: Rarity) -> float:
    sizes = rarity.bits(problem.terms) * rarity.bits(passage.terms)
    return rarity.bits(problem.terms & passage.terms) / math.sqrt(sizes or 1)


def firmest(judgements: Sequence[Judgement]) -> Judgement:
    """A copy's kind stands, since its wording is known; a rewording's odds may strengthen it."""
    first, *others = judgements
    if first.kind is Kind.RELATED or not others:
        return first
    best = max(judgements, key=lambda judgement: judgement.log_odds)
    return best._replace(kind=first.kind, shares_story=True) if first.log_odds >= 0 else best
