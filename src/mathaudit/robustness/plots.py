"""Plots of gaps, of each twin's distance from the original, and of scores around a cutoff."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import Any

import altair as alt

from mathaudit.report.theme import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    ROW,
    VERMILION,
    WIDTH,
    Chart,
    Rows,
    chart_of,
    heading,
    lines_of,
    named_rows,
)
from mathaudit.robustness.results import ALL
from mathaudit.robustness.schemas import OURSELVES, VERDICTS

MOST_ROWS = 40

_AXIS_WIDTH = 40
_GAP = "Fall from the original, in points"
_ROW = named_rows("label")

MOST_CUTOFF_ROWS = 20

_CUTOFF_SIDES = ["before", "after"]


def intervals(rows: Rows) -> Chart:
    """Each model's gap with its interval, from `variant_gaps` or `twin_gaps`."""
    verdicts = ["significant after correction", "not significant"]
    ordered, title = _largest(_labelled(rows), "gap")
    base = chart_of([{**row, "verdict": verdicts[not row["significant"]]} for row in ordered]).encode(y=_ROW)
    colour = alt.Color("verdict:N", title=None, scale=alt.Scale(domain=verdicts, range=[VERMILION, BLUE]))
    shape = alt.Shape("verdict:N", title=None, scale=alt.Scale(domain=verdicts, range=["diamond", "circle"]))
    axis = [f"{_GAP},", "with its 95% interval"]
    bars = base.mark_rule(strokeWidth=2).encode(x=alt.X("low:Q", title=axis), x2="high:Q")
    points = base.mark_point(filled=True, size=90, opacity=1).encode(
        alt.X("gap:Q", title=axis), colour, shape
    )
    return alt.LayerChart(layer=[_zero("x"), bars, points], width=WIDTH, height=ROW, title=title)


def sets(rows: Rows) -> Chart:
    """Accuracy on each set of variants. Sets may hold different items, so the original is a mean."""
    labelled, falls = _labelled(rows), defaultdict(list)
    for row in labelled:
        falls[row["label"]].append(row["original"] - row["accuracy"])
    largest, title = _largest([{"label": label, "gap": fmean(each)} for label, each in falls.items()], "gap")
    shown = {row["label"] for row in largest}
    base = chart_of([row for row in labelled if row["label"] in shown]).encode(y=_ROW)
    names = ["a set of variants", "the originals"]
    colour = alt.Color("mark:N", title=None, scale=alt.Scale(domain=names, range=[BLUE, ORANGE]))
    axis: dict[str, Any] = {"title": "Accuracy, %", "scale": alt.Scale(zero=False, padding=10)}
    varied = base.transform_calculate(mark=repr(names[0])).mark_circle(size=50, opacity=0.6)
    original = base.transform_calculate(mark=repr(names[1])).mark_tick(thickness=3, size=16, opacity=1)
    layers = [
        varied.encode(alt.X("accuracy:Q", **axis), colour),
        original.encode(alt.X("mean(original):Q", **axis), colour),
    ]
    return alt.LayerChart(layer=layers, width=WIDTH, height=ROW, title=title)


def steps(rows: Rows) -> Chart:
    """Accuracy at each number of added steps, with a row for each model."""
    longest = {row["label"]: row for row in _labelled(rows)}
    largest, title = _largest(list(longest.values()), "gap")
    shown = {row["label"] for row in largest}
    base = chart_of([row for row in _labelled(rows) if row["label"] in shown]).encode(
        x=alt.X("accuracy:Q", title="Accuracy, %", scale=alt.Scale(zero=False, padding=10)), y=_ROW
    )
    legend = "Added steps"
    dots = base.mark_point(filled=True, size=80, opacity=1).encode(
        alt.Color("added_steps:N", title=legend, scale=alt.Scale(range=[ORANGE, BLUE, VERMILION, INK])),
        alt.Shape("added_steps:N", title=legend),
    )
    joins = base.mark_line(color=MUTED, orient="horizontal").encode(detail="label:N")
    return alt.LayerChart(layer=[joins, dots], width=WIDTH, height=ROW, title=title)


def families(rows: Rows) -> Chart:
    """The mean and range of each family's gaps."""
    ordered, title = _largest(_labelled(rows, "family"), "mean_gap")
    base = chart_of(ordered).encode(y=_ROW)
    axis = [f"{_GAP}:", "mean and range of the family"]
    bars = base.mark_rule(strokeWidth=2).encode(x=alt.X("least_gap:Q", title=axis), x2="most_gap:Q")
    means = base.mark_circle(size=70, opacity=1).encode(x=alt.X("mean_gap:Q", title=axis))
    return alt.LayerChart(layer=[_zero("x"), bars, means], width=WIDTH, height=ROW, title=title)


def likelihoods(rows: Rows) -> Chart:
    """Gap against log-likelihood, from `likelihood_gaps` or `model_gaps`."""
    known = _labelled([row for row in rows if row["loglikelihood"] is not None], None)
    points = chart_of(known).mark_point(filled=True, size=55, opacity=0.8)
    points = points.encode(
        x=alt.X(
            "loglikelihood:Q",
            title="Log-likelihood of the test text",
            scale=alt.Scale(zero=False, padding=10),
        ),
        y=alt.Y("gap:Q", title=_GAP),
    )
    if len({row["label"] for row in known}) > 1:
        points = points.encode(color=alt.Color("label:N", title=None), shape=alt.Shape("label:N", title=None))
    return alt.LayerChart(
        layer=[_zero("y"), points], width=WIDTH - _AXIS_WIDTH, title=heading("", *_credits(rows))
    )


