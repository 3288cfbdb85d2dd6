"""The correction for testing many models at once."""

from collections.abc import Sequence
from typing import TypeVar

from mathaudit.stats.gaps.results import LEVEL, TwinGap, VariantGap

Tested = TypeVar("Tested", TwinGap, VariantGap)


def corrected(rows: Sequence[Tested]) -> list[Tested]:
    """By Holm's method, which holds however the tests depend on each other: models share their items."""
    adjusted, floor = list(rows), 0.0
    for rank, place in enumerate(sorted(range(len(rows)), key=lambda place: rows[place].p)):
        floor = max(floor, min(1.0, (len(rows) - rank) * rows[place].p))
        adjusted[place] = rows[place]._replace(p_holm=floor, significant=floor < LEVEL)
    return adjusted
