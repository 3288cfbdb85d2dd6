"""A part of an audit answers one question, with its own tables, figures and finding."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from mathaudit.provenance.layout import FIGURES


class Figure(NamedTuple):
    name: str
    title: str
    alt: str
    """What it shows, for a reader who cannot see it."""
    table: str
    """It stands above this table, and is left out of an audit that lacks it."""
    function: str
    """As `module:name` within `mathaudit.plots`, since naming it must not load Altair."""

    @property
    def file(self) -> str:
        return f"{FIGURES}/{self.name}.svg"


class Tables(Protocol):
    """The rendered tables. One that the audit lacks has no rows."""

    def rows(self, name: str, *columns: str) -> list[dict[str, Any]]: ...

    def count(self, name: str) -> int: ...


@dataclass(frozen=True)
class Part:
    question: str
    sections: Mapping[str, Sequence[str]]
    """The names of its tables, by heading, in the report's order."""
    finding: Callable[[Tables], str]
    """The answer to the question, in one computed sentence."""
    details: Callable[[Tables], Iterator[str]]
    """Computed paragraphs that follow it."""
    caveats: Sequence[str]
    """What it cannot claim."""
    figures: Sequence[Figure] = ()

    @property
    def tables(self) -> list[str]:
        return [name for names in self.sections.values() for name in names]
