"""The rows that `gap`, `twin` and `cutoff` return, and the choices that they take.

The config and `--help` import this module, so it loads no library.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Side = Literal["two-sided", "drop"]
LEVEL = 0.05
"""The significance level of every test."""
TWIN = "twin"
UNNAMED_KIND = "variant"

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


class VariantGap(NamedTuple):
    """One model's fall from the originals to one kind of variant."""

    model: str
    kind: str
    items: int
    """Those with a score on both sides."""
    original: float
    variants: float
    gap: float
    low: float | None
    high: float | None
    sets: int
    set_sd: float | None
    worst_set: float
    best_set: float
    side: str
    p: float
    p_holm: float = 1.0
    significant: bool = False
    variants_used: int = 0
    unmatched_left_out: int = 0
    """Variants that were not used, since they are not matched to their originals in difficulty."""


MEASURES = ("long_multiplications", "carries", "digits", "steps")


class VariantDifficulty(NamedTuple):
    """The arithmetic of the originals and of the variants behind one gap, as means for a solution."""

    model: str
    kind: str
    measured_items: int
    """Those whose keys show their arithmetic."""
    answer_rises: float | None
    """The percent of changed answers that are larger."""
    original_long_multiplications: float
    variant_long_multiplications: float
    original_carries: float
    variant_carries: float
    original_digits: float
    variant_digits: float
    original_steps: float
    variant_steps: float


class BaitTaken(NamedTuple):
    """How often one model gave the answer that comes of using an irrelevant clause's number."""

    model: str
    kind: str
    baited_items: int
    baited_replies: int
    wrong_replies: int
    took_bait: int
    bait_percent: float
    chance_percent: float
    """How often it gave that same answer to the original."""


class AddedSteps(NamedTuple):
    """One model's accuracy at one number of added steps, where 0 is the original."""

    model: str
    kind: str
    added_steps: int
    items: int
    """Those that have every number of added steps."""
    accuracy: float
    gap: float | None = None
    low: float | None = None
    high: float | None = None


class VariantSet(NamedTuple):
    """One model's accuracy on one set of variants: the same instance of each item."""

    model: str
    kind: str
    instance: int
    items: int
    original: float
    """On the items of this set."""
    accuracy: float


class TwinGap(NamedTuple):
    """One model's fall from the original to an independent twin."""

    model: str
    original_size: int
    original: float
    twin_size: int
    twin: float
    gap: float
    low: float
    high: float
    z: float
    side: str
    p: float
    p_holm: float = 1.0
    significant: bool = False


class ModelGap(NamedTuple):
    """One model's gap, beside the facts on that model."""

    model: str
    against: str
    """`twin`, or a kind of variant."""
    gap: float
    significant: bool | None
    """None where only the difference is known."""
    loglikelihood: float | None
    family: str
    cutoff: str | None
    shots: int | None
    trained_on_train: bool | None


class FamilyGap(NamedTuple):
    """The gaps of the models of one family."""

    family: str
    against: str
    models: int
    mean_gap: float
    least_gap: float
    most_gap: float
    significant: int | None


class Correlation(NamedTuple):
    """Spearman's correlation of gap with log-likelihood, over models."""

    against: str
    models: int
    rho: float | None
    """None with under three models, or where either figure is the same for all."""
    low: float | None = None
    high: float | None = None
    p: float | None = None


@dataclass
class Gaps:
    """What `gap` returns. Accuracies are percents, gaps are points, and a positive gap is a fall."""

    variant_gaps: list[VariantGap] = field(default_factory=list)
    variant_sets: list[VariantSet] = field(default_factory=list)
    twin_gaps: list[TwinGap] = field(default_factory=list)
    model_gaps: list[ModelGap] = field(default_factory=list)
    family_gaps: list[FamilyGap] = field(default_factory=list)
    gap_correlations: list[Correlation] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    variant_difficulty: list[VariantDifficulty] = field(default_factory=list)
    bait_taken: list[BaitTaken] = field(default_factory=list)
    added_steps: list[AddedSteps] = field(default_factory=list)


VARIANT_TABLES = ("variant_gaps", "variant_sets", "variant_difficulty", "bait_taken", "added_steps")
ROW_TYPES: dict[str, type[NamedTuple]] = {
    "variant_gaps": VariantGap,
    "variant_sets": VariantSet,
    "variant_difficulty": VariantDifficulty,
    "bait_taken": BaitTaken,
    "added_steps": AddedSteps,
    "twin_gaps": TwinGap,
    "model_gaps": ModelGap,
    "family_gaps": FamilyGap,
    "gap_correlations": Correlation,
}


class Comparison(NamedTuple):
    """One test of a twin against the original.

    `auc` is the chance that a twin's problem ranks above an original one: 0.5 if the sets are alike.
    """

    measure: str
    original_items: int
    twin_items: int
    auc: float
    auc_low: float
    auc_high: float
    p_value: float
    original_median: float | None = None
    twin_median: float | None = None
    original_mean: float | None = None
    twin_mean: float | None = None
    p_adjusted: float = 1
    verdict: str = ""
    detectable_auc: float | None = None
    detectable_shift: float | None = None
    """In standard deviations of a normal measure."""
    detectable_gap: float | None = None
    """In points of accuracy."""


class Twin(NamedTuple):
    """What `twin` returns."""

    comparisons: list[Comparison]
    drawn: list[int] | None
    """The candidates' rows, from 0, if there was a draw."""
    warnings: list[str]
    """What was not compared, and copies of the original's questions."""


class CutoffRow(NamedTuple):
    """One model's scores on one group of tasks, before and after its cutoff.

    `model` or `group` is `(all)` in a row that pools them. docs/scores.md explains each field.
    """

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
