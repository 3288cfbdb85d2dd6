"""A rendered table as Markdown."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.rows.escape import markdown_text
from mathaudit.store.schema import footer_of
from mathaudit.tables.cells import cell_text, is_numeric
from mathaudit.tables.declared import table_named


def markdown_of(parquet: Path, max_rows: int) -> str:
    """The caption, the first `max_rows` rows and the version."""
    table, footer = table_named(parquet.stem), footer_of(parquet)
    shown = next(pq.ParquetFile(parquet).iter_batches(table.shown_rows or max_rows), None)
    note = f"`{table.name}`, version `{footer['version']}`, schema {table.schema_version}."
    if shown and len(shown) < footer["rows"]:
        note += f" The first {len(shown):,} of {footer['rows']:,} rows; `{table.name}.csv` has them all."
    return f"{table.caption}\n\n{_grid(shown) if shown else 'No rows.'}\n\n{note}\n"


def _grid(batch: pa.RecordBatch) -> str:
    lines = [
        _line(markdown_text(name.replace("_", " ")) for name in batch.schema.names),
        _line("---:" if is_numeric(kind) else "---" for kind in batch.schema.types),
        *(_line(markdown_text(cell_text(*cell)) for cell in row.items()) for row in batch.to_pylist()),
    ]
    return "\n".join(lines)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
