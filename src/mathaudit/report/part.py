"""A part of an audit answers one question, with its own tables, figures and finding."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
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
    """As `package.plots:name`, since naming it must not load Altair."""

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


class Chapter(NamedTuple):
    """What one part says of one audit, whatever the form of the report."""

    name: str
    question: str
    finding: str
    details: list[str]
    caveats: list[str]
    figures: list[Figure]
    sections: dict[str, list[Path]]
    """The tables that have rows, by heading."""
    empty: list[Path]
    suites: list[dict[str, Any]]
