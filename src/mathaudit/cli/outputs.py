"""What the statistical commands write: rows, and sentences on them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import fill

import click

_WIDTH = 110


def write_findings(
    rows: Sequence[Mapping[str, object]],
    columns: Sequence[str],
    summary: Sequence[str],
    sentences: Sequence[str],
    row_format: str,
    output: Path | None,
) -> None:
    """A table has the `summary` columns, rounded. Sentences follow it, but keep out of a file or of data."""
    from mathaudit.rows.escape import terminal_text
    from mathaudit.rows.write import write_rows

    is_table = row_format == "table"
    if is_table:
        rows = [{column: _rounded(row[column]) for column in summary} for row in rows]
    write_rows(rows, summary if is_table else columns, row_format, output)
    text = "\n".join(fill(terminal_text(sentence), _WIDTH, break_on_hyphens=False) for sentence in sentences)
    click.echo(f"\n{text}", err=not is_table or output is not None)


def _rounded(value: object) -> object:
    if not isinstance(value, float):
        return value
    return f"{value:.3g}" if abs(value) < 100 or abs(value) > 1e12 else f"{value:.1f}".removesuffix(".0")
