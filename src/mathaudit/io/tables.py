"""A table is declared once, as a SQL file that opens with a comment in YAML.

A header with a `full` section declares a second table, `full_NAME`, for the full reader. The section holds
the fields that differ, and the query is a Jinja template that sees `full` and `prefix` ("full_" or nothing).
Any query may be one: it sees `reads`, with the `optional` data at hand, and another table's `query_of(NAME)`.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import yaml

from mathaudit.bundle import PACKAGE

FORMATS = ("parquet", "csv", "md")
_FULL = "full_"
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Table:
    name: str
    file: Path
    title: str
    caption: str
    schema_version: int
    reads: list[str]
    """The data that the query sees. A table is left out of an audit that lacks any of it."""
    optional: Sequence[str] = ()
    """Data that the query also sees, if the audit has it."""
    shown_rows: int | None = None
    """The most rows that Markdown shows of a long list."""
    unshown: Sequence[str] = ()
    """Columns that the files keep for programs, and that the report leaves out."""

    def given(self, names: Container[str]) -> "Table":
        return replace(self, reads=[*self.reads, *(name for name in self.optional if name in names)])

    @property
    def query(self) -> str:
        text = self.file.read_text(encoding="utf-8")
        if "{{" not in text and "{%" not in text:
            return text
        from jinja2 import StrictUndefined, Template

        full = self.name != self.file.stem
        template: Template = Template(text, undefined=StrictUndefined)
        return template.render(
            full=full,
            prefix=_FULL if full else "",
            reads=self.reads,
            query_of=lambda name: table_named(name).query,
        )


@cache
def table_named(name: str) -> Table:
    file = _files().get(name) or _files()[name.removeprefix(_FULL)]
    comment = file.read_text(encoding="utf-8").removeprefix("/*").partition("*/")[0]
    fields = yaml.load(comment, _LOADER)
    if name != file.stem:
        fields |= fields["full"]
    fields.pop("full", None)
    return Table(name, file, **fields)


@cache
def _files() -> dict[str, Path]:
    return {file.stem: file for file in PACKAGE.glob("*/tables/*.sql")}
