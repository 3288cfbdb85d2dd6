"""The correction for testing many models at once."""

from collections.abc import Sequence
from typing import TypeVar

from mathaudit.stats.gaps.results import LEVEL, TwinGap, VariantGap
from mathaudit.stats.holm import holm

Tested = TypeVar("Tested", TwinGap, VariantGap)


def corrected(rows: Sequence[Tested]) -> list[Tested]:
    adjusted = holm([row.p for row in rows])
    return [row._replace(p_holm=p, significant=p < LEVEL) for row, p in zip(rows, adjusted, strict=True)]
