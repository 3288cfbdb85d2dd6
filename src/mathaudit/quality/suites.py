"""The suites. Each judges a narrow frame that DuckDB projects or aggregates from the data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mathaudit.arithmetic.steps import Kind, Verdict
from mathaudit.keys.classes import ItemClass

_HERE = Path(__file__).parent

LABELS = ("consensus", "verified", "revised", "removed")

Expectation = tuple[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Suite:
    frame: str
    checks: str
    expectations: list[Expectation]
    needs: str | None = None
    """Data without which the suite is left out."""

    @property
    def name(self) -> str:
        return Path(self.frame).stem

    @property
    def query(self) -> str:
        return (_HERE / self.frame).read_text(encoding="utf-8")


def _equal(first: str, second: str) -> Expectation:
    columns = {"column_A": first, "column_B": second, "ignore_row_if": "neither"}
    return "expect_column_pair_values_to_be_equal", columns


def _among(column: str, values: Iterable[object]) -> Expectation:
    return "expect_column_values_to_be_in_set", {"column": column, "value_set": list(values)}


def _present(column: str) -> Expectation:
    return "expect_column_values_to_not_be_null", {"column": column}


# Expectations on columns pass on an empty frame.
_NOT_EMPTY: Expectation = "expect_table_row_count_to_be_between", {"min_value": 1}

SUITES = [
    Suite(
        "frames/schemas.sql",
        "Every file has its declared columns and types",
        [_NOT_EMPTY, _equal("declared", "found")],
    ),
    Suite(
        "frames/counts.sql",
        "Each split has items, as many as its pin says",
        [
            _NOT_EMPTY,
            _equal("pinned_rows", "items"),
            ("expect_column_values_to_be_between", {"column": "items", "min_value": 1}),
        ],
    ),
    Suite("frames/uniqueness.sql", "No item or step appears twice", [_NOT_EMPTY, _among("copies", [1])]),
    Suite(
        "frames/step_values.sql",
        "Kinds and verdicts are known ones, and each step lies inside its solution",
        [
            _present("kind"),
            _among("kind", map(str, Kind)),
            _present("verdict"),
            _among("verdict", map(str, Verdict)),
            _among("inside_solution", [True]),
        ],
    ),
    Suite(
        "frames/class_values.sql",
        "Classes are known ones",
        [_NOT_EMPTY, _present("class"), _among("class", map(str, ItemClass))],
    ),
    Suite(
        "frames/totals.sql",
        "Every item has a class and every equation a verdict, and the two agree on what is wrong",
        [
            _NOT_EMPTY,
            _equal("items", "classed_items"),
            _equal("equations", "steps"),
            _equal("items_classed_wrong", "items_with_wrong_step"),
        ],
    ),
    Suite(
        "frames/full_totals.sql",
        "The full reader classes every item and keeps every step, and the two agree on what is wrong",
        [
            _NOT_EMPTY,
            _equal("items", "classed_items"),
            _equal("steps_read", "steps"),
            _equal("items_classed_wrong", "items_with_wrong_step"),
        ],
    ),
    Suite(
        "frames/witnesses.sql",
        "SymPy confirms every wrong step of both readers",
        [_among("confirmed", [True])],
    ),
    Suite(
        "frames/remarks.sql",
        "Findings, corrections and signals name a step that exists, give a reason, and are not void",
        [_among(column, [True]) for column in ("known_kind", "step_exists", "has_reason", "has_effect")],
    ),
    Suite(
        "frames/standings.sql",
        "An item is faulty exactly if it has a wrong step or a finding, and no doubtful item is called safe",
        [_NOT_EMPTY, _equal("faulty", "has_fault"), _among("safe_only_if_sound", [True])],
    ),
    Suite(
        "frames/label_values.sql",
        "Labels are known ones",
        [_NOT_EMPTY, _present("label"), _among("label", LABELS)],
        needs="labels",
    ),
    Suite(
        "frames/label_join.sql",
        "Every item has a label, and every row of the labels found its item",
        [_NOT_EMPTY, _equal("items", "labelled_items"), _equal("pinned_rows", "joined_rows")],
        needs="labels",
    ),
]
