"""Test whether a new set of problems is matched to the original, and draw a subset that is."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from mathaudit.errors import BadInput
from mathaudit.io.write import byte_writer, json_lines, write_rows
from mathaudit.robustness.problem_sets import MEASURES, MIN_PROBLEMS, ProblemSet, shared_measures
from mathaudit.robustness.results import LEVEL, Comparison
from mathaudit.robustness.score_tests import CRITICAL_Z
from mathaudit.robustness.statistics import holm

FOLDS = 5
SHUFFLES = 499
VOCABULARY = 300

Matrix = NDArray[np.float64]

POWER = 0.8
CLASSIFIED_PROBLEMS = 5_000

MAX_PAIRS = 2_000_000_000


def compare(original: ProblemSet, twin: ProblemSet, margin: float, seed: int = 0) -> list[Comparison]:
    """A row for each measure that both sets have, then one for each classifier."""
    columns = shared_measures(original, twin)
    measured = [_rank_test(MEASURES[at], original.measures[:, at], twin.measures[:, at]) for at in columns]
    classified = list(_classifier_tests(original, twin, columns, np.random.default_rng(seed)))
    tests = len(measured) + len(classified)
    rows = [*(_with_limits(row, tests) for row in measured), *classified]
    gap = _detectable_gap(len(original), len(twin))
    return [
        row._replace(p_adjusted=p, verdict=_verdict(row, p, margin), detectable_gap=gap)
        for row, p in zip(rows, holm([row.p_value for row in rows]), strict=True)
    ]


def _rank_test(name: str, original: Matrix, twin: Matrix) -> Comparison:
    first, second = (values[np.isfinite(values)] for values in (original, twin))
    p_value = stats.mannwhitneyu(first, second).pvalue if np.ptp(np.concatenate([first, second])) else 1
    medians, means = ((float(f(first)), float(f(second))) for f in (np.median, np.mean))
    return Comparison(name, len(first), len(second), *_auc(first, second), float(p_value), *medians, *means)


def _classifier_tests(
    original: ProblemSet, twin: ProblemSet, columns: list[int], rng: np.random.Generator
) -> Iterator[Comparison]:
    first, second = (
        problems.subset(rng.permutation(len(problems))[:CLASSIFIED_PROBLEMS].tolist())
        for problems in (original, twin)
    )
    for name, features in {
        "classifier on measures": _measure_features(np.vstack([first.measures, second.measures])[:, columns]),
        "classifier on words": _word_features(first.words + second.words),
    }.items():
        first_scores, second_scores, p_value = _classifier_test(features, len(first), rng)
        yield Comparison(name, len(first), len(second), *_auc(first_scores, second_scores), p_value)


def _classifier_test(
    features: Matrix, first_rows: int, rng: np.random.Generator
) -> tuple[Matrix, Matrix, float]:
    """Each sample's cross-validated ridge scores, and the p-value of a permutation test on them.

    The first sample's rows come first. Ridge is linear in its labels, so one solve fits every shuffle.
    """
    count, width = features.shape
    spread = features.std(axis=0)
    x = (features - features.mean(axis=0)) / np.where(spread > 1e-9, spread, np.inf)
    truth = (np.arange(count) >= first_rows).astype(float)
    labels = np.column_stack([truth, *(rng.permutation(truth) for _ in range(SHUFFLES))])
    gram, moments, totals = x.T @ x + width * np.eye(width), x.T @ labels, labels.sum(axis=0)
    scores = np.empty_like(labels)
    for held in np.array_split(rng.permutation(count), FOLDS):
        share = (totals - labels[held].sum(axis=0)) / (count - len(held))
        # The training rows' moments about their own share, as the whole less the rows held out.
        trained = moments - x[held].T @ (labels[held] - share)
        scores[held] = x[held] @ np.linalg.solve(gram - x[held].T @ x[held], trained)
    scores = scores.round(9)  # Equal rows tie, whatever the order of the sums.
    rank_sums = (stats.rankdata(scores, axis=0) * labels).sum(axis=0)
    return scores[:first_rows, 0], scores[first_rows:, 0], float(np.mean(rank_sums >= rank_sums[0]))


def _measure_features(measures: Matrix) -> Matrix:
    """Ranks and their products, which show a difference in spread or in how two measures go together."""
    ranks = stats.rankdata(measures, axis=0, nan_policy="omit")
    centred = np.nan_to_num(ranks - np.nanmean(ranks, axis=0)).T
    return np.column_stack([*centred, *(a * b for a, b in combinations_with_replacement(centred, 2))])


def _word_features(questions: Sequence[Sequence[str]]) -> Matrix:
    """Which of the commonest words each question has. They are chosen without regard to the labels."""
    counts = Counter(word for words in questions for word in dict.fromkeys(words) if not word[-1].isdigit())
    columns = {word: column for column, (word, _) in enumerate(counts.most_common(VOCABULARY))}
    features = np.zeros((len(questions), max(1, len(columns))))
    for row, words in enumerate(questions):
        features[row, [columns[word] for word in words if word in columns]] = 1
    return features


def _auc(first: Matrix, second: Matrix) -> tuple[float, float, float]:
    """The AUC and the ends of DeLong's interval."""
    ranks = np.split(stats.rankdata(np.concatenate([first, second])), [len(first)])
    shares = [
        (pooled - stats.rankdata(own)) / len(other)
        for pooled, own, other in zip(ranks, (first, second), (second, first), strict=True)
    ]
    auc, error = shares[1].mean(), math.sqrt(sum(share.var(ddof=1) / len(share) for share in shares))
    half_width = CRITICAL_Z * error
    return float(auc), float(max(0, auc - half_width)), float(min(1, auc + half_width))


