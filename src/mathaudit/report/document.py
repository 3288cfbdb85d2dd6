"""Stage: the Markdown report."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from mathaudit.atomic import write_text
from mathaudit.report.headlines import headlines
from mathaudit.report.markdown_table import markdown_of
from mathaudit.report.sections import SECTIONS
from mathaudit.report.table import table_named
from mathaudit.rows.escape import markdown_text

MAX_ROWS = 80
_TEMPLATE = Path(__file__).with_name("report.md.jinja")


def write_report(
    tables: list[Path], gate: Path, report: Path, title: str, sources: list[dict[str, Any]]
) -> None:
    rendered = {table.stem: table for table in tables}
    sections = {
        heading: [
            (table_named(name), markdown_of(rendered[name], MAX_ROWS)) for name in names if name in rendered
        ]
        for heading, names in SECTIONS.items()
    }
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters["text"] = markdown_text
    text = environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        title=title,
        headlines=headlines(rendered),
        sections=sections,
        sources=sources,
        suites=json.loads(gate.read_bytes())["suites"],
    )
    write_text(report, text)
