"""What else may explain a gap: harder arithmetic, a bait that was taken, or added steps."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean

import numpy as np

from mathaudit.grading.equivalence import compare
from mathaudit.robustness.item_scores import Pair, Pairs, Problem
from mathaudit.robustness.results import MEASURES, AddedSteps, BaitTaken, VariantDifficulty
from mathaudit.robustness.score_tests import paired
from mathaudit.robustness.variants.difficulty import Difficulty


def variant_difficulty(
    model: str, kind: str, pairs: Pairs, measure: Callable[[str], Difficulty]
) -> Iterator[VariantDifficulty]:
    """Compare the arithmetic of the keys, if they show any. Each item weighs the same, as in the gap."""
    items = [
        (before, after)
        for original, variants in pairs.values()
        if (before := measure(original.solution)).steps
        and (after := [found for one in variants if (found := measure(one.solution)).steps])
    ]
    if not items:
        return
    rises = [
        one.answer_size > before.answer_size
        for before, after in items
        for one in after
        if one.answer_size is not None and before.answer_size not in (None, one.answer_size)
    ]
    means = {}
    for name in MEASURES:
        means[f"original_{name}"] = fmean(getattr(before, name) for before, _ in items)
        means[f"variant_{name}"] = fmean(fmean(getattr(one, name) for one in after) for _, after in items)
    yield VariantDifficulty(model, kind, len(items), 100 * fmean(rises) if rises else None, **means)


def bait_taken(model: str, kind: str, pairs: Pairs) -> Iterator[BaitTaken]:
    """Count the replies that give the bait's answer, where the original's replies can be read too."""
    items, replies, wrong, taken, by_chance = set(), 0, 0, 0, 0.0
    for item, (original, variants) in pairs.items():
        for variant in variants:
            if (bait := variant.variation.bait) and variant.has_answers and original.has_answers:
                items.add(item)
                replies += len(variant.verdicts)
                wrong += variant.verdicts.count(False)
                taken += _giving(bait, variant)
                by_chance += len(variant.verdicts) * _giving(bait, original) / len(original.verdicts)
    if replies:
        shares = 100 * taken / replies, 100 * by_chance / replies
        yield BaitTaken(model, kind, len(items), replies, wrong, taken, *shares)


def _giving(bait: str, problem: Problem) -> int:
    return sum(compare(bait, answer).correct for answer in problem.wrong_answers)


def added_steps(model: str, kind: str, pairs: Pairs) -> Iterator[AddedSteps]:
    """Accuracy at each number of added steps, on the items that have them all."""
    items = [_by_steps(pair) for pair in pairs.values()]
    counts = sorted({count for scores in items for count in scores})
    whole = np.array([[scores[count] for count in counts] for scores in items if len(scores) == len(counts)])
    if counts == [0] or not len(whole):
        return
    yield AddedSteps(model, kind, 0, len(whole), 100 * float(whole[:, 0].mean()))
    for count, scores in zip(counts[1:], whole.T[1:], strict=True):
        gap, _, low, high = paired(whole[:, 0] - scores)
        yield AddedSteps(model, kind, count, len(whole), *(100 * x for x in (fmean(scores), gap, low, high)))


def _by_steps(pair: Pair) -> dict[int, float]:
    scores = defaultdict(list)
    for variant in pair.variants:
        scores[variant.variation.added_steps].append(variant.score)
    return {count: fmean(each) for count, each in scores.items()} | {0: pair.original.score}
