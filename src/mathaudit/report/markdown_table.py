"""A rendered table as Markdown."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.report.table import table_named
from mathaudit.rows.escape import markdown_text
from mathaudit.store.schema import footer_of


def markdown_of(parquet: Path, max_rows: int) -> str:
    """The caption, the first `max_rows` rows and the version."""
    table, footer = table_named(parquet.stem), footer_of(parquet)
    shown = next(pq.ParquetFile(parquet).iter_batches(table.shown_rows or max_rows), None)
    note = f"`{table.name}`, version `{footer['version']}`, schema {table.schema_version}."
    if shown and len(shown) < footer["rows"]:
        note += f" The first {len(shown):,} of {footer['rows']:,} rows; `{table.name}.csv` has them all."
    return f"{table.caption}\n\n{_grid(shown) if shown else 'No rows.'}\n\n{note}\n"


def _grid(batch: pa.RecordBatch) -> str:
    numeric = [pa.types.is_integer(kind) or pa.types.is_floating(kind) for kind in batch.schema.types]
    lines = [
        _line(markdown_text(name.replace("_", " ")) for name in batch.schema.names),
        _line("---:" if is_number else "---" for is_number in numeric),
        *(_line(_cell(column, value) for column, value in row.items()) for row in batch.to_pylist()),
    ]
    return "\n".join(lines)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cell(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and not column.endswith(("item", "doc")):
        return f"{value:,}"
    return markdown_text(value)
