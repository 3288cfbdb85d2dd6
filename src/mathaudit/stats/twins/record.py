"""Stage: compare each twin with the original."""

from pathlib import Path
from typing import Any

from mathaudit.leakage.row_counts import check_rows
from mathaudit.stats.twins.comparison import compare
from mathaudit.stats.twins.matching import draw_matched
from mathaudit.stats.twins.problem_sets import ProblemSet, read_problem_set
from mathaudit.stats.twins.schemas import TWIN_COMPARISONS, TWIN_DRAWS


def compare_twins(
    raw: list[Path],
    comparisons: Path,
    settings: dict[str, Any],
    rows: dict[str, int | None],
    draws: Path | None = None,
) -> None:
    """`raw` is in the order of `rows`, which has each file's pinned count."""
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
    if draws:
        with TWIN_DRAWS.writer(draws) as add:
            for row in drawn:
                add(row)
