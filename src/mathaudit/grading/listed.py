"""Tables of item numbers, as `mathaudit scan` writes them: one table may list several benchmarks."""

import re
from collections.abc import Sequence
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.io.rows import Row, read_rows
from mathaudit.io.terminal import notify

COLUMNS = ("benchmark", "split")


class ListedItems:
    """The numbers in a table's `item` column."""

    def __init__(self, file: Path) -> None:
        self._file, self._rows = file, list(read_rows(file, ["item"], COLUMNS))
        self._items: dict[str, set[int]] = {}

    def of(self, benchmark: str) -> set[int]:
        if benchmark not in self._items:
            self._items[benchmark] = set(map(_number, rows_about(benchmark, self._rows, self._file)))
        return self._items[benchmark]

    def of_only_benchmark(self) -> set[int]:
        """For logs whose tasks are not named after their benchmark."""
        if len(names := list(dict.fromkeys(map(_benchmark, self._rows)))) > 1:
            raise BadInput(f"{self._file}: lists items of {', '.join(map(repr, names))}; keep those of one")
        return self.of(names[0])


def rows_about(benchmark: str, rows: Sequence[Row], file: Path) -> list[Row]:
    """The rows whose `benchmark` column names it, or else those of the only benchmark with a test split."""
    names = list(dict.fromkeys(_benchmark(row) for row in rows))
    if len(names) > 1 and benchmark not in names:
        alike = [name for name in names if _plain(name) == _plain(benchmark)]
        tested = list({_benchmark(row) for row in rows if row.text("split") == "test"})
        if len(alike or tested) != 1:
            raise BadInput(
                f"{file}: lists items of {', '.join(map(repr, names))}, but not of {benchmark!r}; "
                "name the replies' benchmark with --benchmark, or the scan's with --against NAME=FILE"
            )
        names = alike or tested
    meant = benchmark if benchmark in names else next(iter(names), "")
    if meant and _plain(meant) != _plain(benchmark):
        notify(f"{file}: its items of {meant!r} are taken to be those of {benchmark!r}")
    return [row for row in rows if _benchmark(row) == meant]


def _benchmark(row: Row) -> str:
    return row.text("benchmark").strip()


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _number(row: Row) -> int:
    if not (number := re.fullmatch(r"(\d{1,18})(?:\.0+)?", text := row.text("item").strip())):
        raise BadInput(f"{row.place}: {text!r} is not an item number")
    return int(number[1])