def overview(tables: Mapping[str, Rows]) -> Chart:
    """Every plot that one comparison of gaps allows, one above another."""
    tested = tables["variant_gaps"] or tables["twin_gaps"]
    charts = [intervals(tested) if tested else families(tables["family_gaps"])]
    if tables["variant_sets"]:
        charts.append(sets(tables["variant_sets"]))
    if tables["added_steps"]:
        charts.append(steps(tables["added_steps"]))
    if tables["gap_correlations"]:
        charts.append(likelihoods(tables["model_gaps"]))
    return alt.VConcatChart(
        vconcat=charts, resolve={"scale": {"color": "independent", "shape": "independent"}}
    )


def measures(rows: Rows) -> Chart:
    """The AUC of each test of a twin, with its interval."""
    labelled = [{**row, "label": f"{row['twin']} · {row['measure']}"} for row in rows]
    base = chart_of(labelled).encode(y=_ROW)
    title = lines_of("Chance that a twin's problem ranks above an original (AUC), with its 95% interval")
    scale = alt.Scale(domain=[0, 1])
    colours = alt.Scale(domain=VERDICTS, range=[VERMILION, ORANGE, MUTED, BLUE])
    shapes = alt.Scale(domain=VERDICTS, range=["diamond", "triangle", "square", "circle"])
    alike = chart_of([{}]).mark_rule(color=INK, strokeDash=[3, 3]).encode(x=alt.datum(0.5))
    bars = base.mark_rule(strokeWidth=2).encode(
        x=alt.X("auc_low:Q", title=title, scale=scale), x2="auc_high:Q"
    )
    points = base.mark_point(filled=True, size=90, opacity=1).encode(
        alt.X("auc:Q", title=title, scale=scale),
        alt.Color("verdict:N", title=None, scale=colours),
        alt.Shape("verdict:N", title=None, scale=shapes),
    )
    return alt.LayerChart(layer=[alike, bars, points], width=WIDTH, height=ROW)


def sides(rows: Rows) -> Chart:
    """Mean scores before and after the cutoff. A long table is shown by its largest drops."""
    drawn = [row for row in rows if row["drop"] is not None] or rows
    if len(drawn) > MOST_CUTOFF_ROWS:  # Pooled rows would repeat the others.
        drawn = [row for row in drawn if ALL not in (row["model"], row["group"])] or drawn
    varying = [key for key in ("benchmark", "group") if len({row.get(key) for row in drawn}) > 1]
    points = [
        {
            "label": " · ".join(row[key] for key in ["model", *varying]),
            "side": side,
            "mean": row[f"{side}_mean"],
        }
        for row in sorted(drawn, key=lambda row: -(row["drop"] or 0))[:MOST_CUTOFF_ROWS]
        for side in _CUTOFF_SIDES
    ]
    base = chart_of(points).encode(x=alt.X("mean:Q", title="Mean score"), y=_ROW)
    legend = "Side of the cutoff"
    dots = base.mark_point(filled=True, size=80, opacity=1).encode(
        alt.Color("side:N", title=legend, scale=alt.Scale(domain=_CUTOFF_SIDES, range=[ORANGE, BLUE])),
        alt.Shape("side:N", title=legend, scale=alt.Scale(domain=_CUTOFF_SIDES, range=["circle", "diamond"])),
    )
    title = f"The {MOST_CUTOFF_ROWS} largest drops of {len(drawn):,}" if len(drawn) > MOST_CUTOFF_ROWS else ""
    joins = base.mark_line(color=MUTED, orient="horizontal").encode(detail="label:N")
    return alt.LayerChart(layer=[joins, dots], width=WIDTH, height=ROW, title=title)


def verbatim(rows: Rows) -> Chart:
    """Each model's mean score against its count of verbatim completions."""
    points = chart_of([row for row in rows if row["group"] == ALL and row["verbatim"] is not None])
    chart: Chart = points.mark_circle(size=60, opacity=0.8).encode(
        x=alt.X("verbatim:Q", title="Examples completed verbatim"), y=alt.Y("mean:Q", title="Mean score")
    )
    return chart


def cutoff_overview(rows: Rows) -> Chart:
    """The plots of sides and of verbatim counts, as far as the rows allow."""
    charts = [sides(rows)] if any(row["before_tasks"] or row["after_tasks"] for row in rows) else []
    if not charts or any(row["verbatim"] is not None for row in rows):
        charts.append(verbatim(rows))
    return alt.VConcatChart(vconcat=charts)


def _labelled(rows: Rows, subject: str | None = "model") -> list[dict[str, Any]]:
    """A row's label names its subject, and whatever else tells it from the others."""
    varying = [key for key in ("kind", "against", "comparison") if len({row.get(key) for row in rows}) > 1]
    keys = [subject, *varying] if subject else varying
    return [{**row, "label": " · ".join(row[key] for key in keys)} for row in rows]


def _largest(rows: Rows, column: str) -> tuple[Rows, alt.Title]:
    """The rows that fit in a plot, largest first, and a title that says what is left out and who measured."""
    title = f"The {MOST_ROWS} largest gaps of {len(rows):,}" if len(rows) > MOST_ROWS else ""
    return sorted(rows, key=lambda row: -row[column])[:MOST_ROWS], heading(title, *_credits(rows))


def _credits(rows: Rows) -> list[str]:
    others = {
        row["comparison"]: row["measured_by"]
        for row in rows
        if row.get("measured_by", OURSELVES) != OURSELVES
    }
    return [f"{name}: not measured by us. Source: {source}." for name, source in others.items()]


def _zero(axis: str) -> alt.Chart:
    line: alt.Chart = chart_of([{}]).mark_rule(color=INK, strokeDash=[3, 3])
    return line.encode(x=alt.datum(0)) if axis == "x" else line.encode(y=alt.datum(0))
