"""Where each model's points went, and how the ranking of models depends on the grading rule."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import altair as alt

from mathaudit.grading.points import GRADING_STEPS, KEY_STEPS, LOSSES, Row, grouped
from mathaudit.grading.recorded import score_name
from mathaudit.io.escape import terminal_text
from mathaudit.report.theme import (
    BLUE,
    GREEN,
    GRID,
    INK,
    MUTED,
    ORANGE,
    PURPLE,
    SKY,
    VERMILION,
    WIDTH,
    Chart,
    Rows,
    chart_of,
)

MOST_MODELS = 20

_PLACES = ["keeps its place", "changes place"]
_SHARES = {"correct": "correct", **LOSSES}
_COLOURS = {
    **dict(zip(GRADING_STEPS, (SKY, GREEN, MUTED, VERMILION, INK, GRID), strict=True)),
    **dict(zip(KEY_STEPS, (SKY, GREEN), strict=True)),
    **dict(zip(_SHARES, (BLUE, ORANGE, PURPLE, INK, GRID, MUTED), strict=True)),
}


class _Path(NamedTuple):
    """The columns of a table that lead from one score to another."""

    start: str
    steps: dict[str, str]
    end: str
    title: str


def points(rows: Rows) -> Chart:
    """Of `points`."""
    return _accounts(rows, _Path("recorded", GRADING_STEPS, "mathaudit", "From the recorded score to ours"))


def revised_points(rows: Rows) -> Chart:
    """Of `revised_points`."""
    return _accounts(rows, _Path("mathaudit", KEY_STEPS, "revised", "From our score to the revised key's"))


def _accounts(rows: Rows, path: _Path) -> Chart:
    boards = [_account(name, own, path) for name, own in grouped(rows, "benchmark").items()]
    return alt.VConcatChart(vconcat=boards, spacing=28, resolve={"scale": {"color": "independent"}})


def _account(benchmark: str, rows: Rows, path: _Path) -> Chart:
    """A line for each score: the steps that change it, if any do, and then all 100 points."""
    best = sorted(rows, key=lambda row: -row[path.end])
    models = list(dict.fromkeys(row["model"] for row in best))
    notes = [f"The first {MOST_MODELS} of {len(models):,} models."] if len(models) > MOST_MODELS else []
    lines = [
        _line(row, at, path, len(rows) > len(models))
        for at, row in enumerate(best)
        if row["model"] in models[:MOST_MODELS]
    ]
    shares = _bars(
        lines, _SHARES, alt.X("points:Q", title="Percent of replies", scale=alt.Scale(domain=[0, 100]))
    )
    steps = _bars(
        lines, path.steps, alt.X("points:Q", title=f"{path.title}, in points", axis=alt.Axis(tickCount=5))
    )
    changes = any(line[step] for line in lines for step in path.steps)
    panels = [_texts(lines, "name"), *([steps] if changes else []), _texts(lines, "scores"), shares]
    title = alt.Title(terminal_text(benchmark), subtitle=notes, subtitleFontSize=11, offset=10)
    return alt.HConcatChart(
        hconcat=panels, spacing=10, title=title, resolve={"scale": {"color": "independent", "y": "shared"}}
    )


def _line(row: Row, place: int, path: _Path, names_score: bool) -> dict[str, Any]:
    start = "none recorded" if row[path.start] is None else f"{row[path.start]:.2f}"
    return {
        **row,
        "place": place,
        "name": terminal_text(row["model"] + (score_name(row["score"]) if names_score else "")),
        "scores": f"{start} → {row[path.end]:.2f}",
        "correct": row[path.end],
    }


def _texts(lines: Rows, field: str) -> Chart:
    text = chart_of([{"place": line["place"], field: line[field]} for line in lines])
    chart: Chart = (
        text.mark_text(align="right", limit=420)
        .encode(alt.Y("place:O", axis=None), x=alt.value(0), text=f"{field}:N")
        .properties(width=1, height=alt.Step(20))
    )
    return chart


def _bars(lines: Rows, parts: dict[str, str], x: alt.X) -> Chart:
    drawn = [part for part in parts if any(line[part] for line in lines)]
    bars = [
        {"place": line["place"], "part": parts[part], "order": order, "points": line[part]}
        for line in lines
        for order, part in enumerate(drawn)
        if line[part]
    ]
    colour = alt.Color(
        "part:N",
        scale=alt.Scale(domain=[parts[part] for part in drawn], range=[_COLOURS[part] for part in drawn]),
        legend=alt.Legend(title=None, orient="bottom", direction="vertical"),
    )
    chart: Chart = (
        chart_of(bars)
        .mark_bar(height=14)
        .encode(x, alt.Y("place:O", axis=None), colour, order="order:Q")
        .properties(width=260, height=alt.Step(20))
    )
    return chart


def ranks(rows: Rows) -> Chart:
    """Of `accuracy`, whose first rule for each model is ours."""
    boards = [_board(name, list(own)) for name, own in groupby(rows, itemgetter("benchmark"))]
    return alt.VConcatChart(vconcat=boards, spacing=28)


def _board(benchmark: str, rows: Rows) -> Chart:
    scores: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        scores[row["rule"]][row["model"]] = row["correct"] / row["replies"]
    ours = scores[rows[0]["rule"]]
    models = sorted(ours, key=lambda model: -ours[model])[:MOST_MODELS]
    drawn = {rule: own for rule, own in scores.items() if own is ours or _ranks_all(own, ours)}
    notes = [f"The first {MOST_MODELS} of {len(ours):,} models."] if len(ours) > MOST_MODELS else []
    notes += [_why_not(rule, own, ours) for rule, own in scores.items() if rule not in drawn]
    places = [point for model in models for point in _points(model, models, drawn)]
    base = chart_of(places).encode(
        alt.X(
            "rule:N",
            sort=None,
            title=None,
            axis=alt.Axis(
                orient="top", labelAngle=0, labelPadding=10, labelFontWeight="bold", domain=False, ticks=False
            ),
        ),
        alt.Y("row:O", axis=None),
    )
    colour = alt.Color(
        "place:N",
        legend=alt.Legend(title=None, orient="bottom"),
        scale=alt.Scale(domain=_PLACES, range=[MUTED, VERMILION]),
    )
    names = chart_of([point for point in places if point["rule"] == rows[0]["rule"]])
    return alt.LayerChart(
        layer=[
            base.mark_line(strokeWidth=1.5).encode(colour, detail="model:N"),
            base.mark_circle(size=55, opacity=1).encode(colour),
            base.mark_text(dy=-10, fontSize=10).encode(text="score:N"),
            names.mark_text(align="right", limit=280).encode(
                alt.Y("row:O", axis=None), x=alt.value(0), text="model:N"
            ),
        ],
        width=max(WIDTH, 145 * len(drawn)),
        height=alt.Step(30),
        title=alt.Title(benchmark, subtitle=notes, subtitleFontSize=11, offset=10),
    )


def _ranks_all(scores: dict[str, float], ours: dict[str, float]) -> bool:
    return scores.keys() == ours.keys() and (len(ours) == 1 or len(set(scores.values())) > 1)


def _why_not(rule: str, scores: dict[str, float], ours: dict[str, float]) -> str:
    if scores.keys() != ours.keys():
        return f"{rule} is not drawn: it graded only some models."
    return f"{rule} is not drawn: it gives every model {max(scores.values()):.1%}."


def _points(model: str, models: list[str], rules: dict[str, dict[str, float]]) -> list[dict[str, Any]]:
    """Tied models share a place, but each has a row of its own."""
    places = [1 + sum(score > own[model] for score in own.values()) for own in rules.values()]
    return [
        {
            "model": model,
            "rule": rule,
            "row": sorted(models, key=own.__getitem__, reverse=True).index(model),
            "score": f"{100 * own[model]:.1f}",
            "place": _PLACES[len(set(places)) > 1],
        }
        for rule, own in rules.items()
    ]
