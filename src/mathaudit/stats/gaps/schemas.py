"""The Parquet data of the comparisons: each result's own columns, after the comparison's name."""

from mathaudit.stats.gaps.results import ROW_TYPES
from mathaudit.stats.row_types import arrow_columns
from mathaudit.store.schema import Schema

GAP_SCHEMAS = {
    name: Schema(1, {"comparison": "string", **arrow_columns(kind)}) for name, kind in ROW_TYPES.items()
} | {
    "gap_warnings": Schema(1, {"comparison": "string", "warning": "string"}),
    "published_correlations": Schema(1, {"comparison": "string", "rho": "double", "citation": "string"}),
}
