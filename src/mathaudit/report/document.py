"""The report's summary and chapters, and the report as Markdown."""

import json
import re
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from mathaudit.io.escape import markdown_text
from mathaudit.io.files import write_json, write_text
from mathaudit.io.rendering import Rendered, markdown_of
from mathaudit.io.store import footer_of
from mathaudit.io.tables import table_named
from mathaudit.report.concern import SHIFTS, Concern, Level
from mathaudit.report.part import Answer, Chapter, Part, Summary

MAX_ROWS = 80
_TEMPLATE = Path(__file__).with_name("report.md.jinja")


class AuditTables(Rendered):
    def __init__(
        self, files: Iterable[Path], title: str = "", credits: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(files)
        self._title, self.credits = title, credits or {}

    def naming(self, word: str, benchmark: str) -> str:
        others = {row["benchmark"] for row in self.rows("points", "benchmark")} - {benchmark}
        return f" {word} {benchmark}" if others or benchmark.casefold() not in self._title.casefold() else ""


def summary_of(parts: Mapping[str, Part], built: Container[str], tables: AuditTables) -> Summary:
    answers = [
        Answer(name, part.question, part.meaning, part.finding(tables), part.concern(tables))
        if name in built
        else Answer(name, part.question, part.meaning, "", Concern(Level.NOT_CHECKED, advice=[part.enabling]))
        for name, part in parts.items()
    ]
    return Summary(answers, tables.files[SHIFTS] if tables.count(SHIFTS) else None)


def chapter_of(part: Part, gate: Path, tables: AuditTables) -> Chapter:
    files, filled = tables.files, [name for name in part.tables if tables.count(name)]
    sections = {
        heading: [files[name] for name in names if name in filled] for heading, names in part.sections.items()
    }
    finding, details = part.finding(tables), list(part.details(tables))
    caveats = [caveat for name, caveat in part.caveats.items() if name in filled]
    captions = [f"{table.title} {table.caption}" for table in map(table_named, filled)]
    text = " ".join([finding, *details, *caveats, *captions])
    return Chapter(
        name=gate.stem,
        question=part.question,
        finding=finding,
        details=details,
        terms={term: meaning for term, meaning in part.terms.items() if re.search(rf"(?i)\b{term}", text)},
        caveats=caveats,
        figures=[figure for figure in part.figures if figure.table in filled],
        sections={heading: own for heading, own in sections.items() if own},
        empty=[files[name] for name in part.tables if name in files and name not in filled],
        suites=json.loads(gate.read_bytes())["suites"],
    )


def write_markdown(
    path: Path, title: str, summary: Summary, chapters: list[Chapter], sources: list[dict[str, Any]]
) -> None:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {
        "text": markdown_text,
        "title_of": lambda file: table_named(file.stem).title,
        "version": lambda file: footer_of(file)["version"],
        "body": lambda file: markdown_of(file, MAX_ROWS),
    }
    template = environment.from_string(_TEMPLATE.read_text(encoding="utf-8"))
    write_text(path, template.render(title=title, summary=summary, chapters=chapters, sources=sources))


def write_findings(path: Path, summary: Summary) -> None:
    """`findings` has the questions that the audit asks, and `concerns` all of them."""
    said = [({"part": answer.name, "question": answer.question}, answer) for answer in summary.answers]
    findings = [{**head, "finding": answer.finding} for head, answer in said if answer.finding]
    concerns = [
        {**head, **answer.concern._asdict(), "advice": [each._asdict() for each in answer.concern.advice]}
        for head, answer in said
    ]
    write_json(path, {"format_version": 1, "findings": findings, "concerns": concerns})
