"""Stage: the report as Markdown and as a web page, and its findings as JSON."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from mathaudit.io.escape import markdown_text
from mathaudit.io.files import write_json, write_text
from mathaudit.io.rendering import Rendered, markdown_of
from mathaudit.io.store import footer_of
from mathaudit.io.tables import table_named
from mathaudit.report.chapter import Chapter, chapter_of
from mathaudit.report.page import page_of

MAX_ROWS = 80
_TEMPLATE = Path(__file__).with_name("report.md.jinja")


def write_report(
    tables: list[Path],
    csv: list[Path],
    figures: list[Path],
    gates: list[Path],
    report: Path,
    page: Path,
    findings: Path,
    title: str,
    sources: list[dict[str, Any]],
    graph: dict[str, list[str]],
    origins: dict[str, list[str]],
    **data: list[Path],
) -> None:
    """`graph` and `origins` are the plan's outline, and `data` is what the page quotes."""
    rendered = Rendered(tables)
    chapters = [chapter_of(gate, rendered) for gate in gates]
    write_text(report, _markdown(title, chapters, sources))
    write_text(page, page_of(title, chapters, sources, graph, origins, csv, figures, data))
    said = [{"part": c.name, "question": c.question, "finding": c.finding} for c in chapters]
    write_json(findings, {"format_version": 1, "findings": said})


def _markdown(title: str, chapters: list[Chapter], sources: list[dict[str, Any]]) -> str:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {
        "text": markdown_text,
        "title_of": lambda file: table_named(file.stem).title,
        "version": lambda file: footer_of(file)["version"],
        "body": lambda file: markdown_of(file, MAX_ROWS),
    }
    template = environment.from_string(_TEMPLATE.read_text(encoding="utf-8"))
    return template.render(title=title, chapters=chapters, sources=sources)
