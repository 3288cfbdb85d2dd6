"""Rows in place of an audit's tables, for tests of the report's sentences."""

from pathlib import Path

from mathaudit.report.document import AuditTables
from mathaudit.report.part import LABELS


class Given(AuditTables):
    def __init__(self, title="Audit of B", credits=None, **tables):
        super().__init__(map(Path, tables), title, {LABELS: "a review", **(credits or {})})
        self.tables = tables

    def rows(self, name, *columns):
        return self.tables.get(name, [])

    def count(self, name):
        return len(self.rows(name))
