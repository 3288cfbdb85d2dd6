"""Names that the command line, the config and the report need without loading the statistics."""

ALL = "(all)"
"""In place of a model or a group, in a row that pools them."""

DATE_ORDERS = ("dmy", "mdy", "ymd")
USUAL_COLUMNS = {
    "model": ("model",),
    "task": ("task", "dataset", "item", "problem", "question_id"),
    "score": ("score", "accuracy", "correct", "pass@1"),
    "date": ("date", "release_date", "release date", "released", "release", "year"),
    "cutoff": ("cutoff", "model_cutoff", "cutoff_date", "training_cutoff"),
    "baseline": ("baseline", "majority_baseline", "majority baseline", "majority"),
    "verbatim": ("verbatim",),
    "group": ("group", "platform", "shots"),
}
