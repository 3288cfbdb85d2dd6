"""Stage: every part's figures, in one job, since the renderer is slow to start."""

from pathlib import Path
from pkgutil import resolve_name

from mathaudit.io.rendering import Rendered
from mathaudit.report.theme import save


def draw_figures(tables: list[Path], figures: list[Path], plots: dict[str, dict[str, str]]) -> None:
    """`plots` gives each figure's table and function."""
    rendered = Rendered(tables)
    for file in figures:
        plot = plots[file.stem]
        draw = resolve_name(f"mathaudit.{plot['function']}")
        save(draw(rendered.rows(plot["table"])), file)
