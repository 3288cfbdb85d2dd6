"""The Parquet data of the cutoff test."""

from mathaudit.stats.cutoffs.results import CutoffRow
from mathaudit.stats.row_types import arrow_columns
from mathaudit.store.schema import Schema

CUTOFF_SIDES = Schema(1, {"benchmark": "string", **arrow_columns(CutoffRow)})

CUTOFF_SCHEMAS = {"cutoff_sides": CUTOFF_SIDES}
