"""Stage: the cutoff test on each table of scores. `mathaudit.cutoff` takes its rows from here too."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.leakage.row_counts import check_rows
from mathaudit.logs.fields import shown
from mathaudit.stats.cutoffs.results import CutoffRow
from mathaudit.stats.cutoffs.schemas import CUTOFF_SIDES
from mathaudit.stats.cutoffs.scores import read_scores, read_verbatim
from mathaudit.stats.cutoffs.sides import cutoff_rows
from mathaudit.stats.models import facts_of, read_models


def rows_for(
    file: Path,
    columns: Mapping[str, str | None],
    models: Path | None,
    verbatim: Path | None,
    cutoff: str | None,
    date_order: str | None,
    seed: int,
    pinned_rows: int | None = None,
) -> list[CutoffRow]:
    facts = read_models(models) if models else {}
    data = read_scores(file, columns, facts, cutoff, date_order, dated=not verbatim)
    check_rows(file, len(data.scores), pinned_rows)
    if verbatim:
        data = replace(data, verbatim=read_verbatim(verbatim))
        if data.verbatim.keys().isdisjoint(score.model for score in data.scores):
            raise BadInput(
                f"{verbatim}: has no count for a model with scores, such as {shown(data.scores[0].model)}"
            )
    rows = (facts_of(row["model"], facts) | row for row in cutoff_rows(data, seed))
    return [CutoffRow._make(map(row.get, CutoffRow._fields)) for row in rows]


def split_at_cutoffs(
    raw: list[Path], sides: Path, rows: dict[str, int | None], settings: dict[str, Any], models: str | None
) -> None:
    """`raw` is in the order of `rows`, which has each file's pinned count."""
    paths: dict[str | None, Path] = dict(zip(rows, raw, strict=True))
    with CUTOFF_SIDES.writer(sides) as add:
        for name, entry in sorted(settings["scores"].items()):
            for row in rows_for(
                paths[entry["file"]],
                entry["columns"],
                paths.get(models),
                paths.get(entry["verbatim"]),
                entry["cutoff"],
                entry["date_order"],
                settings["seed"],
                rows[entry["file"]],
            ):
                add((name, *row))
