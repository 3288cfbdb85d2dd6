"""How far each twin lies from the original."""

import altair as alt

from mathaudit.plots.theme import BLUE, INK, MUTED, ORANGE, VERMILION, WIDTH, Chart, Rows, chart_of
from mathaudit.stats.twins.schemas import VERDICTS


def measures(rows: Rows) -> Chart:
    """Of `twin_measures`."""
    labelled = [{**row, "label": f"{row['twin']} · {row['measure']}"} for row in rows]
    base = chart_of(labelled).encode(y=alt.Y("label:N", sort=None, title=None))
    title = "Chance that a twin's problem ranks above an original (AUC), with its 95% interval"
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
    return alt.LayerChart(layer=[alike, bars, points], width=WIDTH)
