"""The config's `robustness` section. Each of its keys is optional."""

from abc import abstractmethod
from collections.abc import Iterator
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt, model_validator

from mathaudit.config.types import Droppable, FileReference, Joined, LabelColumns, Name, Rule
from mathaudit.grading.rules import OURS
from mathaudit.io.pins import Section
from mathaudit.robustness.results import VARIANT_TABLES, Side

DEFAULT_SHOTS = 5
OWN_COMPARISON = "models"
"""The name, among the gaps, of those of the models that the audit ran."""

# YAML reads 2023-09-01 as a date, and 2023 as a number.
DateText = Annotated[
    str, BeforeValidator(lambda value: str(value) if isinstance(value, date | int) else value)
]


class ScoreColumns(Section):
    model: str | None = None
    task: str | None = None
    score: str | None = None
    date: str | None = None
    cutoff: str | None = None
    baseline: str | None = None
    verbatim: str | None = None
    group: str | None = None


class ScoreTable(Section):
    file: FileReference
    columns: ScoreColumns = ScoreColumns()
    cutoff: DateText | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    verbatim: FileReference | None = None

    def files(self) -> Iterator[str]:
        yield from filter(None, [self.file, self.verbatim])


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
    all_variants: bool = False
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
            ("model_gaps", "family_gaps", "gap_warnings", "gap_origins"): True,
            VARIANT_TABLES: self.logs and not self.twin,
            ("twin_gaps",): self.twin or self.accuracies,
            ("gap_correlations", "published_correlations"): self.loglikelihood,
        }
        return [name for names, made in makes.items() if made for name in names]


class Problems(Section):
    file: FileReference
    question: Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)] = Field(
        default_factory=list
    )
    """Joined, they make the question. If none is named, the usual ones are read."""
    answer: str | None = None


class TwinSet(Problems):
    draw: Annotated[int, Field(ge=5)] | None = None
    """Take the file as candidates, and compare this many that match."""


class Analysis(Section):
    """A key of the section."""

    @abstractmethod
    def files(self) -> Iterator[str]:
        """The references to files that it reads."""


class Gap(Analysis):
    comparisons: Annotated[dict[Name, GapComparison], Droppable] = Field(min_length=1)

    def files(self) -> Iterator[str]:
        for comparison in self.comparisons.values():
            yield from comparison.files()

    def data(self) -> list[str]:
        """The names of the data that the comparisons make."""
        return list(dict.fromkeys(name for each in self.comparisons.values() for name in each.data()))


class Twin(Analysis):
    original: Problems
    sets: Annotated[dict[Name, TwinSet], Droppable] = Field(min_length=1)
    margin: Annotated[float, Field(gt=0, le=0.5)] = 0.1
    seed: NonNegativeInt = 0

    def files(self) -> Iterator[str]:
        yield from (problems.file for problems in (self.original, *self.sets.values()))


class Cutoff(Analysis):
    scores: Annotated[dict[Name, ScoreTable], Droppable] = Field(min_length=1)
    seed: NonNegativeInt = 0

    def files(self) -> Iterator[str]:
        for table in self.scores.values():
            yield from table.files()


class VariedColumns(Section):
    question: Joined | None = None
    answer: str = "answer"


class VariedLabels(Section):
    file: FileReference
    columns: LabelColumns = LabelColumns()


class Variants(Analysis):
    """The variants to make, and the tasks to make of them. `Settings` fills in a missing `file`."""

    file: FileReference | None = None
    train: FileReference | None = None
    columns: VariedColumns = VariedColumns()
    labels: VariedLabels | None = None
    kinds: Annotated[
        list[Literal["names", "numbers", "both", "noop", "longer"]],
        BeforeValidator(lambda v: [v] if isinstance(v, str) else v),
        AfterValidator(lambda kinds: sorted(set(kinds))),
    ] = Field(default=["both"], min_length=1)
    count: Annotated[int, Field(ge=1, le=10_000)] = 5
    seed: NonNegativeInt = 0
    limit: PositiveInt | None = None
    shots: NonNegativeInt | None = None
    max_tokens: PositiveInt = 512

    @model_validator(mode="after")
    def _shots_have_a_source(self) -> Self:
        if self.file and self.shots and not self.train:
            raise ValueError("`shots` needs `train`, the file to draw them from")
        return self

    def files(self) -> Iterator[str]:
        yield from filter(None, [self.file, self.train, self.labels and self.labels.file])

    def for_vary(self) -> dict[str, Any]:
        return self.model_dump(include={"file", "columns", "labels", "count", "seed", "limit"})

    def for_export(self) -> dict[str, Any]:
        usual = DEFAULT_SHOTS if self.train else 0
        settings = self.model_dump(include={"file", "train", "columns", "seed", "limit", "max_tokens"})
        return {**settings, "shots": usual if self.shots is None else self.shots}


class Robustness(Section):
    models: FileReference | None = None
    """A table of facts on the models, shown beside their scores."""
    variants: Variants | None = None
    gap: Gap | None = None
    twin: Twin | None = None
    cutoff: Cutoff | None = None

    def _analyses(self) -> list[Analysis]:
        return [value for _, value in self if isinstance(value, Analysis)]

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if not self._analyses():
            keys = ", ".join(key for key in type(self).model_fields if key != "models")
            raise ValueError(f"needs at least one of {keys}")
        return self

    def files(self) -> Iterator[str]:
        yield from [self.models] if self.models else []
        for analysis in self._analyses():
            yield from analysis.files()
