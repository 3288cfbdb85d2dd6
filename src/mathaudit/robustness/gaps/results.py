"""What a comparison yields. Accuracies are percents, gaps are points, and a positive gap is a fall."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Side = Literal["two-sided", "drop"]
LEVEL = 0.05
TWIN = "twin"


class VariantGap(NamedTuple):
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


class VariantSet(NamedTuple):
    model: str
    kind: str
    instance: int
    items: int
    original: float
    """On the items of this set."""
    accuracy: float


class TwinGap(NamedTuple):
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
    family: str
    against: str
    models: int
    mean_gap: float
    least_gap: float
    most_gap: float
    significant: int | None


class Correlation(NamedTuple):
    against: str
    models: int
    rho: float | None
    """None with under three models, or where either figure is the same for all."""
    low: float | None = None
    high: float | None = None
    p: float | None = None


@dataclass
class Gaps:
    variant_gaps: list[VariantGap] = field(default_factory=list)
    variant_sets: list[VariantSet] = field(default_factory=list)
    twin_gaps: list[TwinGap] = field(default_factory=list)
    model_gaps: list[ModelGap] = field(default_factory=list)
    family_gaps: list[FamilyGap] = field(default_factory=list)
    gap_correlations: list[Correlation] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


ROW_TYPES: dict[str, type[NamedTuple]] = {
    "variant_gaps": VariantGap,
    "variant_sets": VariantSet,
    "twin_gaps": TwinGap,
    "model_gaps": ModelGap,
    "family_gaps": FamilyGap,
    "gap_correlations": Correlation,
}
