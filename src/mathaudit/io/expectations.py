"""Great Expectations suites, each on a narrow frame from DuckDB. No table is rendered until all pass."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.errors import CheckFailed
from mathaudit.io.files import write_json
from mathaudit.io.store import Schema, connect

if TYPE_CHECKING:
    import pandas as pd

_HERE = Path(__file__).parent

Expectation = tuple[str, Mapping[str, Any]]

# Expectations on columns pass on an empty frame.
NOT_EMPTY: Expectation = "expect_table_row_count_to_be_between", {"min_value": 1}


@dataclass(frozen=True)
class Suite:
    frame: Path
    checks: str
    expectations: list[Expectation]
    needs: str | None = None
    """Data without which the suite is left out."""

    @property
    def name(self) -> str:
        return self.frame.stem

    @property
    def query(self) -> str:
        return self.frame.read_text(encoding="utf-8")


def equal(first: str, second: str) -> Expectation:
    columns = {"column_A": first, "column_B": second, "ignore_row_if": "neither"}
    return "expect_column_pair_values_to_be_equal", columns


def among(column: str, values: Iterable[object]) -> Expectation:
    return "expect_column_values_to_be_in_set", {"column": column, "value_set": list(values)}


def present(column: str) -> Expectation:
    return "expect_column_values_to_not_be_null", {"column": column}


_SAMPLE_ROWS = 5


@cache
def _batch_definition() -> Any:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations as gx  # reads the variable above on import
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("audit").add_dataframe_asset("frame")
    return asset.add_batch_definition_whole_dataframe("whole")


def failures_of(suite: Suite, frame: "pd.DataFrame") -> list[str]:
    """For each expectation that fails, its name, its arguments and sample rows."""
    batch = _batch_definition().get_batch({"dataframe": frame})
    from great_expectations import ExpectationSuite
    from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

    expectations = [ExpectationConfiguration(name, dict(arguments)) for name, arguments in suite.expectations]
    outcome = batch.validate(ExpectationSuite(suite.name, expectations), result_format="COMPLETE")
    failures = []
    for result in outcome.results:
        if not result.success:
            expectation = result.expectation_config
            arguments = ", ".join(
                f"{key}={value}" for key, value in expectation.kwargs.items() if key != "batch_id"
            )
            rows = frame.loc[result.result.get("unexpected_index_list", frame.index)].head(_SAMPLE_ROWS)
            sample = rows.to_string(index=False) if len(rows) else "(no rows)"
            failures.append(f"Suite {suite.name} failed {expectation.type}({arguments}) on:\n{sample}")
    return failures


SCHEMA_SUITE = Suite(
    _HERE / "schemas.sql",
    "Every file has its declared columns and types",
    [NOT_EMPTY, equal("declared", "found")],
)


def pass_gate(
    summary: Path,
    suites: Sequence[Suite],
    schemas: Mapping[str, Schema],
    data: dict[str, list[Path]],
    **tables: pa.Table,
) -> None:
    """Stop at the first suite that fails, since the later ones take the earlier ones for granted."""
    suites = [SCHEMA_SUITE, *(suite for suite in suites if suite.needs is None or suite.needs in data)]
    with connect(data) as database:
        for name, table in {"files": _declared_and_found(schemas, data), **tables}.items():
            database.register(name, table)
        for suite in suites:
            if failures := failures_of(suite, database.sql(suite.query).df()):
                raise CheckFailed("\n".join(failures))
    # Great Expectations' own results hold timestamps, so they cannot be an artifact.
    met = [
        {
            "name": suite.name,
            "checks": suite.checks,
            "expectations": [{"type": name, **arguments} for name, arguments in suite.expectations],
        }
        for suite in suites
    ]
    write_json(summary, {"suites": met})


def _declared_and_found(schemas: Mapping[str, Schema], data: dict[str, list[Path]]) -> pa.Table:
    def spelled(schema: pa.Schema) -> str:
        return ", ".join(f"{field.name} {field.type}" for field in schema)

    return pa.Table.from_pylist(
        [
            {
                "file": f"{name}/{file.name}",
                "declared": spelled(schemas[name].arrow),
                "found": spelled(pq.read_schema(file)),
            }
            for name, files in data.items()
            if name in schemas
            for file in files
        ]
    )
