"""Stage: the Markdown report."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from mathaudit.atomic import write_json, write_text
from mathaudit.report.contents import PARTS
from mathaudit.report.markdown_table import markdown_of
from mathaudit.report.rendered import Rendered
from mathaudit.report.table import table_named
from mathaudit.rows.escape import markdown_text

MAX_ROWS = 80
_TEMPLATE = Path(__file__).with_name("report.md.jinja")


def write_report(
    tables: list[Path],
    gates: list[Path],
    report: Path,
    findings: Path,
    title: str,
    sources: list[dict[str, Any]],
) -> None:
    rendered = Rendered(tables)
    parts = [_told(gate, rendered) for gate in gates]
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters["text"] = markdown_text
    template = environment.from_string(_TEMPLATE.read_text(encoding="utf-8"))
    write_text(report, template.render(title=title, parts=parts, sources=sources))
    said = [
        {"part": part["name"], "question": part["question"], "finding": part["finding"]} for part in parts
    ]
    write_json(findings, {"format_version": 1, "findings": said})


def _told(gate: Path, rendered: Rendered) -> dict[str, Any]:
    part, files = PARTS[gate.stem], rendered.files
    return {
        "name": gate.stem,
        "question": part.question,
        "finding": part.finding(rendered),
        "details": list(part.details(rendered)),
        "caveats": part.caveats,
        "sections": {
            heading: [
                (table_named(name), markdown_of(files[name], MAX_ROWS)) for name in names if name in files
            ]
            for heading, names in part.sections.items()
        },
        "figures": [figure for figure in part.figures if rendered.count(figure.table)],
        "suites": json.loads(gate.read_bytes())["suites"],
    }
