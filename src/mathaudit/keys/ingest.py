"""Stage: a raw file becomes numbered items."""

from pathlib import Path

from mathaudit.keys.schemas import ITEMS
from mathaudit.keys.solution_rows import solution_rows


def ingest(raw: Path, items: Path, split: str, question_column: str | None, answer_column: str) -> None:
    with ITEMS.writer(items) as add:
        for row, question, solution in solution_rows(raw, question_column, answer_column):
            add((split, row.index, question, solution))
