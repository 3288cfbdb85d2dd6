"""The Parquet data of the cutoff test."""

from mathaudit.store.schema import Schema

_SIDE = {
    "tasks": "int64",
    "mean": "double",
    "baselines": "int64",
    "beaten": "int64",
    "beaten_percent": "double",
}
COLUMNS = {
    **dict.fromkeys(["model", "group", "cutoff", "family"], "string"),
    "shots": "int64",
    "trained_on_train": "bool",
    **{f"{side}_{name}": kind for side in ("before", "after") for name, kind in _SIDE.items()},
    "left_out": "int64",
    **dict.fromkeys(["drop", "u", "auc", "p_value", "p_adjusted"], "double"),
    "verdict": "string",
    "control_models": "int64",
    "control_drop": "double",
    "mean": "double",
    "verbatim": "double",
    "verbatim_pairs": "int64",
    "verbatim_rho": "double",
    "verbatim_p": "double",
}
CUTOFF_SIDES = Schema(1, {"benchmark": "string", **COLUMNS})

CUTOFF_SCHEMAS = {"cutoff_sides": CUTOFF_SIDES}
