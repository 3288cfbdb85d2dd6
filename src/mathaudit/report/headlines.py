"""The report's headlines, each computed from the rendered tables."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from mathaudit.keys.classes import ItemClass
from mathaudit.store.schema import footer_of


def headlines(tables: Mapping[str, Path]) -> Iterator[str]:
    def rows(name: str, *columns: str) -> list[dict[str, Any]]:
        if name not in tables:
            return []
        return list(pq.read_table(tables[name], columns=list(columns) or None).to_pylist())

    classes = rows("full_item_classes")
    with_findings = Counter(
        split for split, _ in {(row["split"], row["item"]) for row in rows("findings", "split", "item")}
    )
    for split in dict.fromkeys(row["split"] for row in classes):
        counts = {row["class"]: row["items"] for row in classes if row["split"] == split}
        wrong = counts.get(ItemClass.PRINTED_STEP_WRONG, 0)
        yield (
            f"Keys that print a wrong step, in {split}: {wrong:,} of {sum(counts.values()):,}. "
            f"Keys with a finding, such as a miscopied number: {with_findings[split]:,}."
        )
    yield f"Steps left unread: {_unread(rows('full_step_verdicts'))}."
    if safe := footer_of(tables["safe_shots"])["rows"]:
        offered = sum(row["items"] for row in classes if row["split"] != "test")
        yield f"Keys outside the test split that are safe to use as shots: {safe:,} of {offered:,}."
    if doubted := [row for row in rows("full_label_classes") if row["label"] in ("revised", "removed")]:
        yield (
            f"Items that the labels revise or remove: {sum(row['items'] for row in doubted):,}. "
            f"Those among them with a wrong step or a finding: {sum(row['faulty'] for row in doubted):,}."
        )
    for row in rows("full_shot_exposure"):
        yield (
            f"Faulty train keys that {row['harness']} shows by default: {row['faulty_items_shown']:,} "
            f"of {row['items_shown']:,}, in {row['faulty_showings']:,} showings."
        )
    wrong = sum(row["items"] for row in rows("item_classes") if row["class"] == ItemClass.PRINTED_STEP_WRONG)
    changes = Counter(row["change"] for row in rows("accusation_changes", "change"))
    yield (
        f"The figures above are the full reader's. "
        f"Keys with a wrong step by the conservative reader: {wrong:,}; "
        f"steps that it leaves unread: {_unread(rows('step_verdicts'))}. "
        f"The full reader clears {changes['cleared']:,} and accuses {changes['accused']:,} more."
    )


def _unread(verdicts: list[dict[str, Any]]) -> str:
    unread = sum(row["unread"] + row["refused"] for row in verdicts)
    return f"{unread:,} of {sum(row['steps'] for row in verdicts):,}"
