"""Each split's keys by class, and the labelled items as two grids that show whether their faults coincide."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import altair as alt

from mathaudit.report.theme import (
    BLUE,
    GRID,
    INK,
    MUTED,
    ORANGE,
    SKY,
    VERMILION,
    WIDTH,
    Chart,
    Rows,
    chart_of,
    counted_share,
    heading,
    lines_of,
    share_bars,
)

MOST_CELLS = 2_500

_ASPECT = 1.4
_FEWEST_COLUMNS = 14
# From the mildest to the gravest.
_LABELS = {"consensus": GRID, "verified": MUTED, "removed": ORANGE, "revised": BLUE}
_CLASSES = {"answer derived": GRID, "not derived": MUTED, "rounded step": SKY, "faulty key": VERMILION}
_BY_CLASS = {
    "REPRODUCED": "answer derived",
    "ANSWER_IN_PROSE": "answer derived",
    "ROUNDED_STEP": "rounded step",
}
_SUPPORT = {
    "the steps give the answer": (("REPRODUCED", "ANSWER_IN_PROSE"), BLUE),
    "a step is rounded": (("ROUNDED_STEP",), SKY),
    "no step read gives the answer": (("ANSWER_UNDERIVED",), MUTED),
    "no step could be decided": (("NO_STEPS",), MUTED),
    "a step or the answer is unreadable": (("REFUSED",), ORANGE),
    "a step is wrong": (("PRINTED_STEP_WRONG",), VERMILION),
}


def by_support(rows: Rows) -> Chart:
    """Draw the rows of `full_item_classes`, a split at a time."""
    splits = groupby(rows, itemgetter("split"))
    return alt.VConcatChart(vconcat=[_support(split, list(own)) for split, own in splits])


def _support(split: str, rows: Rows) -> Chart:
    items = Counter({row["class"]: row["items"] for row in rows})
    shares = [
        counted_share(words, count, items.total(), colour)
        for words, (classes, colour) in _SUPPORT.items()
        if (count := sum(items[name] for name in classes))
    ]
    return share_bars(heading(f"Keys of {split}"), shares)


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
    pitch, counts, order = WIDTH / columns, Counter(kinds), list(colours)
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
            .mark_point(aria=False, color=INK, size=150, strokeWidth=1.2, opacity=1)
            .encode(*place_and_colour[:2]),
        ],
        width=WIDTH,
        height=math.ceil(len(starts) / columns) * pitch,
        title=alt.Title(lines_of(_scope(rows, each)), fontSize=11, fontWeight="normal", offset=6),
    )


def _scope(rows: Rows, each: int) -> str:
    scope = f"The {len(rows):,} labelled items of {rows[0]['split']}" if rows else "No labelled items"
    return f"{scope}. A square stands for {each:,}, and shows the gravest" if each > 1 else scope
