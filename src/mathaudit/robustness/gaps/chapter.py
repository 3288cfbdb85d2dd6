"""What the report says of gaps, within the robustness part."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from statistics import median
from typing import Any

from mathaudit.report.part import Figure, Tables
from mathaudit.robustness.gaps.results import TWIN
from mathaudit.text.phrases import counted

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
        "robustness.plots:intervals",
    ),
    Figure(
        "variant_sets",
        "The spread over the sets",
        "A dot for each model's accuracy on each set of variants, beside a tick for the originals",
        "variant_sets",
        "robustness.plots:sets",
    ),
    Figure("twin_gaps", "The fall on a twin", _INTERVALS, "twin_gaps", "robustness.plots:intervals"),
    Figure(
        "family_gaps",
        "Gaps by family",
        "A point for each family's mean fall in accuracy, on a line from its least to its most",
        "family_gaps",
        "robustness.plots:families",
    ),
    Figure(
        "gap_likelihoods",
        "Gap against log-likelihood",
        "A point for each model: its fall in accuracy against its log-likelihood of the test text",
        "likelihood_gaps",
        "robustness.plots:likelihoods",
    ),
]


def gap_finding(tables: Tables) -> str | None:
    """A clause on the comparison with the largest median gap."""
    comparisons = [list(rows) for _, rows in groupby(tables.rows("model_gaps"), _subject)]
    if not comparisons:
        return None
    rows = max(comparisons, key=_median_gap)
    among = f", the largest of {len(comparisons):,} comparisons" if len(comparisons) > 1 else ""
    return f"on {_subject(rows[0])}, {_falls(rows)} (median gap {_median_gap(rows):.1f} points{among})"


def gap_details(tables: Tables) -> Iterator[str]:
    correlations = {_subject(row): row for row in tables.rows("gap_correlations") if row["rho"] is not None}
    for subject, rows in groupby(tables.rows("model_gaps"), _subject):
        yield _fall(list(rows)) + (
            f" {_correlation(correlations[subject])}" if subject in correlations else ""
        )
    if warnings := tables.count("gap_warnings"):
        yield f"The gaps come with {counted(warnings, 'warning')}, listed among the tables."


def _subject(row: dict[str, Any]) -> str:
    return f"{row['comparison']}" + ("" if row["against"] == TWIN else f" (kind {row['against']})")


def _median_gap(rows: list[dict[str, Any]]) -> float:
    return float(median(row["gap"] for row in rows))


def _falls(rows: list[dict[str, Any]]) -> str:
    falls = [row for row in rows if row["gap"] > 0]
    said = f"the score falls for {len(falls):,} of {counted(len(rows), 'model')}"
    if not falls or falls[0]["significant"] is None:
        return said
    return f"{said}, significantly for {sum(row['significant'] for row in falls) or 'none'}"


def _fall(rows: list[dict[str, Any]]) -> str:
    worst = max(rows, key=itemgetter("gap"))
    untested = " Only differences are given, so none was tested." if worst["significant"] is None else ""
    return (
        f"On {_subject(worst)}, {_falls(rows)}.{untested} The median gap is {_median_gap(rows):.2f} points, "
        f"and the largest {worst['gap']:.2f} ({worst['model']})."
    )


def _correlation(row: dict[str, Any]) -> str:
    found = (
        f"The rank correlation of gap with log-likelihood is {row['rho']:.3f} "
        f"over {row['models']:,} distinct models (p = {row['p']:g})"
    )
    if row["published_rho"] is None:
        return f"{found}."
    return f"{found}; the published figure is {row['published_rho']:g} ({row['citation']})."
