"""The config's `robustness` section. Each of its keys is optional."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, model_validator

from mathaudit.pipeline.cutoff_settings import ScoreTable
from mathaudit.pipeline.gap_settings import GapComparison
from mathaudit.pipeline.setting_types import Droppable, FileReference, Name
from mathaudit.pipeline.twin_settings import Problems, TwinSet
from mathaudit.sources.pins import Section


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


class Robustness(Section):
    models: FileReference | None = None
    """A table of facts on the models, shown beside their scores."""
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
