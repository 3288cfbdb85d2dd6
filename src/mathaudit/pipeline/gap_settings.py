"""The config's `robustness.gap`. Its keys are the options of `mathaudit gap`."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from mathaudit.grading.rules import OURS
from mathaudit.pipeline.setting_types import FileReference, Rule
from mathaudit.sources.pins import Section
from mathaudit.stats.gaps.results import Side


class PublishedCorrelation(Section):
    rho: Annotated[float, Field(ge=-1, le=1)]
    citation: str


class GapComparison(Section):
    logs: list[FileReference] = Field(default_factory=list)
    twin: list[FileReference] = Field(default_factory=list)
    accuracies: FileReference | None = None
    differences: FileReference | None = None
    original_size: PositiveInt | None = None
    twin_size: PositiveInt | None = None
    loglikelihood: FileReference | None = None
    published: PublishedCorrelation | None = None
    model: str | None = None
    gold_column: str | None = None
    response_column: str | None = None
    rule: Rule = OURS
    side: Side = "two-sided"
    seed: NonNegativeInt = 0

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(map(bool, (self.logs, self.accuracies, self.differences))) != 1:
            raise ValueError("needs exactly one of `logs`, `accuracies` and `differences`")
        needs = {
            "twin": "logs",
            "original_size": "accuracies",
            "twin_size": "accuracies",
            "published": "loglikelihood",
        }
        for key, needed in needs.items():
            if getattr(self, key) and not getattr(self, needed):
                raise ValueError(f"`{key}` needs `{needed}`")
        return self

    def files(self) -> Iterator[str]:
        yield from filter(
            None, (*self.logs, *self.twin, self.accuracies, self.differences, self.loglikelihood)
        )

    def data(self) -> list[str]:
        """The names of the data that it makes."""
        makes = {
            ("model_gaps", "family_gaps", "gap_warnings"): True,
            ("variant_gaps", "variant_sets"): self.logs and not self.twin,
            ("twin_gaps",): self.twin or self.accuracies,
            ("gap_correlations", "published_correlations"): self.loglikelihood,
        }
        return [name for names, made in makes.items() if made for name in names]
