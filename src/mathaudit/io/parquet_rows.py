"""Read and copy Parquet in batches of bounded size, and only the columns that are wanted."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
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

BATCH_BYTES = 8_000_000
BATCH_ROWS = 512
# Few, since the file gives only a mean size of its rows, and counts a repeated text once.
LONG_BATCH_ROWS = 8
GROUP_BYTES = 32_000_000
GROUP_BATCHES = 8_192


def parquet_records(
    path: Path, names: Sequence[str], required: Sequence[Sequence[str]], errors: str, *, long_rows: bool
) -> Iterator[Record]:
    """Binary columns are read as UTF-8 text, with `errors` as in `bytes.decode`."""
    with _opened(path) as table:
        present = tuple(table.schema_arrow.names)
        for group in required:
            if not _holding(present, group):
                raise no_such_column(str(path), group, present)
        batches = _batches(
            table, _holding(present, names) or None, LONG_BATCH_ROWS if long_rows else BATCH_ROWS
        )
        for number, row in enumerate((row for batch in batches for row in _limited_rows(batch, errors)), 1):
            yield "row", number, row


def copy_parquet(source: Path, target: Path, dropped: Container[int]) -> None:
    """Copy a file with its schema and codec, but without the `dropped` rows, counted from 1."""
    with _opened(source) as table:
        codec = table.metadata.row_group(0).column(0).compression.replace("UNCOMPRESSED", "NONE")
        with pq.ParquetWriter(target, table.schema_arrow, compression=codec) as writer:
            group, size, first = [], 0, 1
            for batch in _batches(table, None, LONG_BATCH_ROWS):
                group.append(batch.filter([at not in dropped for at in range(first, first + len(batch))]))
                first, size = first + len(batch), size + batch.nbytes
                if size >= GROUP_BYTES or len(group) == GROUP_BATCHES or first > table.metadata.num_rows:
                    writer.write_table(pa.Table.from_batches(group).combine_chunks())
                    group, size = [], 0


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with (
            path.open("rb") as file,
            pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20) as table,
        ):
            yield table
    except pa.ArrowException as error:
        raise FileFault(f"is not a whole Parquet file ({str(error).splitlines()[0]})") from None


def _holding(present: tuple[str, ...], names: Sequence[str]) -> list[str]:
    """The top-level columns in which these plain or dotted names could lie."""
    heads = [head for name in names for head in (name, *(head for head, _ in splits(name)))]
    return list(dict.fromkeys(column for head in heads if (column := match(present, head)) is not None))


def _batches(table: pq.ParquetFile, columns: list[str] | None, max_rows: int) -> Iterator[pa.RecordBatch]:
    for at in range(table.num_row_groups):
        group = table.metadata.row_group(at)
        rows = min(max_rows, 1 + BATCH_BYTES * group.num_rows // (1 + group.total_byte_size))
        yield from table.iter_batches(rows, [at], columns, use_threads=False)


def _limited_rows(batch: pa.RecordBatch, errors: str) -> Iterator[dict[str, Any] | str]:
    """A large batch goes row by row, since Python's text may take four times the memory of Arrow's."""
    if batch.get_total_buffer_size() <= BATCH_BYTES:
        yield from _rows(batch, errors)
        return
    for at in range(len(batch)):
        one = batch.slice(at, 1)
        # A character takes at most four bytes. The size of a dictionary's slice is that of all its values.
        if (
            sum(cell.nbytes for cell in one.columns if not pa.types.is_dictionary(cell.type))
            > 4 * MAX_ROW_CHARACTERS
        ):
            yield TOO_LARGE
        else:
            (row,) = _rows(one, errors)
            yield TOO_LARGE if sum(len(str(cell)) for cell in row.values()) > MAX_ROW_CHARACTERS else row


def _rows(batch: pa.RecordBatch, errors: str) -> list[dict[str, Any]]:
    names, columns = batch.schema.names, (_cells(column, errors) for column in batch.columns)
    return [dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True)]


def _cells(column: Any, errors: str) -> list[Any]:
    if pa.types.is_floating(column.type):
        # Arrow prints the shortest text for the column's own width: a 32-bit 0.1 stays 0.1.
        texts = column.cast(pa.string()).to_pylist()
        return [None if text in (None, "nan") else Decimal(text) for text in texts]
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        return [None if cell is None else cell.decode(errors=errors) for cell in column.to_pylist()]
    return list(column.to_pylist(maps_as_pydicts="lossy"))
