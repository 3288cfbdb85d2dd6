"""A figure is declared once, in its part, and drawn from one published table."""

from typing import NamedTuple

from mathaudit.provenance.layout import FIGURES


class Figure(NamedTuple):
    name: str
    title: str
    alt: str
    """What it shows, for a reader who cannot see it."""
    table: str
    """It stands above this table, and is left out of an audit that lacks it."""
    function: str
    """As `module:name` within `mathaudit.plots`, since naming it must not load Altair."""

    @property
    def file(self) -> str:
        return f"{FIGURES}/{self.name}.svg"
