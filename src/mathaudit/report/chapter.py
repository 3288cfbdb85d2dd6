"""What one part says of one audit, whatever the form of the report."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.io.rendering import Rendered
from mathaudit.report.contents import PARTS
from mathaudit.report.part import Figure


class Chapter(NamedTuple):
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


def chapter_of(gate: Path, rendered: Rendered) -> Chapter:
    part, files = PARTS[gate.stem], rendered.files
    sections = {
        heading: [files[name] for name in names if rendered.count(name)]
        for heading, names in part.sections.items()
    }
    return Chapter(
        name=gate.stem,
        question=part.question,
        finding=part.finding(rendered),
        details=list(part.details(rendered)),
        caveats=list(part.caveats),
        figures=[figure for figure in part.figures if rendered.count(figure.table)],
        sections={heading: tables for heading, tables in sections.items() if tables},
        empty=[files[name] for name in part.tables if name in files and not rendered.count(name)],
        suites=json.loads(gate.read_bytes())["suites"],
    )
