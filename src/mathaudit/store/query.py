"""SQL over Parquet files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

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
        TemporaryDirectory() as spill,
        duckdb.connect(
            config={"memory_limit": _MEMORY_LIMIT, "threads": _THREADS, "temp_directory": spill}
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
