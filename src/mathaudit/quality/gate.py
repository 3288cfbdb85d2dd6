"""Stage: no table is rendered until the data meets every suite."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.atomic import write_json
from mathaudit.errors import CheckFailed
from mathaudit.keys.findings import FindingKind
from mathaudit.keys.schemas import SCHEMAS
from mathaudit.quality.suites import SUITES
from mathaudit.quality.validation import failures_of
from mathaudit.store.query import connect

_PINS = pa.schema({"data": pa.string(), "split": pa.string(), "rows": pa.int64()})


def run_gate(summary: Path, pins: list[dict[str, Any]], **data: list[Path]) -> None:
    """Stop at the first suite that fails, since the later ones take the earlier ones for granted."""
    suites = [suite for suite in SUITES if suite.needs is None or suite.needs in data]
    with connect(data) as database:
        database.register("pins", pa.Table.from_pylist(pins, _PINS))
        database.register("files", _declared_and_found(data))
        database.register("finding_kinds", pa.table({"kind": list(map(str, FindingKind))}))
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


def _declared_and_found(data: dict[str, list[Path]]) -> pa.Table:
    def spelled(schema: pa.Schema) -> str:
        return ", ".join(f"{field.name} {field.type}" for field in schema)

    return pa.Table.from_pylist(
        [
            {
                "file": f"{name}/{file.name}",
                "declared": spelled(SCHEMAS[name].arrow),
                "found": spelled(pq.read_schema(file)),
            }
            for name, files in data.items()
            for file in files
        ]
    )
