"""Measure `mathaudit suspects` against GSM8K-Platinum's labels, and on keys that were changed on purpose.

MIRROR holds the pinned files. The figures of docs/suspects.md are this script's output.
"""

import json
import random
from collections import Counter
from copy import copy
from pathlib import Path
from tempfile import TemporaryFile

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit

from mathaudit.grading.regrade import Log
from mathaudit.grading.values import plain_value
from mathaudit.keys import suspects
from mathaudit.keys.suspects import Key, cases_of, match_keys, suspects_of
from mathaudit.keys.votes import Item, Vote, polls_of

FOLDS = 5
DRAWS = 10
CHANGED_SHARE = 0.02
FITTED = ("unsourced", "midway")


def rows_of(mirror, pattern):
    return [json.loads(line) for line in next(mirror.glob(pattern)).read_bytes().splitlines()]


def with_items(poll, items):
    poll = copy(poll)
    poll.items = items
    return poll


def among(poll, keys, models):
    """The cases that these models' logs alone would give."""
    items = {}
    for item in poll.items:
        others = {group: [v for v in votes if v.model in models] for group, votes in item.others.items()}
        for_key = [vote for vote in item.for_key if vote.model in models]
        if for_key or any(others.values()):
            others = {group: votes for group, votes in others.items() if votes}
            items[Item(item.number, item.question, item.gold, for_key, others)] = keys[item]
    poll = with_items(poll, list(items))
    return poll, *cases_of(poll, items)


def fit(cases, faulty):
    """Logistic regression, with the weights that are set by judgement held fixed."""
    names = [*suspects.WEIGHTS, *FITTED]
    rows = [suspects.vote_features(case.tally) | case.evidence._asdict() for case in cases]
    features = np.array([[row[name] for name in names] for row in rows])
    fixed = suspects.EVIDENCE_WEIGHTS._replace(**dict.fromkeys(FITTED, 0))
    offsets = np.array([np.dot(case.evidence, fixed) for case in cases])
    signs = np.array([1 if case.tally.item.number in faulty else -1 for case in cases])
    found = minimize(
        lambda weights: -log_expit(signs * (features @ weights + offsets)).sum(), np.zeros(len(names))
    )
    weights = dict(zip(names, found.x, strict=True))
    return weights, fixed._replace(**{name: weights[name] for name in FITTED})


def held_out_ranking(training, testing, faulty):
    """Each item is scored by weights fitted on other items."""
    scores = {}
    for fold in range(FOLDS):
        weights = fit([case for case in training if case.tally.item.number % FOLDS != fold], faulty)
        held = (case for case in testing if case.tally.item.number % FOLDS == fold)
        scores |= {case.tally.item.number: suspects.score_of(case, *weights) for case in held}
    return sorted(scores, key=lambda item: (-scores[item], item))


def counts(ranking, listed, labels):
    faulty = [labels[item] in ("revised", "removed") for item in ranking]
    accused = [labels[s.item] in ("revised", "removed") for s in listed if s.kind == "wrong_key"]
    revised = sum(labels[item] == "revised" for item in ranking[:15])
    return revised, sum(faulty[:50]), sum(faulty[:120]), len(accused), sum(accused)


def with_changed_keys(poll, keys, draw):
    """Give some items another gold: one that a model gave, if there is one, or else a number nearby."""
    numeric = [item for item in poll.items if plain_value(item.gold) is not None]
    changed = set(draw.sample(numeric, round(CHANGED_SHARE * len(poll.items))))
    items = {}
    for item in poll.items:
        new, key = item, keys.get(item)
        if item in changed:
            others = dict(item.others)
            if others and draw.random() < 0.5:
                for_key = others.pop(draw.choice(sorted(others)))
                gold = for_key[0].answer
            else:
                gold = str(plain_value(item.gold) + draw.choice([-3, -2, -1, 1, 2, 3, 10]))
                for_key = others.pop(gold, [])
            if item.for_key:
                others["the true key"] = [Vote(vote.model, item.gold) for vote in item.for_key]
            new = Item(item.number, item.question, gold, for_key, others)
            key = key and key._replace(solution=f"{key.solution.rpartition('####')[0]}#### {gold}")
        items[new] = key
    poll = with_items(poll, list(items))
    listed = suspects_of(poll, *cases_of(poll, {item: key for item, key in items.items() if key}))
    return {item.number for item in changed}, listed


def print_changed(name, poll, keys):
    """Items that are accused before any change are left out of the precision."""
    before = {s.item for s in suspects_of(poll, *cases_of(poll, keys)) if s.kind == "wrong_key"}
    total = Counter()
    for seed in range(DRAWS):
        changed, listed = with_changed_keys(poll, keys, random.Random(seed))
        accused = {s.item for s in listed if s.kind == "wrong_key"}
        total.update(
            changed=len(changed), found=len(accused & changed), false=len(accused - changed - before)
        )
        total.update(listed=len(changed & {s.item for s in listed}))
    print(
        f"{name}: {len(before)} accused as it is. Of {total['changed']} changed keys, "
        f"{total['found'] / total['changed']:.1%} are wrong_key "
        f"and {total['listed'] / total['changed']:.1%} listed; "
        f"precision {total['found'] / max(1, total['found'] + total['false']):.1%}"
    )


@click.command(help=__doc__)
@click.argument("mirror", type=click.Path(exists=True, path_type=Path))
def main(mirror):
    test = rows_of(mirror, "gsm8k/**/test.jsonl")
    platinum = {
        row["question"]: row["cleaning_status"] for row in rows_of(mirror, "gsm8k-platinum/**/test.jsonl")
    }
    labels = [platinum.get(row["question"], "removed") for row in test]
    faulty = {item for item, label in enumerate(labels) if label in ("revised", "removed")}
    with TemporaryFile() as workings:
        gsm, math = polls_of(
            [Log(next(mirror.glob(f"zeroeval/*/*/{name}"))) for name in ("gsm", "math-l5")], workings
        )
        keys = match_keys([gsm], (Key(None, n, row["question"], row["answer"]) for n, row in enumerate(test)))
        panel, cases = cases_of(gsm, keys)
        listed, models = suspects_of(gsm, panel, cases), [voter.model for voter in panel.voters]
        print(
            "Weights fitted on all:", {name: round(float(w), 2) for name, w in fit(cases, faulty)[0].items()}
        )
        print(
            "Revised in the top 15; revised or removed in the top 50 and 120; wrong_key, and of those faulty"
        )
        print("16 logs, as shipped:", *counts([s.item for s in listed], listed, labels))
        print("16 logs, other items:", *counts(held_out_ranking(cases, cases, faulty), listed, labels))
        for size in (8, 4, 3):
            results = []
            for seed in range(DRAWS):
                drawn = random.Random(seed).sample(models, len(models))
                training, testing = among(gsm, keys, drawn[8:]), among(gsm, keys, drawn[:size])
                results.append(
                    counts(held_out_ranking(training[2], testing[2], faulty), suspects_of(*testing), labels)
                )
            print(f"{size} logs, other items and other models:", *np.mean(results, axis=0).round(1))
        print_changed("GSM8K", gsm, {})
        print_changed("GSM8K with its solutions", gsm, keys)
        print_changed("MATH level 5", math, {})


if __name__ == "__main__":
    main()
