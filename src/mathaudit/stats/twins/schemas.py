"""The Parquet data of the twins."""

from mathaudit.store.schema import Schema

VERDICTS = ("differs", "differs slightly", "undecided", "matched")

TWIN_COMPARISONS = Schema(
    1,
    {
        **dict.fromkeys(["twin", "measure"], "string"),
        **dict.fromkeys(["original_items", "twin_items"], "int64"),
        **dict.fromkeys(["auc", "auc_low", "auc_high", "p_value"], "double"),
        **dict.fromkeys(["original_median", "twin_median", "original_mean", "twin_mean"], "double"),
        "p_adjusted": "double",
        "verdict": "string",
        **dict.fromkeys(["detectable_auc", "detectable_shift", "detectable_gap"], "double"),
    },
)
TWIN_DRAWS = Schema(1, {"twin": "string", "item": "int64"})

TWIN_SCHEMAS = {"twin_comparisons": TWIN_COMPARISONS, "twin_draws": TWIN_DRAWS}
