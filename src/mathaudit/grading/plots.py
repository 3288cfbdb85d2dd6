"""Where each model's points went, and how the ranking of models depends on the grading rule."""

from collections import defaultdict
from collections.abc import Iterator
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
    ROW,
    SKY,
    VERMILION,
    WIDTH,
    Chart,
    Rows,
    chart_of,
    heading,
    named_rows,
)

MOST_MODELS = 20

_SCORES_WIDTH, _NAMES_WIDTH, _RULE_WIDTH = 84, 150, 40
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
    panels = [
        panel for name, own in grouped(rows, "benchmark").items() for panel in _account(name, own, path)
    ]
    return alt.VConcatChart(vconcat=panels, spacing=28, resolve={"scale": {"color": "independent"}})


def _account(benchmark: str, rows: Rows, path: _Path) -> Iterator[Chart]:
    """The steps of the scores that change, and then all 100 points, unless another plot has shown them."""
    best = sorted(rows, key=lambda row: -row[path.end])
    models = list(dict.fromkeys(row["model"] for row in best))
    notes = [f"The first {MOST_MODELS} of {len(models):,} models."] if len(models) > MOST_MODELS else []
    lines = [
        _line(row, path, len(rows) > len(models)) for row in best if row["model"] in models[:MOST_MODELS]
    ]
    title = heading(terminal_text(benchmark), *notes)
    if changed := [line for line in lines if any(line[step] for step in path.steps)]:
        axis = alt.X("points:Q", title=f"{path.title}, in points", axis=alt.Axis(tickCount=5, grid=False))
        yield _bars(changed, path.steps, axis, title)
    if not changed or path.steps is GRADING_STEPS:
        axis = alt.X(
            "points:Q",
            title="Percent of replies",
            scale=alt.Scale(domain=[0, 100]),
            axis=alt.Axis(tickCount=5, grid=False),
        )
        yield _bars(lines, _SHARES, axis, title)


def _line(row: Row, path: _Path, names_score: bool) -> dict[str, Any]:
    start = "" if row[path.start] is None else f"{row[path.start]:.2f} → "
    return {
        **row,
        "name": terminal_text(row["model"] + (score_name(row["score"]) if names_score else "")),
        "scores": f"{start}{row[path.end]:.2f}",
        "correct": row[path.end],
    }


def _bars(lines: Rows, parts: dict[str, str], x: alt.X, title: alt.Title) -> Chart:
    drawn = [part for part in parts if any(line[part] for line in lines)]
    bars = [
        {"name": line["name"], "part": parts[part], "order": order, "points": line[part]}
        for line in lines
        for order, part in enumerate(drawn)
        if line[part]
    ]
    colour = alt.Color(
        "part:N",
        scale=alt.Scale(domain=[parts[part] for part in drawn], range=[_COLOURS[part] for part in drawn]),
        legend=alt.Legend(title=None, columns=1 if parts is GRADING_STEPS else 2),
    )
    names = named_rows("name", grid=False, limit=WIDTH - _SCORES_WIDTH)
    scores = chart_of([{"name": line["name"], "scores": line["scores"]} for line in lines])
    layers = [
        chart_of(bars).mark_bar(height=10).encode(x, names, colour, order="order:Q"),
        scores.mark_text(align="right", baseline="bottom", dy=-6).encode(
            names, x=alt.value(WIDTH), text="scores:N"
        ),
    ]
    return alt.LayerChart(layer=layers, width=WIDTH, height=ROW, title=title)


def ranks(rows: Rows) -> Chart:
    """Of `accuracy`, whose first rule for each model is ours."""
    boards = [_board(name, list(own)) for name, own in groupby(rows, itemgetter("benchmark"))]
    return alt.VConcatChart(vconcat=boards, spacing=28)


def _board(benchmark: str, rows: Rows) -> Chart:
    scores: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        scores[row["rule"]][row["model"]] = row["percent"]
    ours = scores[rows[0]["rule"]]
    models = sorted(ours, key=lambda model: -ours[model])[:MOST_MODELS]
    misfits = {row["rule"] for row in rows if row["mismatch"]}
    drawn = {
        rule: own
        for rule, own in scores.items()
        if own is ours or (rule not in misfits and _ranks_all(own, ours))
    }
    notes = [f"The first {MOST_MODELS} of {len(ours):,} models."] if len(ours) > MOST_MODELS else []
    notes += [_why_not(rule, own, ours, rule in misfits) for rule, own in scores.items() if rule not in drawn]
    places = [point for model in models for point in _points(model, models, drawn)]
    base = chart_of(places).encode(
        alt.X(
            "rule:N",
            sort=None,
            title=None,
            axis=alt.Axis(
                orient="top", labelAngle=40, labelPadding=8, labelFontWeight="bold", domain=False, ticks=False
            ),
        ),
        alt.Y("row:O", axis=None),
    )
    colour = alt.Color(
        "place:N",
        legend=alt.Legend(title=None, orient="bottom", symbolOpacity=1),
        scale=alt.Scale(domain=_PLACES, range=[MUTED, VERMILION]),
    )
    short = {model: model.rpartition("/")[2] for model in models}
    is_clear = len(set(short.values())) == len(models)
    names = chart_of(
        [{"row": at, "model": short[model] if is_clear else model} for at, model in enumerate(models)]
    )
    return alt.LayerChart(
        layer=[
            base.mark_line(strokeWidth=1.5, opacity=0.45).encode(colour, detail="model:N"),
            base.mark_circle(size=55, opacity=1).encode(colour),
            base.mark_text(dy=-10).encode(text="score:N"),
            names.mark_text(align="right", limit=_NAMES_WIDTH).encode(
                alt.Y("row:O", axis=None), x=alt.value(0), text="model:N"
            ),
        ],
        width=max(WIDTH - _NAMES_WIDTH, _RULE_WIDTH * len(drawn)),
        height=ROW,
        title=heading(benchmark, *notes),
    )


def _ranks_all(scores: dict[str, float], ours: dict[str, float]) -> bool:
    return scores.keys() == ours.keys() and (len(ours) == 1 or len(set(scores.values())) > 1)


def _why_not(rule: str, scores: dict[str, float], ours: dict[str, float], is_mismatch: bool) -> str:
    if is_mismatch:
        return f"{rule} is not drawn: it looks for a form of answer that a model's replies lack."
    if scores.keys() != ours.keys():
        return f"{rule} is not drawn: it graded only some models."
    return f"{rule} is not drawn: it gives every model {max(scores.values()):.1f}%."


def _points(model: str, models: list[str], rules: dict[str, dict[str, float]]) -> list[dict[str, Any]]:
    """Tied models share a place, but each has a row of its own."""
    places = [1 + sum(score > own[model] for score in own.values()) for own in rules.values()]
    return [
        {
            "model": model,
            "rule": rule,
            "row": sorted(models, key=own.__getitem__, reverse=True).index(model),
            "score": f"{own[model]:.1f}",
            "place": _PLACES[len(set(places)) > 1],
        }
        for rule, own in rules.items()
    ]
