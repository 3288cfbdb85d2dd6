"""Stage: gather the receipts into one deterministic manifest, keep this version, and record the run."""

from pathlib import Path
from typing import Any

from mathaudit.errors import CheckFailed
from mathaudit.io.files import sha256_of, write_json
from mathaudit.provenance.audit_folder import FORMAT_VERSION
from mathaudit.provenance.history import keep_version, record_run
from mathaudit.provenance.layout import MANIFEST, RAW
from mathaudit.provenance.receipts import artifacts_of, clear_outdated


def write_manifest(
    receipts: list[Path],
    manifest: Path,
    config: dict[str, Any],
    sources: dict[str, dict[str, Any]],
    invocation: dict[str, Any],
) -> None:
    root = manifest.parent
    artifacts = {name: facts for receipt in receipts for name, facts in artifacts_of(receipt).items()}
    if changed := [
        str(root / name) for name, facts in artifacts.items() if sha256_of(root / name) != facts["sha256"]
    ]:
        raise CheckFailed(f"Changed since it was built; delete it and run again: {', '.join(changed)}")
    for location, source in sources.items():
        artifacts[f"{RAW}/{location}"] |= {"rows": source["rows"], "source": source}
    clear_outdated(root, set(receipts), {*artifacts, MANIFEST})
    content = {
        "format_version": FORMAT_VERSION,
        "audit": config["name"],
        "config": config,
        "artifacts": dict(sorted(artifacts.items())),
        "receipts": {
            receipt.relative_to(root).as_posix(): sha256_of(receipt) for receipt in sorted(receipts)
        },
    }
    write_json(manifest, content)
    record_run(root, keep_version(root), invocation)
