"""What the report says of gaps, within the robustness part."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from statistics import median
from typing import Any

from mathaudit.report.figure import Figure
from mathaudit.report.part import Tables
from mathaudit.stats.gaps.results import TWIN

GAP_TABLES = [
    "variant_gaps",
    "variant_sets",
    "twin_gaps",
    "family_gaps",
    "model_gaps",
    "gap_correlations",
    "likelihood_gaps",
    "gap_warnings",
]
GAP_CAVEAT = (
    "A gap does not show that a model saw the test set: new problems that are harder look the same. "
    "Models of one family are not independent, so a correlation is less sure than its interval says."
)
_INTERVALS = "A point for each model's fall in accuracy, on a line for its 95% interval"
GAP_FIGURES = [
    Figure(
        "variant_gaps",
        "The fall on variants",
        f"{_INTERVALS}, by kind of variant",
        "variant_gaps",
        "gaps:intervals",
    ),
    Figure(
        "variant_sets",
        "The spread over the sets",
        "A dot for each model's accuracy on each set of variants, beside a tick for the originals",
        "variant_sets",
        "gaps:sets",
    ),
    Figure("twin_gaps", "The fall on a twin", _INTERVALS, "twin_gaps", "gaps:intervals"),
    Figure(
        "family_gaps",
        "Gaps by family",
        "A point for each family's mean fall in accuracy, on a line from its least to its most",
        "family_gaps",
        "gaps:families",
    ),
    Figure(
        "gap_likelihoods",
        "Gap against log-likelihood",
        "A point for each model: its fall in accuracy against its log-likelihood of the test text",
        "likelihood_gaps",
        "gaps:likelihoods",
    ),
]


def gap_headlines(tables: Tables) -> Iterator[str]:
    for _, rows in groupby(tables.rows("model_gaps"), _subject):
        yield _fall(list(rows))
    for row in tables.rows("gap_correlations"):
        if row["rho"] is not None:
            yield _correlation(row)
    if warnings := tables.count("gap_warnings"):
        yield f"Warnings on the gaps, such as rows left out or procedures that differ: {warnings:,}."


def _subject(row: dict[str, Any]) -> str:
    return f"{row['comparison']}" + ("" if row["against"] == TWIN else f" (kind {row['against']})")


def _fall(rows: list[dict[str, Any]]) -> str:
    worst = max(rows, key=itemgetter("gap"))
    falls = [row for row in rows if row["gap"] > 0]
    tested = (
        " (untested, since only differences are given)"
        if worst["significant"] is None
        else f", significantly for {sum(row['significant'] for row in falls):,} after correction"
    )
    return (
        f"On {_subject(worst)}, the score falls for {len(falls):,} of {len(rows):,} models{tested}. "
        f"The median gap is {median(row['gap'] for row in rows):.2f} points, "
        f"and the largest {worst['gap']:.2f} ({worst['model']})."
    )


def _correlation(row: dict[str, Any]) -> str:
    found = (
        f"On {_subject(row)}, the rank correlation of gap with log-likelihood is {row['rho']:.3f} "
        f"over {row['models']:,} distinct models (p = {row['p']:g})"
    )
    if row["published_rho"] is None:
        return f"{found}."
    return f"{found}; the published figure is {row['published_rho']:g} ({row['citation']})."
