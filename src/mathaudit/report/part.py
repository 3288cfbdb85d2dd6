"""A part of an audit answers one question, with its own tables, figures and finding."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from mathaudit.provenance.layout import FIGURES
from mathaudit.report.concern import RULE, Advice, Concern

LABELS = "(labels)"
"""Their key among the credits, which no comparison can have for a name."""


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

    credits: Mapping[str, str]
    """Whose work the labels are, and the scores of each comparison that others measured."""

    def naming(self, word: str, benchmark: str) -> str:
        """As ` on NAME`, or nothing if it is the audit's one benchmark and the title says so."""

    def rows(self, name: str, *columns: str) -> list[dict[str, Any]]: ...

    def count(self, name: str) -> int: ...


@dataclass(frozen=True)
class Part:
    question: str
    meaning: str
    """Explains the words of the question, and those that the summary uses."""
    enabling: Advice
    """How to have it checked, in an audit that leaves it out."""
    sections: Mapping[str, Sequence[str]]
    """The names of its tables, by heading, in the report's order."""
    finding: Callable[[Tables], str]
    """The answer to the question, in a few computed sentences."""
    concern: Callable[[Tables], Concern]
    details: Callable[[Tables], Iterator[str]]
    """Computed paragraphs that follow it."""
    terms: Mapping[str, str]
    """The meaning of each word that its details and tables add. The report explains those that it uses."""
    caveats: Mapping[str, str]
    """What it cannot claim, each under the table whose rows call for it."""
    figures: Sequence[Figure] = ()

    @property
    def tables(self) -> list[str]:
        return [name for names in self.sections.values() for name in names]


class Answer(NamedTuple):
    """What the summary says of one question, whether or not the audit has its chapter."""

    name: str
    question: str
    meaning: str
    finding: str
    concern: Concern


class Summary(NamedTuple):
    answers: list[Answer]
    shifts: Path | None
    """The table of what each change does to each score."""
    description: str = ""
    """What was audited, in the config's words."""
    rule: str = RULE


class Chapter(NamedTuple):
    """What one part says of one audit, whatever the form of the report."""

    name: str
    question: str
    finding: str
    details: list[str]
    terms: dict[str, str]
    caveats: list[str]
    figures: list[Figure]
    sections: dict[str, list[Path]]
    """The tables that have rows, by heading."""
    empty: list[Path]
    suites: list[dict[str, Any]]
