"""The report's chapters, and the report as Markdown."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from mathaudit.io.escape import markdown_text
from mathaudit.io.files import write_text
from mathaudit.io.rendering import Rendered, markdown_of
from mathaudit.io.store import footer_of
from mathaudit.io.tables import table_named
from mathaudit.report.part import Chapter, Part

MAX_ROWS = 80
_TEMPLATE = Path(__file__).with_name("report.md.jinja")


def chapter_of(part: Part, gate: Path, rendered: Rendered) -> Chapter:
    files = rendered.files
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


def write_markdown(path: Path, title: str, chapters: list[Chapter], sources: list[dict[str, Any]]) -> None:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {
        "text": markdown_text,
        "title_of": lambda file: table_named(file.stem).title,
        "version": lambda file: footer_of(file)["version"],
        "body": lambda file: markdown_of(file, MAX_ROWS),
    }
    template = environment.from_string(_TEMPLATE.read_text(encoding="utf-8"))
    write_text(path, template.render(title=title, chapters=chapters, sources=sources))
