"""What the tables say of each split's keys, for the report's sentences. No figure pools two splits."""

from typing import Any, NamedTuple

from mathaudit.report.part import Tables


class Split(NamedTuple):
    name: str
    items: int
    decided: int
    """The steps that the full reader found exact, rounded or wrong."""
    unchecked: int
    """The keys with no such step."""
    fully: int
    """The keys whose arithmetic was checked fully."""
    wrong: set[int]
    findings: set[int]
    faults: set[int]
    """The items with a fault that lies in no step."""
    standing: set[int]
    """The faulty items whose answer is known to stand."""
    is_labelled: bool
    revised: int
    removed: int
    doubted_and_faulty: int

    @property
    def doubted(self) -> int:
        """The items that the labels correct or remove."""
        return self.revised + self.removed

    @property
    def faulty(self) -> set[int]:
        return self.wrong | self.findings | self.faults

    @property
    def at_risk(self) -> set[int]:
        return self.faulty - self.standing


def rows_of(tables: Tables, name: str, split: str, *columns: str) -> list[dict[str, Any]]:
    return [
        row for row in tables.rows(name, *(["split", *columns] if columns else [])) if row["split"] == split
    ]


def items_of(tables: Tables, name: str, split: str) -> set[int]:
    """Classes would miss a wrong step in a key that is refused for another cause."""
    return {row["item"] for row in rows_of(tables, name, split, "item")}


def splits_of(tables: Tables) -> list[Split]:
    return [_split(tables, row) for row in tables.rows("checked_keys")]


def _split(tables: Tables, checked: dict[str, Any]) -> Split:
    name = checked["split"]
    labels = rows_of(tables, "labelled_items", name, "label", "faulty")
    faulty = rows_of(tables, "faulty_keys", name, "item", "answer_if_corrected")
    verdicts = rows_of(tables, "full_step_verdicts", name)
    return Split(
        name,
        checked["items"],
        decided=sum(row["exact"] + row["rounded"] + row["wrong"] for row in verdicts),
        unchecked=checked["not_at_all"],
        fully=checked["fully"],
        wrong=items_of(tables, "full_wrong_steps", name),
        findings=items_of(tables, "findings", name),
        faults=items_of(tables, "item_findings", name),
        standing={row["item"] for row in faulty if row["answer_if_corrected"] == "stands"},
        is_labelled=bool(labels),
        revised=sum(row["label"] == "revised" for row in labels),
        removed=sum(row["label"] == "removed" for row in labels),
        doubted_and_faulty=sum(row["faulty"] for row in labels if row["label"] in ("revised", "removed")),
    )
