"""Li and Flanigan's test of task contamination: does a model do better on tasks from before its cutoff?"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from mathaudit.robustness.dated_scores import DatedScores, Score
from mathaudit.robustness.dates import Period
from mathaudit.robustness.results import ALL, LEVEL
from mathaudit.robustness.statistics import correlation, holm

SHUFFLES = 999


class Sides(NamedTuple):
    before: list[Score]
    after: list[Score]


def compare_sides(data: DatedScores, seed: int = 0) -> list[dict[str, Any]]:
    """A row for each model on all tasks and on each group, and one that pools the models."""
    groups = _grouped(data.scores, lambda score: score.group)
    subsets = {ALL: data.scores} | (dict(sorted(groups.items())) if len(groups) > 1 else {})
    rows = [row for group, scores in subsets.items() for row in _rows(group, scores, data, seed)]
    for pooled in (False, True):
        tested = [row for row in rows if (row["model"] == ALL) == pooled and row["p_value"] is not None]
        p_values = [max(row["p_value"], row.pop("p_shuffled", 0)) for row in tested]
        for row, p_adjusted in zip(tested, holm(p_values), strict=True):
            side = "before" if row["auc"] > 0.5 else "after"
            verdict = f"higher {side}" if p_adjusted <= LEVEL else "no difference shown"
            row.update(p_adjusted=p_adjusted, verdict=verdict)
    return rows


def _rows(group: str, scores: list[Score], data: DatedScores, seed: int) -> Iterator[dict[str, Any]]:
    models = {model: _by_task(own) for model, own in sorted(_grouped(scores, lambda s: s.model).items())}
    sides = {model: _split(own, data.cutoffs.get(model)) for model, own in models.items()}
    unexposed = [own.after for own in sides.values() if not own.before]

    @cache
    def control(cutoff: Period) -> dict[str, Any]:
        """The drop at this date for the models that can have seen no task on either side of it."""
        split = filter(all, (_split(own, cutoff) for own in unexposed))
        drops = [fmean(_values(before)) - fmean(_values(after)) for before, after in split]
        return {"control_models": len(drops), "control_drop": fmean(drops) if drops else None}

    counts = {model: data.verbatim.get(model, _total_verbatim(own)) for model, own in models.items()}
    if len(models) > 1:
        pooled = Sides(*([score for own in sides.values() for score in own[side]] for side in (0, 1)))
        row = {"model": ALL, "group": group, **_compared(pooled, sum(map(len, models.values())))}
        if row["p_value"] is not None:
            row["p_shuffled"] = _shuffled_p(
                pooled, data.cutoffs, row["auc"] > 0.5, np.random.default_rng(seed)
            )
        yield row | _correlated([(counts[model], _mean(_values(own))) for model, own in models.items()], seed)
    for model, own in models.items():
        cutoff = data.cutoffs.get(model)
        yield {
            "model": model,
            "group": group,
            "cutoff": str(cutoff) if cutoff else None,
            **_compared(sides[model], len(own)),
            **(control(cutoff) if all(sides[model]) else {}),
            "mean": _mean(_values(own)),
            "verbatim": counts[model],
            **_correlated([(score.verbatim, score.score) for score in own], seed),
        }


def _by_task(scores: list[Score]) -> list[Score]:
    """Average repeated tries at a task, which are not independent."""
    merged = [score for score in scores if not score.task]
    for tries in _grouped((s for s in scores if s.task), lambda s: (s.task, s.date)).values():
        if len(tries) == 1:
            merged += tries
            continue
        fields = "score", "baseline", "verbatim"
        merged.append(tries[0]._replace(**{name: _mean(_values(tries, name)) for name in fields}))  # type: ignore[arg-type]
    return merged


def _split(scores: Iterable[Score], cutoff: Period | None) -> Sides:
    """Split scores at the end of the cutoff's day, month or year. A task that straddles it has no side."""
    sides = Sides([], [])
    for score in scores:
        if cutoff and score.date and score.score is not None:
            if score.date.last <= cutoff.last:
                sides.before.append(score)
            elif score.date.first > cutoff.last:
                sides.after.append(score)
    return sides


def _compared(sides: Sides, tasks: int) -> dict[str, Any]:
    row: dict[str, Any] = {"left_out": tasks - sum(map(len, sides)), "p_value": None, "verdict": "untested"}
    for side, scores in sides._asdict().items():
        beats = [score.score > score.baseline for score in scores if score.baseline is not None]
        row |= {
            f"{side}_tasks": len(scores),
            f"{side}_mean": _mean(_values(scores)),
            f"{side}_baselines": len(beats) or None,
            f"{side}_beaten": sum(beats) if beats else None,
            f"{side}_beaten_percent": 100 * fmean(beats) if beats else None,
        }
    if all(sides):
        before, after = map(_values, sides)
        test = stats.mannwhitneyu(before, after)
        row |= {
            "drop": row["before_mean"] - row["after_mean"],
            "u": float(test.statistic),
            "auc": float(test.statistic) / (len(before) * len(after)),
            "p_value": float(np.nan_to_num(test.pvalue, nan=1)),
        }
    return row


def _shuffled_p(pooled: Sides, cutoffs: Mapping[str, Period], falls: bool, rng: np.random.Generator) -> float:
    """A permutation test for the pooled row, where U alone finds too much.

    Models share tasks, and strong ones have late cutoffs. So this ranks each model's scores among its own,
    and shuffles the dates among whole tasks. Only a change in the direction of U counts, since the verdict
    names that direction.
    """
    tasks: dict[tuple[str, Period], int] = {}
    cells: defaultdict[tuple[int, int], float] = defaultdict(float)  # by task and last day before
    for model, own in _grouped(pooled.before + pooled.after, lambda score: score.model).items():
        ranks = stats.rankdata(_values(own)) / (len(own) + 1) - 0.5
        for score, rank in zip(own, ranks, strict=True):
            assert score.date
            task = tasks.setdefault((score.task, score.date), len(tasks))
            cells[task, cutoffs[model].last.toordinal()] += rank
    days = np.array([date.last.toordinal() for _, date in tasks])
    (task_of, limits), weights = np.array(list(cells)).T, np.array(list(cells.values()))
    orders = (rng.permutation(days) if shuffle else days for shuffle in range(SHUFFLES + 1))
    sums = np.array([weights @ (order[task_of] <= limits) for order in orders]).round(9)
    return min(1.0, 2 * float(np.mean(sums >= sums[0] if falls else sums <= sums[0])))


def _correlated(pairs: Sequence[tuple[float | None, float | None]], seed: int) -> dict[str, Any]:
    known = sorted((count, score) for count, score in pairs if count is not None and score is not None)
    if not known:
        return {}
    counts, scores = zip(*known, strict=True)
    found = correlation("verbatim", counts, scores, seed, SHUFFLES)
    return {"verbatim_pairs": len(known), "verbatim_rho": found.rho, "verbatim_p": found.p}


def _total_verbatim(scores: list[Score]) -> float | None:
    return sum(counts) if (counts := _values(scores, "verbatim")) else None


def _values(scores: Iterable[Score], field: str = "score") -> list[float]:
    return [value for score in scores if (value := getattr(score, field)) is not None]


def _mean(values: list[float]) -> float | None:
    return fmean(values) if values else None


def _grouped(scores: Iterable[Score], key: Callable[[Score], Any]) -> dict[Any, list[Score]]:
    groups = defaultdict(list)
    for score in scores:
        groups[key(score)].append(score)
    return groups
