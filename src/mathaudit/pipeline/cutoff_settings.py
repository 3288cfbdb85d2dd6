"""A table of scores under the config's `robustness.cutoff`."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Literal

from pydantic import BeforeValidator

from mathaudit.pipeline.setting_types import FileReference
from mathaudit.sources.pins import Section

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
