"""Stage: gather the receipts into one deterministic manifest."""

from pathlib import Path
from typing import Any

from mathaudit.atomic import write_json
from mathaudit.provenance.layout import RAW, RECEIPTS
from mathaudit.provenance.receipts import artifacts_of, retire

FORMAT_VERSION = 1


def write_manifest(
    receipts: list[Path], manifest: Path, audit: str, sources: dict[str, dict[str, Any]]
) -> None:
    root = manifest.parent
    artifacts = {name: facts for receipt in receipts for name, facts in artifacts_of(receipt).items()}
    for location, source in sources.items():
        artifacts[f"{RAW}/{location}"] |= {"rows": source["rows"], "source": source}
    keep = {root / name for name in artifacts}
    for dropped in set((root / RECEIPTS).glob("*/[!.]*.json")) - set(receipts):
        retire(dropped, root, keep)
    write_json(
        manifest,
        {"format_version": FORMAT_VERSION, "audit": audit, "artifacts": dict(sorted(artifacts.items()))},
    )
