"""What the robustness rules of the workflow run."""

from pathlib import Path
from typing import Any

from mathaudit.io.expectations import pass_gate
from mathaudit.io.rows import check_rows
from mathaudit.provenance.receipts import Data, Output, Outputs
from mathaudit.robustness.api import cutoff_rows, gap
from mathaudit.robustness.expectations import SUITES
from mathaudit.robustness.problem_sets import ProblemSet, read_problem_set
from mathaudit.robustness.results import ROW_TYPES
from mathaudit.robustness.schemas import CUTOFF_SIDES, GAP_SCHEMAS, SCHEMAS, TWIN_COMPARISONS, TWIN_DRAWS
from mathaudit.robustness.twins import compare, draw_matched


def measure_gaps(
    raw: list[Path],
    references: list[str],
    comparisons: dict[str, dict[str, Any]],
    models: str | None,
    data: Outputs,
) -> None:
    """Make every comparison of the config. `raw` holds the file of each of `references`."""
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
        for kind in ROW_TYPES:
            rows[kind] += [(name, *row) for row in getattr(gaps, kind)]
        rows["gap_warnings"] += [(name, warning) for warning in gaps.warnings]
    for path in data:
        with GAP_SCHEMAS[path.parent.name].writer(path) as add:
            for row in rows[path.parent.name]:
                add(row)


def compare_twins(
    raw: list[Path],
    settings: dict[str, Any],
    rows: dict[str, int | None],
    comparisons: Output,
    draws: Outputs,
) -> None:
    """Compare each twin with the original. `raw` is in the order of `rows`, the files' pinned counts."""
    paths = dict(zip(rows, raw, strict=True))

    def read(entry: dict[str, Any]) -> ProblemSet:
        problems = read_problem_set(paths[entry["file"]], entry["question"], entry["answer"])
        check_rows(paths[entry["file"]], len(problems), rows[entry["file"]])
        return problems

    original, drawn = read(settings["original"]), []
    with TWIN_COMPARISONS.writer(comparisons) as add:
        for name, entry in sorted(settings["sets"].items()):
            twin = read(entry)
            if entry["draw"]:
                items = draw_matched(original, twin, entry["draw"], settings["seed"])
                drawn += [(name, item) for item in items]
                twin = twin.subset(items)
            for comparison in compare(original, twin, settings["margin"], settings["seed"]):
                add((name, *comparison))
    for path in draws:
        with TWIN_DRAWS.writer(path) as add:
            for row in drawn:
                add(row)


def split_at_cutoffs(
    raw: list[Path], rows: dict[str, int | None], settings: dict[str, Any], models: str | None, sides: Output
) -> None:
    """Test each table of scores at its cutoffs. `raw` is in the order of `rows`, the pinned counts."""
    paths: dict[str | None, Path] = dict(zip(rows, raw, strict=True))
    with CUTOFF_SIDES.writer(sides) as add:
        for name, entry in sorted(settings["scores"].items()):
            for row in cutoff_rows(
                paths[entry["file"]],
                entry["columns"],
                paths.get(models),
                paths.get(entry["verbatim"]),
                entry["cutoff"],
                entry["date_order"],
                settings["seed"],
                rows[entry["file"]],
            ):
                add((name, *row))


def gate_robustness(data: Data, summary: Output) -> None:
    """Hold the data to its expectations."""
    pass_gate(summary, SUITES, SCHEMAS, data)
