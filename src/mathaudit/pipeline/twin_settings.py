"""The sets of problems under the config's `robustness.twin`."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from mathaudit.pipeline.setting_types import FileReference
from mathaudit.sources.pins import Section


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
