"""Stage: every comparison of the config, in one job."""

from pathlib import Path
from typing import Any

from mathaudit.stats.gaps.api import gap
from mathaudit.stats.gaps.results import ROW_TYPES
from mathaudit.stats.gaps.schemas import GAP_SCHEMAS


def measure_gaps(
    raw: list[Path],
    references: list[str],
    comparisons: dict[str, dict[str, Any]],
    models: str | None,
    **outputs: Path,
) -> None:
    """`raw` holds the file of each of `references`."""
    files = dict(zip(references, raw, strict=True))
    rows: dict[str, list[tuple[object, ...]]] = {name: [] for name in GAP_SCHEMAS}
    for name, asked in comparisons.items():
        options = {**asked, "models": models}
        if published := options.pop("published"):
            rows["published_correlations"].append((name, published["rho"], published["citation"]))
        for key in ("logs", "twin"):
            options[key] = [files[reference] for reference in options[key]]
        for key in ("accuracies", "differences", "loglikelihood", "models"):
            options[key] = files.get(options[key])
        gaps = gap(**options)
        for data in ROW_TYPES:
            rows[data] += [(name, *row) for row in getattr(gaps, data)]
        rows["gap_warnings"] += [(name, warning) for warning in gaps.warnings]
    for data, path in outputs.items():
        with GAP_SCHEMAS[data].writer(path) as add:
            for row in rows[data]:
                add(row)
