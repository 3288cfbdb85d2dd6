"""The schemas of the Parquet data on gaps, twins and cutoffs."""

from typing import get_args, get_type_hints

from mathaudit.io.store import Schema
from mathaudit.robustness.results import ROW_TYPES, Comparison, CutoffRow

_ARROW = {str: "string", int: "int64", float: "double", bool: "bool"}


def _columns(row_type: type) -> dict[str, str]:
    hints = get_type_hints(row_type)
    return {name: _ARROW[(get_args(hint) or [hint])[0]] for name, hint in hints.items()}


OURSELVES = "this audit"
"""Who measured a comparison that was made from replies."""

_VERSIONS = {"variant_gaps": 2}

GAP_SCHEMAS = {
    name: Schema(_VERSIONS.get(name, 1), {"comparison": "string", **_columns(kind)})
    for name, kind in ROW_TYPES.items()
} | {
    "gap_warnings": Schema(1, {"comparison": "string", "warning": "string"}),
    "gap_origins": Schema(1, {"comparison": "string", "measured_by": "string"}),
    "published_correlations": Schema(1, {"comparison": "string", "rho": "double", "citation": "string"}),
}


VERDICTS = ("differs", "differs slightly", "undecided", "matched")
TWIN_COMPARISONS = Schema(1, {"twin": "string", **_columns(Comparison)})
TWIN_DRAWS = Schema(1, {"twin": "string", "item": "int64"})

TWIN_SCHEMAS = {"twin_comparisons": TWIN_COMPARISONS, "twin_draws": TWIN_DRAWS}


CUTOFF_SIDES = Schema(1, {"benchmark": "string", **_columns(CutoffRow)})

CUTOFF_SCHEMAS = {"cutoff_sides": CUTOFF_SIDES}


MODEL_PROBES = Schema(
    1,
    {
        "model": "string",
        "loglikelihood": "double",
        "loglikelihood_items": "int64",
        "verbatim": "int64",
        "completion_items": "int64",
        "why_no_loglikelihood": "string",
    },
)


SCHEMAS: dict[str, Schema] = {
    **GAP_SCHEMAS,
    **TWIN_SCHEMAS,
    **CUTOFF_SCHEMAS,
    "model_probes": MODEL_PROBES,
}
