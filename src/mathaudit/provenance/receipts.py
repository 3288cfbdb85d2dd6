"""Receipts: the last thing that a job writes, saying what it made and from what.

A receipt is `receipts/RULE/JOB.FINGERPRINT.json`, and the fingerprint covers the job's code and settings.
A job that runs again first retires the receipts of all that was made from its outputs. So a job is up to
date exactly when its receipt exists, whatever Snakemake remembers.
"""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

from mathaudit.io.files import sha256_of, write_json
from mathaudit.provenance.layout import RAW, RECEIPTS

# A stage's signature says what its receipt records: paths are inputs, and other values are parameters.
UNRECORDED = "unrecorded"
_T = TypeVar("_T")
Output: TypeAlias = Annotated[Path, "output"]
Outputs: TypeAlias = Annotated[list[Path], "output"]
Data: TypeAlias = dict[str, list[Path]]
"""Input files, by the name under which SQL reads them."""
Resources: TypeAlias = Annotated[list[Path], "resources"]
"""Files of this package that count as the job's code, though no import leads to them."""
Unrecorded: TypeAlias = Annotated[_T, UNRECORDED]
"""A value that differs between machines, or that the manifest holds elsewhere."""

Artifacts = Mapping[str, Mapping[str, Any]]

_RETIRED = ".retired"


def issue(receipt: Path, record: Mapping[str, Any], inputs: Data, outputs: Iterable[Path]) -> None:
    """Write the receipt. `record` holds what the outputs share: their parameters, code and libraries."""
    root = receipt.parents[2]

    def names(roles: Iterable[str]) -> list[str]:
        files = (file.relative_to(root) for role in roles for file in inputs[role])
        return sorted(file.as_posix() for file in files if file.parts[0] != RECEIPTS)

    artifacts = {}
    for output in outputs:
        facts = {} if output.is_relative_to(root / RAW) else _facts_of(output)
        reads = facts.pop("reads", None)  # A table names its own inputs among the job's.
        artifacts[output.relative_to(root).as_posix()] = {
            "sha256": sha256_of(output),
            "bytes": output.stat().st_size,
            "rows": None,
            "schema_version": None,
            **facts,
            "rule": receipt.parent.name,
            **record,
            "inputs": names(reads or inputs),
            **({"gates": names(["gates"])} if reads else {}),
        }
    write_json(receipt, artifacts)


def artifacts_of(receipt: Path) -> dict[str, dict[str, Any]]:
    artifacts: dict[str, dict[str, Any]] = json.loads(receipt.read_bytes())
    return artifacts


def retire(root: Path, outputs: Iterable[Path]) -> None:
    """Before `outputs` are written, retire each receipt that names one, or anything made from one."""
    made, naming = {}, defaultdict(set)
    for receipt in root.glob(f"{RECEIPTS}/*/[!.]*.json"):
        with suppress(FileNotFoundError):  # Another job has just retired it.
            made[receipt] = artifacts_of(receipt)
            for name, facts in made[receipt].items():
                for named in (name, *_sources(facts)):
                    naming[named].add(receipt)
    outdated = [output.relative_to(root).as_posix() for output in outputs]
    receipts = []
    for name in outdated:
        for receipt in naming[name] & made.keys():
            outdated += made.pop(receipt)
            receipts.append(receipt)
    for receipt in reversed(receipts):  # The last made first, in case this is cut short.
        with suppress(FileNotFoundError):
            receipt.replace(receipt.with_suffix(_RETIRED))


def clear_outdated(root: Path, current: Container[Path], keep: Container[str]) -> None:
    """Remove other receipts, and what only they name. Files that no job made are left alone."""
    for receipt in [*root.glob(f"{RECEIPTS}/*/[!.]*.json"), *root.glob(f"{RECEIPTS}/*/*{_RETIRED}")]:
        if receipt not in current:
            for name in artifacts_of(receipt):
                if name not in keep and (root / name).resolve().is_relative_to(root.resolve()):
                    _remove(root / name)
            _remove(receipt)


def sources_of(name: str, artifacts: Artifacts) -> set[str]:
    """The raw files from which an artifact was made."""
    if name.startswith(f"{RAW}/"):
        return {name}
    return {raw for source in artifacts[name]["inputs"] for raw in sources_of(source, artifacts)}


def rule_graph(artifacts: Artifacts) -> dict[str, list[str]]:
    """The rules that each rule follows, in an order in which they can run. All fetches count as one."""
    rules = {
        name: "fetch" if name.startswith(f"{RAW}/") else facts["rule"] for name, facts in artifacts.items()
    }
    graph: dict[str, dict[str, None]] = {}
    for name, facts in artifacts.items():
        graph.setdefault(rules[name], {}).update(dict.fromkeys(rules[source] for source in _sources(facts)))
    ordered: dict[str, list[str]] = {}

    def add(rule: str) -> None:
        for earlier in graph[rule]:
            if earlier not in ordered:
                add(earlier)
        ordered[rule] = list(graph[rule])

    for rule in graph:
        add(rule)
    return {**ordered, "report": list(ordered)}


def _sources(facts: Mapping[str, Any]) -> list[str]:
    return [*facts["inputs"], *facts.get("gates", ())]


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
