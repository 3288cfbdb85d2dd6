"""How much of the test split was found, and how well each scan method does on text whose truth is known."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

import altair as alt

from mathaudit.report.theme import (
    BLUE,
    ORANGE,
    VERMILION,
    Chart,
    Rows,
    Share,
    counted_share,
    heading,
    share_bars,
)

_EXPOSURES = {
    "sure": ("found, with a sure match", VERMILION),
    "likely": ("found, with only a likely match", ORANGE),
    "clean": ("not found", BLUE),
}


def exposure(rows: Rows) -> Chart:
    """Draw the rows of `test_exposure`."""
    return alt.VConcatChart(vconcat=list(map(_exposure, rows)))


def _exposure(row: Mapping[str, Any]) -> Chart:
    shares = [
        counted_share(words, row[name], row["items"], colour) for name, (words, colour) in _EXPOSURES.items()
    ]
    return share_bars(heading(f"Items of {row['split']}"), shares)


def methods(rows: Rows) -> Chart:
    """Draw the rows of `scan_methods`, with a bar for each method."""
    return alt.VConcatChart(vconcat=[_trial(title, list(own)) for title, own in groupby(rows, _title)])


def _title(row: Mapping[str, Any]) -> str:
    return f"{row['measure'].capitalize()} on {row['probe']}, {row['text']}"


def _trial(title: str, rows: Rows) -> Chart:
    """The scan was tuned on the even rows of published probes, so only the odd ones are drawn."""
    colour, odd = BLUE if rows[0]["measure"] == "recall" else VERMILION, rows[0]["documents"] // 2
    percents = {row["method"]: row["odd_percent"] or 0 for row in rows}
    shares = [Share(method, percent, f"{percent:.1f}%", colour) for method, percent in percents.items()]
    return share_bars(heading(title, f"On the {odd:,} odd rows of {rows[0]['documents']:,}."), shares)
