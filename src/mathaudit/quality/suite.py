"""A suite judges a narrow frame that DuckDB projects or aggregates from the data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Expectation = tuple[str, Mapping[str, Any]]

# Expectations on columns pass on an empty frame.
NOT_EMPTY: Expectation = "expect_table_row_count_to_be_between", {"min_value": 1}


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
        return (Path(__file__).parent / self.frame).read_text(encoding="utf-8")


def equal(first: str, second: str) -> Expectation:
    columns = {"column_A": first, "column_B": second, "ignore_row_if": "neither"}
    return "expect_column_pair_values_to_be_equal", columns


def among(column: str, values: Iterable[object]) -> Expectation:
    return "expect_column_values_to_be_in_set", {"column": column, "value_set": list(values)}


def present(column: str) -> Expectation:
    return "expect_column_values_to_not_be_null", {"column": column}
