"""The odds that a passage is a problem in other words. scripts/measure_scan.py fits the weights."""

import math
from operator import mul
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from mathaudit.overlap.passage import Passage, Rarity, number_bits


class Likeness(NamedTuple):
    cosine: float
    """Of the two sets of words, formulas and numbers, by rarity."""
    word_bits: float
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


WEIGHTS = Likeness(
    cosine=7.99,
    word_bits=2.17,
    number_bits=0.3,
    order=6.71,
    counted=3.28,
    name=1.87,
    asked=3.11,
    lone_bits=-1.07,
    length=-2.03,
)
# The fitted intercept less 1: innocent problems are commoner in use than in the fit.
INTERCEPT = -21.0


def likeness_of(problem: Passage, passage: Passage, rarity: Rarity) -> Likeness:
    shared = rarity.bits(problem.terms & passage.terms)
    ours, theirs = rarity.bits(problem.terms), rarity.bits(passage.terms)
    our_numbers, their_numbers = number_bits(problem.numbers), number_bits(passage.numbers)
    common = number_bits(problem.numbers & passage.numbers)
    lone = (problem.numbers - passage.numbers - passage.hints) | (
        passage.numbers - problem.numbers - problem.hints
    )
    in_order = LCSseq.similarity(problem.sequence, passage.sequence)
    alike = {number for number, _ in problem.counted & passage.counted}
    return Likeness(
        word_bits=math.log1p(shared),
        cosine=(shared + common) / math.sqrt((ours + our_numbers) * (theirs + their_numbers) or 1),
        number_bits=min(common, 40),
        order=(2 * in_order + 1) / (len(problem.sequence) + len(passage.sequence) + 1),
        counted=(len(alike) + 0.5) / (len(problem.numbers | passage.numbers) + 1),
        name=bool(problem.capitalised & passage.words or passage.capitalised & problem.words),
        asked=rarity.bits(problem.asked & passage.words) / (rarity.bits(problem.asked) + 1),
        lone_bits=math.log1p(number_bits(lone)),
        length=abs(math.log(len(passage.tokens) / len(problem.tokens))),
    )


def log_odds(likeness: Likeness) -> float:
    return INTERCEPT + math.fsum(map(mul, WEIGHTS, likeness))
