"""Build an audit again from the pins in its manifest, and compare."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from mathaudit.config.loading import load_settings
from mathaudit.errors import CheckFailed
from mathaudit.io.files import sha256_of
from mathaudit.io.scratch import scratch_folder
from mathaudit.io.signals import passed_on
from mathaudit.provenance.layout import MANIFEST, RAW, REPLIES
from mathaudit.provenance.manifest import Artifact, read_manifest
from mathaudit.provenance.verify import Fault
from mathaudit.workflow.jobs import REPLAY_VARIABLE


def rebuild_faults(folder: Path) -> list[Fault]:
    """Pinned files come from a mirror, else from the audit's own `raw/`, else from their publisher.

    Replies come from the audit's own copy, so no model is run.
    """
    config = read_manifest(folder).config
    settings = load_settings(config, [folder.resolve() / MANIFEST])
    mirrors = [str(mirror.resolve()) for mirror in (*settings.mirrors, folder / RAW)]
    with scratch_folder() as scratch, passed_on():
        file = Path(scratch, "audit.json")
        file.write_text(json.dumps({**settings.model_dump(mode="json"), "mirrors": mirrors}))
        command = [
            sys.executable,
            "-P",
            "-m",
            "mathaudit",
            "run",
            "--configfile",
            file,
            "--directory",
            scratch,
        ]
        replaying = {**os.environ, REPLAY_VARIABLE: str(folder.resolve() / REPLIES)}
        built = subprocess.run(
            list(map(str, command)), env=replaying, capture_output=True, text=True, errors="replace"
        )
        if built.returncode:
            cause = built.stderr.rpartition("The build stopped.\n")[2].strip()[-2000:]
            raise CheckFailed(f"{folder} cannot be rebuilt from its pins:\n{cause}")
        return sorted(_differences(folder, Path(scratch, "results", settings.name)))


def _differences(folder: Path, rebuilt: Path) -> Iterator[Fault]:
    claimed, made = read_manifest(folder).artifacts, read_manifest(rebuilt).artifacts
    same_code = all(_maker(claimed[name]) == _maker(made[name]) for name in claimed.keys() & made.keys())
    note = "" if same_code else "; the audit was built by other code or libraries than those installed"
    for name in claimed.keys() - made.keys():
        yield Fault("unexpected", folder / name, f"the rebuild does not make it{note}")
    for name, artifact in made.items():
        file = folder / name
        if not file.is_file():
            # A later release may make more files than the one that built the audit.
            if same_code or name in claimed:
                yield Fault("missing", file, "the rebuild makes it")
        elif sha256_of(file) != artifact.sha256 and (same_code or not _same_rows(file, rebuilt / name)):
            yield Fault("changed", file, f"the rebuild gives SHA-256 {artifact.sha256}{note}")
    if same_code and claimed != made:
        yield Fault("changed", folder / MANIFEST, "the rebuild records other facts")


def _maker(artifact: Artifact) -> object:
    return artifact.code_sha256, artifact.libraries


def _same_rows(first: Path, second: Path) -> bool:
    """Another release of Arrow writes the same rows as other bytes."""
    if first.suffix != ".parquet":
        return False
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        batches = zip(*(pq.ParquetFile(file).iter_batches() for file in (first, second)), strict=True)
        return all(ours.equals(theirs) for ours, theirs in batches)
    except (ValueError, OSError, pa.ArrowException):
        return False
