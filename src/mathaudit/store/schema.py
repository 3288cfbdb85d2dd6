"""Declared schemas, and a Parquet writer whose bytes depend on the rows alone."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.atomic import draft_of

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
