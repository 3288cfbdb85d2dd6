"""The Parquet data of the comparisons: each result's own columns, after the comparison's name."""

from typing import get_args, get_type_hints

from mathaudit.stats.gaps.results import ROW_TYPES
from mathaudit.store.schema import Schema

_ARROW = {str: "string", int: "int64", float: "double", bool: "bool"}


def _columns(row_type: type) -> dict[str, str]:
    hints = get_type_hints(row_type)
    return {name: _ARROW[(get_args(hint) or [hint])[0]] for name, hint in hints.items()}


GAP_SCHEMAS = {
    name: Schema(1, {"comparison": "string", **_columns(kind)}) for name, kind in ROW_TYPES.items()
} | {
    "gap_warnings": Schema(1, {"comparison": "string", "warning": "string"}),
    "published_correlations": Schema(1, {"comparison": "string", "rho": "double", "citation": "string"}),
}
