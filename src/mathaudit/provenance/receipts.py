"""Receipts: the last thing that a job writes, saying what it made and from what.

A receipt is named `<job>.<fingerprint>.json`, and the fingerprint covers all that the job's outputs depend
on. So a job is up to date exactly when its receipt exists, whatever Snakemake remembers.
"""

import json
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import Any

from mathaudit.atomic import write_json
from mathaudit.provenance.layout import RAW
from mathaudit.sources.digest import sha256_of


def issue(
    receipt: Path,
    root: Path,
    record: Mapping[str, Any],
    inputs: Mapping[str, list[Path]],
    outputs: Iterable[Path],
) -> None:
    artifacts = {}
    for output in outputs:
        facts = {} if output.is_relative_to(root / RAW) else _facts_of(output)
        read = facts.pop("reads", inputs)
        artifacts[output.relative_to(root).as_posix()] = {
            "sha256": sha256_of(output),
            "bytes": output.stat().st_size,
            **facts,
            **record,
            "inputs": sorted(path.relative_to(root).as_posix() for name in read for path in inputs[name]),
        }
    write_json(receipt, artifacts)


def artifacts_of(receipt: Path) -> dict[str, dict[str, Any]]:
    artifacts: dict[str, dict[str, Any]] = json.loads(receipt.read_bytes())
    return artifacts


def retire(receipt: Path, root: Path, keep: Container[Path]) -> None:
    """Remove an outdated receipt, and those of its artifacts that the build no longer has."""
    for name in artifacts_of(receipt):
        if root / name not in keep:
            (root / name).unlink(missing_ok=True)
    receipt.unlink()


def earlier_receipts(receipt: Path) -> list[Path]:
    """The same job's receipts under any fingerprint."""
    job = Path(receipt.stem).stem
    return [other for other in receipt.parent.glob(f"{job}.*.json") if Path(other.stem).stem == job]


def _facts_of(output: Path) -> dict[str, Any]:
    """Rows and schema version. A table's text forms share those of its Parquet form."""
    parquet = output.with_suffix(".parquet")
    if not parquet.exists():
        return {}
    from mathaudit.store.schema import footer_of  # pyarrow would double the cost of a fetch

    return footer_of(parquet)
