"""The report's findings, each computed from the rendered tables."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from mathaudit.keys.classes import ItemClass


def headlines(tables: Mapping[str, Path]) -> Iterator[str]:
    def rows(name: str) -> list[dict[str, Any]]:
        return list(pq.read_table(tables[name]).to_pylist()) if name in tables else []

    classes = rows("item_classes")
    for split in dict.fromkeys(row["split"] for row in classes):
        counts = {row["class"]: row["items"] for row in classes if row["split"] == split}
        wrong = counts.get(ItemClass.PRINTED_STEP_WRONG, 0)
        yield f"Keys that print a wrong step, in {split}: {wrong:,} of {sum(counts.values()):,}."
    if verdicts := rows("step_verdicts"):
        unread = sum(row["unread"] + row["refused"] for row in verdicts)
        yield f"Steps left unread: {unread:,} of {sum(row['steps'] for row in verdicts):,}."
    if doubted := [row for row in rows("label_classes") if row["label"] in ("revised", "removed")]:
        yield (
            f"Items that the labels revise or remove: {sum(row['items'] for row in doubted):,}. "
            f"Those among them with a wrong step: {sum(row['printed_step_wrong'] for row in doubted):,}."
        )
    for row in rows("shot_exposure"):
        yield (
            f"Faulty train keys that {row['harness']} shows by default: {row['faulty_items_shown']:,} "
            f"of {row['items_shown']:,}, in {row['faulty_showings']:,} showings."
        )