def _verdict(row: Comparison, p_adjusted: float, margin: float) -> str:
    """Say `matched` only for an interval inside the margin: a test that finds nothing shows no match."""
    # A classifier that does worse than chance has learnt nothing.
    low = 0.5 if row.original_median is None else row.auc_low
    # An interval from a few tied values can be narrow by luck.
    enough = _null_standard_error(row) < margin
    close = enough and 0.5 - margin <= low and row.auc_high <= 0.5 + margin
    if p_adjusted <= LEVEL:
        return "differs slightly" if close else "differs"
    return "matched" if close else "undecided"


def _with_limits(row: Comparison, tests: int) -> Comparison:
    """The smallest difference that the corrected test finds four times in five, if any."""
    auc = float(0.5 + _detectable_z(LEVEL / tests) * _null_standard_error(row))
    if auc >= 1:
        return row
    return row._replace(detectable_auc=auc, detectable_shift=float(math.sqrt(2) * stats.norm.ppf(auc)))


def _null_standard_error(row: Comparison) -> float:
    return math.sqrt((row.original_items + row.twin_items + 1) / (12 * row.original_items * row.twin_items))


def _detectable_gap(original: int, twin: int) -> float:
    """The smallest gap in accuracy found reliably for a model near 50%, where it is hardest to see."""
    return min(100.0, 100 * _detectable_z(LEVEL) * math.sqrt(0.25 / original + 0.25 / twin))


def _detectable_z(alpha: float) -> float:
    return float(stats.norm.isf(alpha / 2) + stats.norm.ppf(POWER))


def draw_matched(original: ProblemSet, candidates: ProblemSet, size: int | None, seed: int = 0) -> list[int]:
    """Draw `size` candidates: each of as many originals, evenly spread, takes the nearest free one."""
    columns = shared_measures(original, candidates)
    targets = original.measures[:, columns]
    targets = targets[np.isfinite(targets).all(axis=1)]
    if not len(targets):
        raise BadInput(f"{original.name}: no problem has every measure, so there is nothing to match")
    usable = _usable(original, candidates, columns)
    size = size or max(MIN_PROBLEMS, min(len(original), len(usable) // 4))
    if size > len(usable):
        raise BadInput(
            f"{candidates.name}: cannot draw {size:,} problems from {len(usable):,} usable candidates "
            f"of {len(candidates):,}. Repeats, copies of an original and any lacking a measure are left out"
        )
    if size * len(usable) > MAX_PAIRS:
        raise BadInput(f"{candidates.name}: size times candidates is over the limit of {MAX_PAIRS:,}")
    pool = np.vstack([targets, candidates.measures[usable][:, columns]])
    wanted, free = np.split(stats.rankdata(pool, axis=0) / len(pool), [len(targets)])
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(usable))  # Ties must not favour the top of the file.
    free, chosen = np.ascontiguousarray(free[order].T), []
    for target in rng.permutation(_evenly(wanted, size)):
        nearest = int(np.square(free - target[:, None]).sum(axis=0).argmin())
        free[:, nearest] = np.inf
        chosen.append(usable[order[nearest]])
    return sorted(chosen)


def write_drawn(candidates: ProblemSet, items: list[int], path: Path) -> None:
    """Write the drawn candidates' whole rows, in their file's order."""
    row_format = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv"}.get(path.suffix.lower())
    if not row_format:
        raise BadInput(f"{path}: the name of the matched problems' file must end in .jsonl or .csv")
    rows = candidates.subset(items).rows
    if row_format == "csv":
        write_rows(rows, list(dict.fromkeys(column for row in rows for column in row)), row_format, path)
        return
    with byte_writer(path) as write:
        write(json_lines(rows))


def _usable(original: ProblemSet, candidates: ProblemSet, columns: list[int]) -> list[int]:
    seen, usable = set(original.words), []
    for item in np.flatnonzero(np.isfinite(candidates.measures[:, columns]).all(axis=1)).tolist():
        if candidates.words[item] not in seen:
            seen.add(candidates.words[item])
            usable.append(item)
    return usable


def _evenly(points: Matrix, count: int) -> Matrix:
    """Every so many points, from the smallest problem to the largest."""
    by_size = points[points.sum(axis=1).argsort(kind="stable")]
    return np.asarray(by_size[((np.arange(count) + 0.5) * len(points) / count).astype(int)])
