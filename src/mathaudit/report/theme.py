"""The look of every plot, and saving one. Use only these colours: the page recolours them for dark mode."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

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

WIDTH = 480

_LABELS = {"labelColor": INK, "titleColor": INK, "labelFontSize": 11, "titleFontSize": 12, "labelLimit": 280}
CONFIG: dict[str, Any] = {
    "background": "transparent",
    # These have the widths by which text is laid out. vl-convert carries the first, for PNG files.
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",
    "view": {"stroke": None, "continuousWidth": WIDTH, "continuousHeight": 280},
    "axis": {**_LABELS, "domainColor": MUTED, "tickColor": MUTED, "gridColor": GRID},
    "legend": {**_LABELS, "orient": "top", "symbolBaseFillColor": MUTED, "symbolBaseStrokeColor": MUTED},
    "header": _LABELS,
    "title": {"color": INK, "subtitleColor": INK, "anchor": "start", "fontSize": 13},
    "mark": {"color": BLUE},
    "rule": {"color": MUTED},
    "text": {"color": INK},
    "range": {"category": SERIES},
}


def chart_of(rows: Rows) -> alt.Chart:
    """The start of a plot. Rows carry no types, so name each field with its own, as in `gap:Q`."""
    return alt.Chart({"values": [dict(row) for row in rows]})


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
