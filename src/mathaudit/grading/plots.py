"""How the ranking of models depends on the grading rule."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

import altair as alt

from mathaudit.report.theme import MUTED, VERMILION, WIDTH, Chart, Rows, chart_of

MOST_MODELS = 20

_PLACES = ["keeps its place", "changes place"]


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
    points = [point for model in models for point in _points(model, models, drawn)]
    base = chart_of(points).encode(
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
    names = chart_of([point for point in points if point["rule"] == rows[0]["rule"]])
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
