"""What the rules that all parts share run. Each loads its own libraries, so that a fetch loads few."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from mathaudit.provenance.layout import RAW
from mathaudit.provenance.receipts import (
    Data,
    Output,
    Outputs,
    Resources,
    Unrecorded,
    artifacts_of,
    rule_graph,
    sources_of,
)


def fetch(pin: Unrecorded[dict[str, Any]], mirrors: Unrecorded[list[str]], raw: Output) -> None:
    """Put a pinned file in place."""
    from mathaudit.io import fetch as fetching
    from mathaudit.io.pins import Pin

    fetching.fetch(Pin.model_validate(pin), raw, list(map(Path, mirrors)))


def render_tables(
    queries: Resources, data: Data, gates: list[Path], tables: Outputs, markdown: Outputs, csv: Outputs
) -> None:
    """Run the tables' `queries`. `gates` show that the data met its expectations."""
    from mathaudit.io.rendering import render_table

    for files in zip(tables, markdown, csv, strict=True):
        render_table(data, *files)


def draw_figures(tables: list[Path], figures: Outputs) -> None:
    """Draw every part's figures in one job, since the renderer is slow to start."""
    from mathaudit.io.rendering import Rendered
    from mathaudit.report.theme import save
    from mathaudit.workflow.parts import PARTS

    rendered = Rendered(tables)
    declared = {figure.name: figure for part in PARTS.values() for figure in part.figures}
    for file in figures:
        figure = declared[file.stem]
        save(resolve_name(f"mathaudit.{figure.function}")(rendered.rows(figure.table)), file)


def report(
    data: Data,
    tables: list[Path],
    csv: list[Path],
    figures: list[Path],
    gates: list[Path],
    receipts: list[Path],
    title: str,
    description: str,
    credits: dict[str, str],
    sources: dict[str, dict[str, Any]],
    report: Output,
    page: Output,
    findings: Output,
) -> None:
    """Write the report as Markdown and as a web page that quotes `data`, and its findings as JSON."""
    from mathaudit.report.document import AuditTables, chapter_of, summary_of, write_findings, write_markdown
    from mathaudit.report.page import write_page
    from mathaudit.workflow.parts import PARTS

    rendered, pins = AuditTables(tables, title, credits), list(sources.values())
    summary = summary_of(PARTS, [gate.stem for gate in gates], rendered)._replace(description=description)
    chapters = [chapter_of(PARTS[gate.stem], gate, rendered) for gate in gates]
    artifacts = {name: facts for receipt in receipts for name, facts in artifacts_of(receipt).items()}
    source_names = {f"{RAW}/{location}": pin["source"] for location, pin in sources.items()}
    origins = {
        table.stem: sorted({source_names[raw] for raw in sources_of(f"tables/{table.name}", artifacts)})
        for table in tables
    }
    write_markdown(report, title, summary, chapters, pins)
    write_page(page, title, summary, chapters, pins, rule_graph(artifacts), origins, csv, figures, data)
    write_findings(findings, summary)


def manifest(
    receipts: list[Path],
    config: Unrecorded[dict[str, Any]],
    sources: Unrecorded[dict[str, dict[str, Any]]],
    invocation: Unrecorded[dict[str, Any]],
    manifest: Output,
) -> None:
    """Gather the receipts into one manifest, keep this version, and record the run."""
    from mathaudit.provenance.history import keep_version, record_run
    from mathaudit.provenance.manifest import write_manifest

    write_manifest(manifest, receipts, config, sources)
    record_run(manifest.parent, keep_version(manifest.parent), invocation)
