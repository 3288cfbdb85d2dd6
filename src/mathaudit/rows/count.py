"""How many rows a table has, as a build counts them."""

from collections.abc import Sequence
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.rows.read import read_rows
from mathaudit.rows.source import COMPRESSIONS, ENDINGS


def is_table(path: Path) -> bool:
    return (Path(path.stem) if path.suffix.lower() in COMPRESSIONS else path).suffix.lower() in ENDINGS


def count_rows(path: Path, required: Sequence[str] = (), optional: Sequence[str] = ()) -> int:
    """Raises BadInput at a row that would stop a build. The columns also tell a CSV header from a title."""
    count = 0
    for row in read_rows(path, required, optional):
        if row.problem and not row.over_limit:
            raise BadInput(f"{row.place}: {row.problem}")
        count += 1
    return count
