"""Tables of item numbers, as `mathaudit scan` writes them: one table may list several benchmarks."""

import re
from collections.abc import Sequence
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.io.rows import Row, read_rows
from mathaudit.io.terminal import notify


class ListedItems:
    """The numbers in a table's `item` column."""

    def __init__(self, file: Path) -> None:
        self._file, self._rows = file, list(read_rows(file, ["item"], ["benchmark"]))
        self._items: dict[str, set[int]] = {}

    def of(self, benchmark: str) -> set[int]:
        if benchmark not in self._items:
            self._items[benchmark] = set(map(_number, rows_about(benchmark, self._rows, self._file)))
        return self._items[benchmark]


def rows_about(benchmark: str, rows: Sequence[Row], file: Path) -> list[Row]:
    """The rows whose `benchmark` column names it. All of them, unless the column names several."""
    names = list(dict.fromkeys(row.text("benchmark") for row in rows))
    meant = [name for name in names if name == benchmark] or [
        name for name in names if _plain(name) == _plain(benchmark)
    ]
    if len(meant) == 1:
        return [row for row in rows if row.text("benchmark") == meant[0]]
    if len(names) > 1:
        raise BadInput(
            f"{file}: lists items of {', '.join(map(repr, names))}, and the replies are to {benchmark!r}; "
            "say which that is with --benchmark, or scan with that name, as in --against NAME=FILE"
        )
    if any(names):
        notify(f"{file}: lists items of {names[0]!r}, which is taken to be {benchmark!r}")
    return list(rows)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _number(row: Row) -> int:
    if not (number := re.fullmatch(r"(\d{1,18})(?:\.0+)?", text := row.text("item").strip())):
        raise BadInput(f"{row.place}: {text!r} is not an item number")
    return int(number[1])
