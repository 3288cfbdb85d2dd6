"""What each scan method finds of known copies, and wrongly flags of independent problems."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

import altair as alt

from mathaudit.report.theme import BLUE, GRID, VERMILION, Chart, Rows, chart_of

_WIDTH = 380


def methods(rows: Rows) -> Chart:
    """Draw the rows of `scan_methods`, with a bar for each method."""
    return alt.VConcatChart(vconcat=[_trial(title, list(own)) for title, own in groupby(rows, _title)])


def _title(row: Mapping[str, Any]) -> str:
    return f"{row['measure'].capitalize()} on {row['probe']}, {row['text']}"


def _trial(title: str, rows: Rows) -> Chart:
    labelled = [
        {
            **row,
            "whole": 100,
            "said": f"{row['found'] / row['documents']:.1%}  ({row['found']:,} of {row['documents']:,})",
        }
        for row in rows
    ]
    base = chart_of(labelled).encode(
        alt.Y("method:N", sort=None, title=None, axis=alt.Axis(domain=False, ticks=False, labelPadding=8))
    )
    share = alt.X("percent:Q", scale=alt.Scale(domain=[0, 100]), axis=None)
    end = alt.X("whole:Q", scale=alt.Scale(domain=[0, 100]), axis=None)
    return alt.LayerChart(
        layer=[
            base.mark_bar(color=GRID, size=12).encode(end),
            base.mark_bar(color=BLUE if rows[0]["measure"] == "recall" else VERMILION, size=12).encode(share),
            base.mark_text(align="left", dx=8).encode(end, text="said:N"),
        ],
        width=_WIDTH,
        title=title,
    )
