"""The stages that close a part of an audit."""

from typing import NamedTuple

from mathaudit.io.tables import Table
from mathaudit.provenance.layout import EXPECTATIONS, TABLES
from mathaudit.workflow.stage import Stage


class Publication(NamedTuple):
    part: str
    gate: Stage
    checked: list[str]
    """The names of the data that the gate sees."""
    rendering: Stage
    tables: list[Table]

    @property
    def summary(self) -> str:
        return f"{self.gate.root}/{EXPECTATIONS}/{self.part}.json"

    @property
    def reads(self) -> set[str]:
        return {name for table in self.tables for name in table.reads}

    def files(self, *endings: str) -> list[str]:
        return [
            f"{self.gate.root}/{TABLES}/{table.name}.{ending}" for table in self.tables for ending in endings
        ]
