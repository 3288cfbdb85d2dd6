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
    lone_bits: float
    """Of the numbers that only one has."""
    length: float
    """How far the ratio of the lengths is from 1."""


WEIGHTS = Likeness(words=8.54, word_bits=1.77, numbers=-1.14, number_bits=0.37, order=7.05, counted=3.51, name=1.95, asked=2.96, lone_bits=-1.33, length=-1.92)
INTERCEPT = -18.3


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
        lone_bits=math.log1p(number_bits(lone)),
        length=abs(math.log(len(passage.tokens) / len(problem.tokens))),
    )


def log_odds(likeness: Likeness) -> float:
    return INTERCEPT + math.fsum(map(mul, WEIGHTS, likeness))
