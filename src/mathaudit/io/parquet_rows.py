"""Parquet, a batch at a time and only the columns that are wanted."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.io.columns import (
    MAX_ROW_CHARACTERS,
    TOO_LARGE,
    FileFault,
    Record,
    match,
    no_such_column,
    splits,
)

BATCH_ROWS = 512


def parquet_records(path: Path, required: Sequence[Sequence[str]], names: Sequence[str]) -> Iterator[Record]:
    try:
        with path.open("rb") as file, pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20) as table:
            present = tuple(table.schema_arrow.names)
            for group in required:
                if not _holding(present, group):
                    raise no_such_column(str(path), group, present)
            columns = _holding(present, names) or list(present)
            number = 0
            for batch in table.iter_batches(BATCH_ROWS, columns=columns):
                large = batch.nbytes > MAX_ROW_CHARACTERS
                for cells in zip(*(_cells(batch[column]) for column in columns), strict=True):
                    number += 1
                    if large and sum(len(str(cell)) for cell in cells) > MAX_ROW_CHARACTERS:
                        yield "row", number, TOO_LARGE
                    else:
                        yield "row", number, dict(zip(columns, cells, strict=True))
    except pa.ArrowException as error:
        raise FileFault(f"is not a whole Parquet file ({str(error).splitlines()[0]})") from None


def _holding(present: tuple[str, ...], names: Sequence[str]) -> list[str]:
    """The top-level columns in which these plain or dotted names could lie."""
    heads = [head for name in names for head in (name, *(head for head, _ in splits(name)))]
    return list(dict.fromkeys(column for head in heads if (column := match(present, head)) is not None))


def _cells(column: Any) -> list[Any]:
    if pa.types.is_floating(column.type):
        # Arrow prints the shortest text for the column's own width: a 32-bit 0.1 stays 0.1.
        texts = column.cast(pa.string()).to_pylist()
        return [None if text in (None, "nan") else Decimal(text) for text in texts]
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        column = column.cast(pa.large_string())
    return list(column.to_pylist(maps_as_pydicts="lossy"))
