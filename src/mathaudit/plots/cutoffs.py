"""Scores on each side of the cutoff, and against verbatim completions."""

import altair as alt

from mathaudit.plots.theme import BLUE, MUTED, ORANGE, WIDTH, Chart, Rows, chart_of
from mathaudit.stats.cutoffs.terms import ALL

MOST_ROWS = 20

_SIDES = ["before", "after"]


def sides(rows: Rows) -> Chart:
    """Of `cutoff_scores`. A long table is shown by its largest drops."""
    drawn = [row for row in rows if row["drop"] is not None] or rows
    if len(drawn) > MOST_ROWS:  # Pooled rows would repeat the others.
        drawn = [row for row in drawn if ALL not in (row["model"], row["group"])] or drawn
    varying = [key for key in ("benchmark", "group") if len({row.get(key) for row in drawn}) > 1]
    points = [
        {
            "label": " · ".join(row[key] for key in ["model", *varying]),
            "side": side,
            "mean": row[f"{side}_mean"],
        }
        for row in sorted(drawn, key=lambda row: -(row["drop"] or 0))[:MOST_ROWS]
        for side in _SIDES
    ]
    base = chart_of(points).encode(
        x=alt.X("mean:Q", title="Mean score"), y=alt.Y("label:N", sort=None, title=None)
    )
    legend = "Side of the cutoff"
    marks = base.mark_point(filled=True, size=80, opacity=1).encode(
        alt.Color("side:N", title=legend, scale=alt.Scale(domain=_SIDES, range=[ORANGE, BLUE])),
        alt.Shape("side:N", title=legend, scale=alt.Scale(domain=_SIDES, range=["circle", "diamond"])),
    )
    title = f"The {MOST_ROWS} largest drops of {len(drawn):,}" if len(drawn) > MOST_ROWS else ""
    joins = base.mark_line(color=MUTED, orient="horizontal").encode(detail="label:N")
    return alt.LayerChart(layer=[joins, marks], width=WIDTH, title=title)


def verbatim(rows: Rows) -> Chart:
    """A point for each model."""
    points = chart_of([row for row in rows if row["group"] == ALL and row["verbatim"] is not None])
    chart: Chart = points.mark_circle(size=60, opacity=0.8).encode(
        x=alt.X("verbatim:Q", title="Examples completed verbatim"), y=alt.Y("mean:Q", title="Mean score")
    )
    return chart


def overview(rows: Rows) -> Chart:
    """Whichever of the two the rows allow."""
    charts = [sides(rows)] if any(row["before_tasks"] or row["after_tasks"] for row in rows) else []
    if not charts or any(row["verbatim"] is not None for row in rows):
        charts.append(verbatim(rows))
    return alt.VConcatChart(vconcat=charts)
