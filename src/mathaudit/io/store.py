"""Parquet files whose bytes depend on the rows alone, and SQL over them."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.io.files import draft_of
from mathaudit.io.scratch import scratch_folder

ROW_GROUP = 20_000
_NOTES_KEY = b"mathaudit"


@dataclass(frozen=True)
class Schema:
    """Columns by Arrow type name. Rationals are text, since no Parquet type holds them exactly."""

    version: int
    columns: Mapping[str, str]

    @property
    def arrow(self) -> pa.Schema:
        return pa.schema([(name, pa.type_for_alias(kind)) for name, kind in self.columns.items()])

    @contextmanager
    def writer(self, path: Path, **notes: object) -> Iterator[Callable[[Sequence[object]], None]]:
        """Yield a function that adds a row. `notes` are kept in the file's footer."""
        footer = json.dumps({"schema_version": self.version, **notes})
        schema = self.arrow.with_metadata({_NOTES_KEY: footer})
        rows: list[Sequence[object]] = []
        with draft_of(path) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as file:

            def flush() -> None:
                file.write_batch(pa.record_batch(list(zip(*rows, strict=True)), schema=schema))
                rows.clear()

            def add(row: Sequence[object]) -> None:
                rows.append(row)
                if len(rows) == ROW_GROUP:
                    flush()

            yield add
            if rows:
                flush()


def footer_of(path: Path) -> dict[str, Any]:
    """A file's row count, schema version and notes."""
    metadata = pq.read_metadata(path)
    return {"rows": metadata.num_rows, **json.loads(metadata.metadata[_NOTES_KEY])}


Views = Mapping[str, Path | Sequence[Path]]

# DuckDB spills to disk past this, so a job stays within the memory that its rule declares.
_MEMORY_LIMIT = "1GB"
# Each thread needs a share of that memory, and DuckDB would start one for every core of a large node.
_THREADS = 2
_BATCH = 5_000


@contextmanager
def connect(views: Views) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database in which each name stands for its files, and nothing else exists."""
    with (
        scratch_folder() as spill,
        duckdb.connect(
            config={"memory_limit": _MEMORY_LIMIT, "threads": _THREADS, "temp_directory": str(spill)}
        ) as database,
    ):
        database.execute("SET enable_progress_bar = false")
        for name, files in views.items():
            paths = [files] if isinstance(files, Path) else files
            database.read_parquet([str(path) for path in paths], hive_partitioning=False).create_view(name)
        yield database


def stream(database: duckdb.DuckDBPyConnection, sql: str, **parameters: object) -> Iterator[tuple[Any, ...]]:
    """The rows of a query, fetched in batches."""
    result = database.execute(sql, parameters)
    while batch := result.fetchmany(_BATCH):
        yield from batch
