"""The labelled items as two grids, so that one sees whether their faults coincide."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt

from mathaudit.report.theme import BLUE, GRID, INK, MUTED, ORANGE, SKY, VERMILION, Chart, Rows, chart_of

MOST_CELLS = 2_500

_WIDTH = 440
_ASPECT = 1.9
_FEWEST_COLUMNS = 14
# From the mildest to the gravest.
_LABELS = {"consensus": GRID, "verified": MUTED, "removed": ORANGE, "revised": BLUE}
_CLASSES = {"answer derived": GRID, "not derived": MUTED, "rounded step": SKY, "faulty key": VERMILION}
_BY_CLASS = {
    "REPRODUCED": "answer derived",
    "ANSWER_IN_PROSE": "answer derived",
    "ROUNDED_STEP": "rounded step",
}


def by_label(rows: Rows) -> Chart:
    """Draw the rows of `labelled_items`, coloured by label."""
    return _grid(rows, [row["label"] for row in rows], _LABELS)


def by_class(rows: Rows) -> Chart:
    """Draw the rows of `labelled_items`, coloured by class."""
    kinds = ["faulty key" if row["faulty"] else _BY_CLASS.get(row["class"], "not derived") for row in rows]
    return _grid(rows, kinds, _CLASSES)


def _grid(rows: Rows, kinds: Sequence[str], colours: Mapping[str, str]) -> Chart:
    """Past `MOST_CELLS` items, a square stands for several and shows the gravest."""
    each = math.ceil(len(rows) / MOST_CELLS) or 1
    starts = range(0, len(rows), each)
    columns = max(_FEWEST_COLUMNS, round(math.sqrt(_ASPECT * len(starts))))
    pitch, counts, order = _WIDTH / columns, Counter(kinds), list(colours)
    size = round(pitch * 0.8, 1)
    names = {kind: f"{kind} ({counts[kind]:,})" for kind in colours}
    plain: list[dict[str, Any]] = []
    marked: list[dict[str, Any]] = []
    rings = []
    for place, start in enumerate(starts):
        members = range(start, min(start + each, len(rows)))
        at = max(members, key=lambda at: order.index(kinds[at]))
        x, y = round(place % columns * pitch, 1), round(place // columns * pitch, 1)
        said = f"{rows[at]['split']} {rows[at]['item']}: {kinds[at]}"
        (plain if kinds[at] == order[0] else marked).append(
            {"x": x, "y": y, "kind": names[kinds[at]], "said": said}
        )
        if any(rows[member]["faulty"] for member in members):
            rings.append({"x": round(x + size / 2, 1), "y": round(y + size / 2, 1)})
    square: dict[str, Any] = {"width": size, "height": size, "align": "left", "baseline": "top"}
    place_and_colour = (
        alt.X("x:Q", scale=None, axis=None),
        alt.Y("y:Q", scale=None, axis=None),
        alt.Color(
            "kind:N",
            scale=alt.Scale(domain=list(names.values()), range=list(colours.values())),
            legend=alt.Legend(title=None, orient="bottom", offset=10, columnPadding=8),
        ),
    )
    return alt.LayerChart(
        layer=[
            chart_of(plain).mark_rect(aria=False, **square).encode(*place_and_colour),
            chart_of(marked).mark_rect(**square).encode(*place_and_colour, description="said:N"),
            chart_of(rings)
            .mark_point(aria=False, color=INK, size=220, strokeWidth=1.2, opacity=1)
            .encode(*place_and_colour[:2]),
        ],
        width=_WIDTH,
        height=math.ceil(len(starts) / columns) * pitch,
        title=alt.Title(_scope(rows, each), fontSize=11, fontWeight="normal", offset=6),
    )


def _scope(rows: Rows, each: int) -> str:
    scope = f"The {len(rows):,} labelled items of {rows[0]['split']}" if rows else "No labelled items"
    return f"{scope}. A square stands for {each:,}, and shows the gravest" if each > 1 else scope
