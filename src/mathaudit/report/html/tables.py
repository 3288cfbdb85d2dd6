"""A rendered table, cut to what a page can hold."""

from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq

from mathaudit.store.schema import footer_of
from mathaudit.tables.cells import cell_text, is_numeric
from mathaudit.tables.declared import Table, table_named

MAX_ROWS = 2_000
MAX_CELL = 400
MAX_DOWNLOAD = 500_000


class Column(NamedTuple):
    name: str
    numeric: bool


class TableView(NamedTuple):
    table: Table
    version: str
    total: int
    columns: list[Column]
    rows: list[list[str]]
    download: str
    """The CSV file in Base64: all of it if `whole`, or else its first rows."""
    whole: bool


def view_of(parquet: Path, csv_file: Path) -> TableView:
    footer = footer_of(parquet)
    shown = next(pq.ParquetFile(parquet).iter_batches(MAX_ROWS))
    whole = csv_file.stat().st_size <= MAX_DOWNLOAD
    return TableView(
        table_named(parquet.stem),
        footer["version"],
        footer["rows"],
        [Column(field.name, is_numeric(field.type)) for field in shown.schema],
        [[_cut(cell_text(*cell)) for cell in row.items()] for row in shown.to_pylist()],
        b64encode(csv_file.read_bytes() if whole else _first_rows(csv_file)).decode(),
        whole,
    )


def _cut(text: str) -> str:
    return text if len(text) <= MAX_CELL else f"{text[:MAX_CELL]}…"


def _first_rows(csv_file: Path) -> bytes:
    with csv_file.open("rb") as file:
        start = file.read(MAX_DOWNLOAD)
    # A line ends a row unless it ends inside quotes.
    end = position = quotes = 0
    for line in start.split(b"\n")[:-1]:
        position, quotes = position + len(line) + 1, quotes + line.count(b'"')
        end = end if quotes % 2 else position
    return start[:end]
