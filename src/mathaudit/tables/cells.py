"""A table's cells as a reader sees them."""

import pyarrow as pa

from mathaudit.rows.escape import plain_text


def is_numeric(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


def cell_text(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and not column.endswith(("item", "doc")):
        return f"{value:,}"
    return plain_text(value)
