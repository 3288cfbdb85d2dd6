"""Give each item of a benchmark its label, such as GSM8K-Platinum's or a review sheet's."""

from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from mathaudit.errors import CheckFailed
from mathaudit.grading.labels import original_of, read_labels
from mathaudit.keys.schemas import LABELS

_FAULTS_SHOWN = 5


def write_labels(raw: Path, items: Path, labels: Path, columns: dict[str, Any]) -> None:
    """Raises CheckFailed unless each row of the labels has an item of its own."""
    rows = pq.read_table(items).to_pylist()
    originals = {row["item"]: original_of(row["question"], row["solution"]) for row in rows}
    join = read_labels(raw, **columns).join(originals)
    if join.faults:
        lines = "".join(f"\n  {fault}" for fault in join.faults[:_FAULTS_SHOWN])
        raise CheckFailed(f"The labels do not join the items one to one:{lines}")
    with LABELS.writer(labels) as add:
        for row in rows:
            label = join.labels[row["item"]]
            add((row["split"], row["item"], label.status, label.row, label.key or None))
