"""A table is declared once, as a SQL file that opens with a comment in YAML."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from mathaudit.bundle import PACKAGE

FORMATS = ("parquet", "csv", "md")


@dataclass(frozen=True)
class Table:
    file: Path
    title: str
    caption: str
    schema_version: int
    reads: list[str]
    """The data that the query sees. A table is left out of an audit that lacks any of it."""
    shown_rows: int | None = None
    """The most rows that Markdown shows of a long list."""

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def query(self) -> str:
        return self.file.read_text(encoding="utf-8")


@cache
def table_named(name: str) -> Table:
    (file,) = PACKAGE.glob(f"*/tables/{name}.sql")
    header = file.read_text(encoding="utf-8").removeprefix("/*").partition("*/")[0]
    return Table(file, **yaml.safe_load(header))
