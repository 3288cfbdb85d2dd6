"""`mathaudit.cutoff`: the test as one function, which the command calls."""

import os
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.phrases import listed
from mathaudit.stats.cutoffs.record import rows_for
from mathaudit.stats.cutoffs.results import CutoffRow
from mathaudit.stats.cutoffs.terms import DATE_ORDERS, USUAL_COLUMNS

AnyPath = str | os.PathLike[str]


def cutoff(
    scores: AnyPath,
    *,
    models: AnyPath | None = None,
    cutoff: str | date | None = None,
    verbatim: AnyPath | None = None,
    date_order: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    seed: int = 0,
) -> list[CutoffRow]:
    """Compare scores on tasks from before and after each model's training cutoff. Raises BadInput.

    `columns` names columns by role, as in `{"score": "f1"}`. The rest are the options of `mathaudit cutoff`.
    """
    columns = columns or {}
    if unknown := [role for role in columns if role not in USUAL_COLUMNS]:
        raise BadInput(f"no column has the role {unknown[0]!r}; the roles are {listed(USUAL_COLUMNS)}")
    if date_order not in (None, *DATE_ORDERS):
        raise BadInput(f"there is no date order {date_order!r}; the orders are {listed(DATE_ORDERS)}")
    facts, counts = (Path(table) if table else None for table in (models, verbatim))
    return rows_for(Path(scores), columns, facts, counts, str(cutoff) if cutoff else None, date_order, seed)
