"""Every version of an audit's tables, and when, where and from which commit each was built."""

import json
import platform
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from mathaudit.bundle import ROOT
from mathaudit.errors import BadInput
from mathaudit.io.files import sha256_of, write_text
from mathaudit.io.scratch import scratch_folder
from mathaudit.provenance.layout import DATA, FIGURES, HISTORY, MANIFEST, REPORT, RUN_RECORD, TABLES
from mathaudit.provenance.manifest import Manifest, read_manifest

ITEM_DATA, DIGEST_DATA = f"{DATA}/items/", f"{DATA}/digests/"
CLASS_DATA = {"conservative": f"{DATA}/classes/", "full": f"{DATA}/full_classes/"}


def version_of(folder: Path) -> str:
    return sha256_of(folder / MANIFEST)[:12]


def kept_files(manifest: Manifest) -> list[str]:
    """The tables, figures and report, and the digests and classes of items that `diff` compares."""
    kept = f"{TABLES}/", f"{FIGURES}/", REPORT, DIGEST_DATA, *CLASS_DATA.values()
    return [name for name in manifest.artifacts if name.startswith(kept)]


def keep_version(root: Path) -> str:
    """Copied when it is built, since Snakemake deletes a job's outputs before it runs the job again."""
    version = version_of(root)
    if not (root / HISTORY / version).exists():
        (root / HISTORY).mkdir(exist_ok=True)
        with scratch_folder(root) as scratch:
            for name in [MANIFEST, *kept_files(read_manifest(root))]:
                Path(scratch, version, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(root / name, Path(scratch, version, name))
            Path(scratch, version).rename(root / HISTORY / version)
    return version


FORMAT_VERSION = 1


class Run(BaseModel):
    version: str
    manifest_sha256: str
    started: str
    finished: str
    host: str
    command: list[str]
    mathaudit: str
    git_commit: str | None
    git_dirty: bool | None
    python: str
    platform: str


class RunRecord(BaseModel):
    format_version: int = FORMAT_VERSION
    runs: list[Run] = []
    """Each build that finished, the latest last."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def invocation() -> dict[str, Any]:
    """When, where and by which command this process was started."""
    return {"started": now(), "host": platform.node(), "command": sys.orig_argv}


def read_runs(root: Path) -> list[Run]:
    path = root / RUN_RECORD
    try:
        return RunRecord.model_validate_json(path.read_bytes()).runs
    except FileNotFoundError:
        return []
    except ValidationError:
        raise BadInput(f"{path}: is not a run record; restore it, or delete it and build again") from None


def record_run(root: Path, version: str, invocation: dict[str, Any]) -> None:
    commit, dirty = _commit()
    run = Run(
        **invocation,
        version=version,
        manifest_sha256=sha256_of(root / MANIFEST),
        finished=now(),
        mathaudit=metadata.version("mathaudit"),
        git_commit=commit,
        git_dirty=dirty,
        python=platform.python_version(),
        platform=platform.platform(),
    )
    write_text(root / RUN_RECORD, RunRecord(runs=[*read_runs(root), run]).model_dump_json(indent=2) + "\n")


def _commit() -> tuple[str | None, bool | None]:
    """Of mathaudit's checkout, or of the git URL from which it was installed."""
    if (ROOT / ".git").exists():
        try:
            return _git("rev-parse", "HEAD"), bool(_git("status", "--porcelain", "--", ".", ":!results"))
        except (OSError, subprocess.CalledProcessError):
            return None, None
    origin = json.loads(metadata.distribution("mathaudit").read_text("direct_url.json") or "{}")
    return origin.get("vcs_info", {}).get("commit_id"), None


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", "-C", str(ROOT), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
