"""Receipts: the last thing that a job writes, saying what it made and from what.

A receipt is named `<job>.<fingerprint>.json`, and the fingerprint covers all that the job's outputs depend
on. So a job is up to date exactly when its receipt exists, whatever Snakemake remembers.
"""

import json
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import Any

from mathaudit.io.files import sha256_of, write_json
from mathaudit.provenance.layout import RAW, RECEIPTS

_RETIRED = ".retired"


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
            "rows": None,
            "schema_version": None,
            **facts,
            **record,
            "inputs": sorted(path.relative_to(root).as_posix() for name in read for path in inputs[name]),
        }
    write_json(receipt, artifacts)


def artifacts_of(receipt: Path) -> dict[str, dict[str, Any]]:
    artifacts: dict[str, dict[str, Any]] = json.loads(receipt.read_bytes())
    return artifacts


def retire_earlier(receipt: Path) -> None:
    """Before a job runs, its receipts under any fingerprint stop vouching for its outputs."""
    job = Path(receipt.stem).stem
    for earlier in receipt.parent.glob(f"{job}.*.json"):
        if Path(earlier.stem).stem == job:
            earlier.replace(earlier.with_suffix(_RETIRED))


def clear_outdated(root: Path, current: Container[Path], keep: Container[str]) -> None:
    """Remove other receipts, and what only they name. Files that no job made are left alone."""
    for receipt in [*root.glob(f"{RECEIPTS}/*/[!.]*.json"), *root.glob(f"{RECEIPTS}/*/*{_RETIRED}")]:
        if receipt not in current:
            for name in artifacts_of(receipt):
                if name not in keep and (root / name).resolve().is_relative_to(root.resolve()):
                    _remove(root / name)
            _remove(receipt)


def _remove(file: Path) -> None:
    file.unlink(missing_ok=True)
    for folder in file.parents:
        if not folder.is_dir() or any(folder.iterdir()):
            break
        folder.rmdir()


def _facts_of(output: Path) -> dict[str, Any]:
    """Rows and schema version. A table's text forms share those of its Parquet form."""
    parquet = output.with_suffix(".parquet")
    if not parquet.exists():
        return {}
    from mathaudit.io.store import footer_of  # pyarrow would double the cost of a fetch

    return footer_of(parquet)
