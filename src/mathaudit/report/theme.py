"""The look of every plot, and saving one. Use only these colours: the page recolours them for dark mode."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple, TypeAlias

import altair as alt
import vl_convert

from mathaudit.errors import BadInput
from mathaudit.io.files import draft_of
from mathaudit.report.drawing import draw

Rows: TypeAlias = Sequence[Mapping[str, Any]]
Chart: TypeAlias = alt.Chart | alt.LayerChart | alt.FacetChart | alt.HConcatChart | alt.VConcatChart

INK = "#333333"
MUTED = "#8c8c8c"
GRID = "#e3e3e3"
# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
VERMILION = "#d55e00"
SKY = "#56b4e9"
PURPLE = "#cc79a7"
SERIES = [BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE]

WIDTH = 320
"""With its margins, a plot fits a phone at full size. A wide page enlarges it."""
ROW = alt.Step(30)

_LETTERS_A_LINE = 50
_LABELS = {
    "labelColor": INK,
    "titleColor": INK,
    "labelFontSize": 11,
    "titleFontSize": 12,
    "labelLimit": WIDTH,
}
CONFIG: dict[str, Any] = {
    "background": "transparent",
    # These have the widths by which text is laid out. vl-convert carries the first, for PNG files.
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",
    "view": {"stroke": None, "continuousWidth": WIDTH, "continuousHeight": 280},
    "axis": {**_LABELS, "domainColor": MUTED, "tickColor": MUTED, "gridColor": GRID},
    "legend": {
        **_LABELS,
        "orient": "top",
        "columns": 2,
        "symbolBaseFillColor": MUTED,
        "symbolBaseStrokeColor": MUTED,
    },
    "header": _LABELS,
    "title": {
        "color": INK,
        "subtitleColor": INK,
        "anchor": "start",
        "fontSize": 13,
        "subtitleFontSize": 11,
        "limit": WIDTH,
    },
    "mark": {"color": BLUE},
    "rule": {"color": MUTED},
    "text": {"color": INK},
    "range": {"category": SERIES},
}


def chart_of(rows: Rows) -> alt.Chart:
    """The start of a plot. Rows carry no types, so name each field with its own, as in `gap:Q`."""
    return alt.Chart({"values": [dict(row) for row in rows]})


def lines_of(*sentences: str) -> list[str]:
    """Text for a title, broken to a plot's width."""
    return [line for sentence in sentences for line in wrap(sentence, _LETTERS_A_LINE)]


def heading(text: str, *notes: str) -> alt.Title:
    return alt.Title(lines_of(text), subtitle=lines_of(*notes), offset=10)


def named_rows(field: str, *, grid: bool = True, limit: int = WIDTH) -> alt.Y:
    """Rows in the data's order, each with its name above it, where a long name takes no width."""
    above: dict[str, Any] = {
        "labelAlign": "left",
        "labelBaseline": "bottom",
        "labelPadding": 0,
        "labelOffset": -6,
    }
    axis = alt.Axis(domain=False, ticks=False, grid=grid, labelLimit=limit, zindex=0, **above)
    return alt.Y(f"{field}:N", sort=None, title=None, axis=axis)


class Share(NamedTuple):
    label: str
    percent: float
    said: str
    colour: str


def counted_share(label: str, count: int, whole: int, colour: str) -> Share:
    return Share(label, 100 * count / (whole or 1), f"{count:,} of {whole:,}", colour)


def share_bars(title: alt.Title, shares: Sequence[Share]) -> Chart:
    """A bar for each share, on a track of 100%."""
    base = chart_of([share._asdict() for share in shares]).encode(named_rows("label", grid=False))
    length = alt.X("percent:Q", scale=alt.Scale(domain=[0, 100]), axis=None)
    layers = [
        base.mark_bar(color=GRID, size=10, aria=False).encode(x=alt.value(0), x2=alt.value(WIDTH)),
        base.mark_bar(size=10).encode(length, alt.Color("colour:N", scale=None)),
        base.mark_text(align="right", baseline="bottom", dy=-6).encode(x=alt.value(WIDTH), text="said:N"),
    ]
    return alt.LayerChart(layer=layers, width=WIDTH, height=ROW, title=title)


def svg_of(chart: Chart, **settings: str) -> str:
    # Altair's own check of the chart takes longer than the drawing.
    return draw(json.dumps({**chart.to_dict(validate=False), "config": CONFIG, **settings}, default=str))


def save(chart: Chart, path: Path) -> None:
    """An SVG is transparent. A PNG, which cannot be recoloured, is drawn on white."""
    match path.suffix.lower():
        case ".svg":
            image = svg_of(chart).encode()
        case ".png":
            image = vl_convert.svg_to_png(svg_of(chart, background="white"), scale=2)
        case _:
            raise BadInput(f"{path}: a plot's name must end in .svg or .png")
    with draft_of(path) as draft:
        draft.write_bytes(image)
