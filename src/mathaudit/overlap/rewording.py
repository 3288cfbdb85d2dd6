"""The odds that a passage is a problem in other words. scripts/measure_scan.py fits the weights."""

import math
from operator import mul
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from mathaudit.overlap.passage import Passage, Rarity, number_bits


class Likeness(NamedTuple):
    words: float
    """The cosine of the two sets of terms, by rarity."""
    word_bits: float
    numbers: float
    """The share of all the numbers' bits that both have."""
    number_bits: float
    order: float
    """The share of the numbers that come in the same order."""
    counted: float
    """The share of the numbers that stand beside the same word."""
    name: float
    asked: float
    """The share of the question's last sentence that the passage has."""


WEIGHTS = Likeness(
    words=7.19, word_bits=2.27, numbers=6.93, number_bits=0.24, order=5.5, counted=2.6, name=2.17, asked=3.5
)
INTERCEPT = -25.6


def likeness_of(problem: Passage, passage: Passage, rarity: Rarity) -> Likeness:
    shared = rarity.bits(problem.terms & passage.terms)
    common = number_bits(problem.numbers & passage.numbers)
    lone = (problem.numbers - passage.numbers - passage.hints) | (
        passage.numbers - problem.numbers - problem.hints
    )
    in_order = LCSseq.similarity(problem.sequence, passage.sequence)
    alike = {number for number, _ in problem.counted & passage.counted}
    return Likeness(
        words=shared / math.sqrt(rarity.bits(problem.terms) * rarity.bits(passage.terms) or 1),
        word_bits=math.log1p(shared),
        numbers=(common + 2) / (common + number_bits(lone) + 2),
        number_bits=min(common, 25),
        order=(2 * in_order + 1) / (len(problem.sequence) + len(passage.sequence) + 1),
        counted=(len(alike) + 0.5) / (len(problem.numbers | passage.numbers) + 1),
        name=bool(problem.capitalised & passage.words or passage.capitalised & problem.words),
        asked=rarity.bits(problem.asked & passage.words) / (rarity.bits(problem.asked) + 1),
    )


def log_odds(likeness: Likeness) -> float:
    return INTERCEPT + math.fsum(map(mul, WEIGHTS, likeness))
