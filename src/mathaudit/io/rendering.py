"""Run a table's query, write it as CSV, Parquet and Markdown, and read it back."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.io.escape import csv_cell, markdown_text, plain_text
from mathaudit.io.files import draft_of, sha256_of, write_text
from mathaudit.io.store import Schema, connect, footer_of, stream
from mathaudit.io.tables import table_named

MAX_MARKDOWN_ROWS = 2_000


def is_numeric(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


def cell_text(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and not column.endswith(("item", "doc")):
        return f"{value:,}"
    return plain_text(value)


def shown_rows(parquet: Path, most: int) -> pa.RecordBatch:
    """The first rows, in the columns that a report shows."""
    file = pq.ParquetFile(parquet)
    first = next(file.iter_batches(most), pa.RecordBatch.from_pylist([], file.schema_arrow))
    return first.drop_columns(list(table_named(parquet.stem).unshown))


def markdown_of(parquet: Path, max_rows: int) -> str:
    """The caption, the first `max_rows` rows and the version."""
    table, footer = table_named(parquet.stem), footer_of(parquet)
    shown = shown_rows(parquet, table.shown_rows or max_rows)
    note = f"`{table.name}`, version `{footer['version']}`, schema {table.schema_version}."
    if shown and len(shown) < footer["rows"]:
        note += f" The first {len(shown):,} of {footer['rows']:,} rows; `{table.name}.csv` has them all."
    return f"{table.caption}\n\n{markdown_grid(shown) if shown else 'No rows.'}\n\n{note}\n"


def markdown_grid(batch: pa.RecordBatch) -> str:
    lines = [
        _line(markdown_text(name.replace("_", " ")) for name in batch.schema.names),
        _line("---:" if is_numeric(kind) else "---" for kind in batch.schema.types),
        *(_line(markdown_text(cell_text(*cell)) for cell in row.items()) for row in batch.to_pylist()),
    ]
    return "\n".join(lines)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def render_table(data: Mapping[str, list[Path]], parquet: Path, markdown: Path, csv_file: Path) -> None:
    """Write the table that `parquet` is named after, in its three forms."""
    table = table_named(parquet.stem).given(data)
    with connect({name: data[name] for name in table.reads}) as database:
        database.execute(f"CREATE TABLE rendered AS {table.query}")
        fields = database.table("rendered").limit(0).to_arrow_table().schema
        schema = Schema(table.schema_version, {field.name: str(field.type) for field in fields})
        _write_csv(csv_file, fields.names, stream(database, "FROM rendered"))
        with schema.writer(parquet, version=sha256_of(csv_file)[:12], reads=table.reads) as add:
            for row in stream(database, "FROM rendered"):
                add(row)
    write_text(markdown, f"# {table.title}\n\n{markdown_of(parquet, MAX_MARKDOWN_ROWS)}")


def _write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with draft_of(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(csv_cell, columns))
        writer.writerows(map(csv_cell, row) for row in rows)


class Rendered:
    def __init__(self, files: Iterable[Path]) -> None:
        self.files = {file.stem: file for file in files}

    def rows(self, name: str, *columns: str) -> list[dict[str, Any]]:
        if name not in self.files:
            return []
        return list(pq.ParquetFile(self.files[name]).read(list(columns) or None).to_pylist())

    def count(self, name: str) -> int:
        return int(footer_of(self.files[name])["rows"]) if name in self.files else 0
