"""What a command says beside its rows: warnings, progress and small aligned tables."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from tqdm import tqdm

from mathaudit.io.escape import terminal_text

T = TypeVar("T")


@cache  # A log may be read twice.
def notify(message: str) -> None:
    print(f"mathaudit: {terminal_text(message)}", file=sys.stderr)


def with_progress(items: Iterable[T], unit: str) -> Iterable[T]:
    return tqdm(items, unit=f" {unit}", unit_scale=True, leave=False, delay=1, disable=None)


def grid(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], formats: Mapping[str, str] = {}) -> str:
    """Floats get two decimals, unless `formats` has a format for their column."""
    padded = []
    for column in columns:
        cells = [column.replace("_", " "), *(_cell(column, row[column], formats) for row in rows)]
        pad = str.rjust if any(type(row[column]) in (int, float) for row in rows) else str.ljust
        width = max(map(len, cells))
        padded.append([pad(cell, width) for cell in cells])
    return "\n".join(f"  {'  '.join(line)}".rstrip() for line in zip(*padded, strict=True))


def _cell(column: str, value: object, formats: Mapping[str, str]) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case float():
            return format(value, formats.get(column, ".2f"))
        case int() if column != "item":
            return f"{value:,}"
    return terminal_text(value)
