"""Which questions a labelled set, such as GSM8K-Platinum, has found sound."""

from collections.abc import Mapping
from pathlib import Path

from mathaudit.rows.read import read_rows

LABEL_COLUMN = "cleaning_status"


def labels_in(file: Path, question: str = "question", label: str = LABEL_COLUMN) -> dict[str, str]:
    return {
        _key(row.text(question)): row.text(label).strip().lower()
        for row in read_rows(file, [question, label])
    }


def objection(question: str, labels: Mapping[str, str]) -> str | None:
    """The labelled set leaves out the items that it removed."""
    label = labels.get(_key(question), "removed")
    return f"the labels mark it as {label}" if label in ("removed", "revised", "rejected") else None


def _key(question: str) -> str:
    return " ".join(question.split())
