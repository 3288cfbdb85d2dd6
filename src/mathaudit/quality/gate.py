"""No table is rendered until its data meets every suite."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.atomic import write_json
from mathaudit.errors import CheckFailed
from mathaudit.quality.suite import NOT_EMPTY, Suite, equal
from mathaudit.quality.validation import failures_of
from mathaudit.store.query import connect
from mathaudit.store.schema import Schema

SCHEMA_SUITE = Suite(
    "frames/schemas.sql",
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
