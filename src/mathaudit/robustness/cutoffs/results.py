"""What the cutoff test yields. docs/cutoff.md explains each field."""

from typing import NamedTuple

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


class CutoffRow(NamedTuple):
    """One model on one group of tasks. Either may be `(all)`."""

    model: str
    group: str
    cutoff: str | None
    family: str | None
    shots: int | None
    trained_on_train: bool | None
    before_tasks: int
    before_mean: float | None
    before_baselines: int | None
    before_beaten: int | None
    before_beaten_percent: float | None
    after_tasks: int
    after_mean: float | None
    after_baselines: int | None
    after_beaten: int | None
    after_beaten_percent: float | None
    left_out: int
    drop: float | None
    u: float | None
    auc: float | None
    p_value: float | None
    p_adjusted: float | None
    verdict: str
    control_models: int | None
    control_drop: float | None
    mean: float | None
    verbatim: float | None
    verbatim_pairs: int | None
    verbatim_rho: float | None
    verbatim_p: float | None
