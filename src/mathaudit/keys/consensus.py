"""Weigh the votes on each item: is its key right, wrong, or one of two fair readings? See docs/suspects.md.

A model's chance of solving an item falls with the item's difficulty, as in the Rasch model, and wrong answers
may gather on one trap. Each account of an item is scored by how likely it makes the votes, over all
difficulties and all strengths of trap. No label is used.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaln, expit, log_expit, logsumexp

from mathaudit.grading.regrade import family_of
from mathaudit.keys.votes import Item, Vote

Array: TypeAlias = NDArray[np.float64]

# The odds of a wrong key and of an ambiguous question against a sound item, before any vote is seen.
PRIOR_WRONG = 0.02
PRIOR_AMBIGUOUS = 0.05
# How alike two samples of one model count, and at the least two models of one family.
SAMPLE_LIKENESS = 0.5
FAMILY_LIKENESS = 0.25
# A model that fails most items cannot accuse a key.
ABLE_ACCURACY = 0.5
# The scattered mistakes of a model far weaker than the rest would make their shared traps look rare.
OUTCLASSED_WEIGHT = 0.05

_DIFFICULTIES = np.linspace(-4, 4, 33)
_LOG_SHARES = -(_DIFFICULTIES**2) / 2 - logsumexp(-(_DIFFICULTIES**2) / 2)
# The benchmark's own votes choose how widely difficulty spreads, and the beta prior of a trap's pull.
_SPREADS = np.arange(1, 4.1, 0.5)
_TRAPS = list(product([1, 2, 4], [1, 2, 4, 8]))
_EVEN = 4, 4


class Voter(NamedTuple):
    model: str
    accuracy: float
    """The share of its answers that are the key."""
    votes: float
    """How many independent votes it is worth: under 1 if others err as it does, over 1 with many samples."""


class Tally(NamedTuple):
    """The votes on an item for which some reply has another answer than the key."""

    item: Item
    for_rival: list[Vote]
    able_votes: float
    """The independent votes of able models for the rival."""
    missed: float
    """The share of ability that is against the key. An answer other than the rival counts half."""
    wrong: float
    """The log-odds of a wrong key against a right one."""
    ambiguous: float
    """The log-odds of two fair readings against one."""


def weigh(items: Sequence[Item]) -> tuple[list[Voter], list[Tally]]:
    """The voters, the ablest first, and a tally for each item that has a rival answer."""
    models = sorted({vote.model for item in items for vote in votes_on(item)})
    for_key = _counts([item.for_key for item in items], models)
    answered = _counts([votes_on(item) for item in items], models)
    # n samples of one model are worth n / (1 + (n - 1) * likeness) independent votes.
    per_reply = 1 / (1 + (answered - 1) * SAMPLE_LIKENESS) / _copies(items, models)
    accuracy = (for_key.sum(0) + 0.5) / (answered.sum(0) + 1)
    is_outclassed = 1 - accuracy > max(1 / 3, 3 * np.median(1 - accuracy))
    per_reply *= np.where(is_outclassed, OUTCLASSED_WEIGHT, 1)
    worth = (answered * per_reply).sum(0) / (answered > 0).sum(0)
    strength = dict(zip(models, accuracy * per_reply.mean(0), strict=True))
    rivals = [
        max(item.others.values(), key=lambda votes: sum(strength[v.model] for v in votes), default=[])
        for item in items
    ]
    key, rival = for_key * per_reply, _counts(rivals, models) * per_reply
    rest = answered * per_reply - key - rival

    chances = (_log_odds_of_solving(accuracy, spread) for spread in _SPREADS)
    chance = max(chances, key=lambda chance: _likelihood(key, rival + rest, chance).sum())
    keys, against, others = key.sum(1), rival.sum(1), rest.sum(1)
    trap = max(_TRAPS, key=lambda prior: _split(against, others, prior).sum())
    sound = _likelihood(key, rival + rest, chance) + _split(against, others, trap)
    wrong = _likelihood(rival, key + rest, chance) + _split(keys, others, trap) + math.log(PRIOR_WRONG)
    ambiguous = _likelihood(key + rival, rest, chance) + _split(keys, against, _EVEN)
    ambiguous += _split(0 * others, others, trap) + math.log(PRIOR_AMBIGUOUS)

    odds = accuracy / (1 - accuracy)
    missed = (rival + rest / 2) @ odds / ((key + rival + rest) @ odds)
    able = rival @ (accuracy >= ABLE_ACCURACY)
    figures = np.column_stack([able, missed, wrong - sound, ambiguous - sound]).tolist()
    voters = map(Voter, models, accuracy.tolist(), worth.tolist())
    return (
        sorted(voters, key=lambda voter: -voter.accuracy),
        [Tally(item, votes, *row) for item, votes, row in zip(items, rivals, figures, strict=True) if votes],
    )


def votes_on(item: Item) -> list[Vote]:
    return [*item.for_key, *(vote for votes in item.others.values() for vote in votes)]


def _counts(votes_by_item: Iterable[Sequence[Vote]], models: Sequence[str]) -> Array:
    """A row an item, and a column a model."""
    counted = (Counter(vote.model for vote in votes) for votes in votes_by_item)
    return np.array([[counts[model] for model in models] for counts in counted], dtype=float)


def _copies(items: Sequence[Item], models: Sequence[str]) -> Array:
    """How many times each model is in effect present, by how often others make its very mistakes."""
    erred: Counter[str] = Counter()
    both: Counter[tuple[str, str]] = Counter()
    alike: Counter[tuple[str, str]] = Counter()
    for item in items:
        # Where nobody gives the key, agreement may be no mistake at all.
        groups = (
            [sorted({vote.model for vote in votes}) for votes in item.others.values()] if item.for_key else []
        )
        wrong = sorted({model for group in groups for model in group})
        erred.update(wrong)
        both.update(combinations(wrong, 2))
        alike.update({pair for group in groups for pair in combinations(group, 2)})
    copies = dict.fromkeys(models, 1.0)
    for first, second in combinations(models, 2):
        either = erred[first] + erred[second] - both[first, second]
        # Two logs that never differ are one vote, even if they leave no mistake to count.
        overlap = (alike[first, second] + 1) / (either + 1)
        # Unrelated models share some traps, so only a high overlap should count for much.
        likeness = max(overlap**3, FAMILY_LIKENESS * (family_of(first) == family_of(second)))
        copies[first] += likeness
        copies[second] += likeness
    return np.array(list(copies.values()))


def _log_odds_of_solving(accuracy: Array, spread: float) -> Array:
    """For each model and difficulty, with each ability found by bisection so that it gives the accuracy."""
    ability, step = np.zeros_like(accuracy), 16.0
    for _ in range(30):
        expected = expit(ability[:, None] - spread * _DIFFICULTIES) @ np.exp(_LOG_SHARES)
        ability, step = ability + step * np.sign(accuracy - expected), step / 2
    return ability[:, None] - spread * _DIFFICULTIES


def _likelihood(right: Array, wrong: Array, chance: Array) -> Array:
    """The log-likelihood, for each item, that just these models solve it."""
    return np.asarray(logsumexp(right @ log_expit(chance) + wrong @ log_expit(-chance) + _LOG_SHARES, axis=1))


def _split(first: Array, second: Array, prior: tuple[int, int]) -> Array:
    """The log-likelihood of votes falling so on two sides, if the pull of each side is unknown."""
    return np.asarray(betaln(prior[0] + first, prior[1] + second) - betaln(*prior))
