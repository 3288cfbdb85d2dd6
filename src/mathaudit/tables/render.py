"""Stage: run each table's query, and write it as CSV, Parquet and Markdown."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from mathaudit.atomic import draft_of, write_text
from mathaudit.rows.escape import csv_cell
from mathaudit.sources.digest import sha256_of
from mathaudit.store.query import connect, stream
from mathaudit.store.schema import Schema
from mathaudit.tables.declared import Table, table_named
from mathaudit.tables.markdown import markdown_of

MAX_MARKDOWN_ROWS = 2_000


def render_tables(
    tables: list[Path], markdown: list[Path], csv: list[Path], gates: list[Path], **data: list[Path]
) -> None:
    """`gates` are only waited for: they exist once the data has met its expectations."""
    for parquet, markdown_file, csv_file in zip(tables, markdown, csv, strict=True):
        table = table_named(parquet.stem)
        _render(table, parquet, csv_file, data)
        write_text(markdown_file, f"# {table.title}\n\n{markdown_of(parquet, MAX_MARKDOWN_ROWS)}")


def _render(table: Table, parquet: Path, csv_file: Path, data: dict[str, list[Path]]) -> None:
    with connect({name: data[name] for name in table.reads}) as database:
        database.execute(f"CREATE TABLE rendered AS {table.query}")
        fields = database.table("rendered").limit(0).to_arrow_table().schema
        schema = Schema(table.schema_version, {field.name: str(field.type) for field in fields})
        _write_csv(csv_file, fields.names, stream(database, "FROM rendered"))
        with schema.writer(parquet, version=sha256_of(csv_file)[:12], reads=table.reads) as add:
            for row in stream(database, "FROM rendered"):
                add(row)


def _write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with draft_of(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(csv_cell, columns))
        writer.writerows(map(csv_cell, row) for row in rows)
