"""Stage: a raw file becomes numbered items."""

from pathlib import Path

from mathaudit.keys.schemas import ITEMS
from mathaudit.rows.read import read_rows


def ingest(raw: Path, items: Path, split: str, columns: dict[str, str]) -> None:
    question, answer = columns["question"], columns["answer"]
    with ITEMS.writer(items) as add:
        for row in read_rows(raw, [answer], [question]):
            add((split, row.index, row.text(question), row.text(answer)))
