"""Parquet in batches of bounded size, since a corpus's rows may be whole books."""

from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.io.columns import FileFault, Record, folded
from mathaudit.leakage.formats import MAX_ROW_BYTES, TOO_MANY_BYTES

BATCH_BYTES = 8_000_000
# Few, since the file gives only a mean size of its rows, and counts a repeated text once.
MAX_BATCH_ROWS = 8
GROUP_BYTES = 32_000_000
GROUP_BATCHES = 8_192


def parquet_records(path: Path, names: Sequence[str]) -> Iterator[Record]:
    wanted = {folded(head) for name in names for head in (name, name.partition(".")[0])}
    try:
        with _opened(path) as table:
            columns = [column for column in table.schema_arrow.names if folded(column) in wanted]
            rows = (row for batch in _batches(table, columns or None) for row in _rows(batch))
            for number, row in enumerate(rows, 1):
                yield "row", number, row
    except pa.ArrowException as error:
        raise FileFault(f"is not a whole Parquet file ({str(error).splitlines()[0]})") from None


def copy_parquet(source: Path, target: Path, dropped: Container[int]) -> None:
    """With the same schema and codec, but without the rows that have these numbers, counted from 1."""
    with _opened(source) as table:
        codec = table.metadata.row_group(0).column(0).compression.replace("UNCOMPRESSED", "NONE")
        with pq.ParquetWriter(target, table.schema_arrow, compression=codec) as writer:
            group, size, first = [], 0, 1
            for batch in _batches(table, None):
                group.append(batch.filter([at not in dropped for at in range(first, first + len(batch))]))
                first, size = first + len(batch), size + batch.nbytes
                if size >= GROUP_BYTES or len(group) == GROUP_BATCHES or first > table.metadata.num_rows:
                    writer.write_table(pa.Table.from_batches(group).combine_chunks())
                    group, size = [], 0


def _rows(batch: pa.RecordBatch) -> Iterator[dict[str, Any] | str]:
    """A large batch goes row by row, since Python's text may take four times the memory of Arrow's."""
    if batch.get_total_buffer_size() <= BATCH_BYTES:
        yield from batch.to_pylist(maps_as_pydicts="lossy")
        return
    for row in (batch.slice(at, 1) for at in range(len(batch))):
        yield TOO_MANY_BYTES if row.nbytes > MAX_ROW_BYTES else row.to_pylist(maps_as_pydicts="lossy")[0]


def _opened(path: Path) -> pq.ParquetFile:
    return pq.ParquetFile(pa.OSFile(str(path)), pre_buffer=False, buffer_size=1 << 20)


def _batches(table: pq.ParquetFile, columns: list[str] | None) -> Iterator[pa.RecordBatch]:
    for at in range(table.num_row_groups):
        group = table.metadata.row_group(at)
        rows = min(MAX_BATCH_ROWS, 1 + BATCH_BYTES * group.num_rows // (1 + group.total_byte_size))
        yield from table.iter_batches(rows, [at], columns, use_threads=False)
