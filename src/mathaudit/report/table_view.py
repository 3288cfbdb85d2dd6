"""A table as the page shows it: its first rows, their links to the evidence, and its download."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode

from mathaudit.io.rendering import cell_text, is_numeric, shown_rows
from mathaudit.io.store import footer_of
from mathaudit.io.tables import Table, table_named
from mathaudit.report.evidence import Evidence, Name, Row
from mathaudit.text.phrases import cut_to

MAX_ROWS = 500
MAX_CELL = 400
MAX_DOWNLOAD = 500_000


class Column(NamedTuple):
    name: str
    numeric: bool


class Cell(NamedTuple):
    text: str
    link: str | None


class TableView(NamedTuple):
    table: Table
    version: str
    total: int
    columns: list[Column]
    rows: list[list[Cell]]
    mismatches: list[list[Cell]]
    """The rows of a rule that does not fit a model's replies, which are not among `rows`."""
    download: str
    """The CSV file in Base64: all of it if `whole`, or else its first rows."""
    whole: bool

    @property
    def leads_to_flips(self) -> bool:
        cells = (zip(self.columns, row, strict=True) for row in (*self.rows, *self.mismatches))
        return any(column.name == "flips" and cell.link for row in cells for column, cell in row)


def link_to(kind: str, *name: object) -> str:
    """The address of one entry, as in `#item/test/5`."""
    return "#" + "/".join(quote(str(part), safe="") for part in (kind, *name))


class Links:
    """Leads from a table's cells to the evidence that the page holds, and to no other."""

    def __init__(self, evidence: Evidence) -> None:
        self._names, self._mismatches = evidence.names, evidence.mismatches
        self._suspects = {(row["benchmark"], row["rank"]) for row in evidence.suspects}
        self._flips = {(row["benchmark"], row["model"], row["rule"]) for row in evidence.flip_counts}
        self._documents = {(row["corpus"], row["doc"]): row["doc_split"] for row in evidence.pairs}

    def is_mismatch(self, row: Row) -> bool:
        return _run_of(row) in self._mismatches

    def of(self, row: Row, part: str) -> Iterator[tuple[str, str]]:
        """Each column that leads somewhere, with its address."""
        names: Mapping[Name, Name] = self._names.get(part, {})
        if (suspect := (row.get("benchmark"), row.get("rank"))) in self._suspects and "item" in row:
            yield "item", link_to("suspect", *suspect)
        elif name := names.get((row.get("split") or row.get("benchmark", ""), row.get("item", -1))):
            yield "item", link_to("item", *name)
        if split := self._documents.get((row.get("corpus"), row.get("doc"))):
            yield "doc", link_to("item", split, row["doc"])
        if "flips" in row and _run_of(row) in self._flips:
            filters = urlencode({column: row[column] for column in _RUN})
            yield "flips", f"#{'mismatches' if self.is_mismatch(row) else 'flips'}?{filters}"


_RUN = "benchmark", "model", "rule"


def _run_of(row: Row) -> tuple[object, ...]:
    return tuple(map(row.get, _RUN))


def view_of(parquet: Path, csv_file: Path, links: Links, part: str) -> TableView:
    def cells(row: Row) -> list[Cell]:
        linked = dict(links.of(row, part))
        return [Cell(cut_to(cell_text(*cell), MAX_CELL), linked.get(cell[0])) for cell in row.items()]

    footer = footer_of(parquet)
    shown = shown_rows(parquet, MAX_ROWS)
    rows, whole = shown.to_pylist(), csv_file.stat().st_size <= MAX_DOWNLOAD
    return TableView(
        table_named(parquet.stem),
        footer["version"],
        footer["rows"],
        [Column(field.name, is_numeric(field.type)) for field in shown.schema],
        [cells(row) for row in rows if not links.is_mismatch(row)],
        [cells(row) for row in rows if links.is_mismatch(row)],
        b64encode(csv_file.read_bytes() if whole else _first_rows(csv_file)).decode(),
        whole,
    )


def _first_rows(csv_file: Path) -> bytes:
    with csv_file.open("rb") as file:
        start = file.read(MAX_DOWNLOAD)
    # A line ends a row unless it ends inside quotes.
    end = position = quotes = 0
    for line in start.split(b"\n")[:-1]:
        position, quotes = position + len(line) + 1, quotes + line.count(b'"')
        end = end if quotes % 2 else position
    return start[:end]
