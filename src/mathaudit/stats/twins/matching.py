"""Draw from candidates a subset whose measures are spread as the original's are."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from mathaudit.errors import BadInput
from mathaudit.rows.write import byte_writer, json_lines, write_rows
from mathaudit.stats.twins.problem_sets import MIN_PROBLEMS, ProblemSet, shared_measures

MAX_PAIRS = 2_000_000_000


def draw_matched(original: ProblemSet, candidates: ProblemSet, size: int | None, seed: int = 0) -> list[int]:
    """Each of `size` original problems, evenly spread, takes the nearest candidate that is still free."""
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
    """Whole rows, in the candidates' order."""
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


def _evenly(points: NDArray[np.float64], count: int) -> NDArray[np.float64]:
    """Every so many points, from the smallest problem to the largest."""
    by_size = points[points.sum(axis=1).argsort(kind="stable")]
    return np.asarray(by_size[((np.arange(count) + 0.5) * len(points) / count).astype(int)])
