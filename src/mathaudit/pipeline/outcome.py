"""The first and last acts of a build, in the process that leads it."""

import fcntl
import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from mathaudit.atomic import DRAFT_PREFIX
from mathaudit.provenance.layout import REPORT


def begin(root: str, logs: str) -> None:
    """Take the audit's lock, and clear what an interrupted build left."""
    Path(logs).mkdir(parents=True, exist_ok=True)
    # Unlike Snakemake's lock, this one ends with its process, even after a kill -9.
    lock = os.open(Path(logs, "lock"), os.O_CREAT | os.O_RDWR, 0o666)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit(f"Another build is writing {root}. Wait for it, or use another --directory.")
    for draft in [*Path(root).rglob(f"{DRAFT_PREFIX}*"), *_failures(logs)]:
        shutil.rmtree(draft) if draft.is_dir() else draft.unlink(missing_ok=True)


def announce_success(root: str) -> None:
    report = Path(root, REPORT)
    if report.exists():
        print(f"\nReport: {report.resolve()}", file=sys.stderr)


def announce_failure(logs: str) -> None:
    """End on the cause, which Snakemake's own account of a failed job pushes off the screen."""
    if failures := list(_failures(logs).values()):
        causes = dict.fromkeys(failure["failure"] for failure in failures)
        print("\nThe build stopped.", *causes, sep="\n", file=sys.stderr)
        sys.exit(max(failure["status"] for failure in failures))


def _failures(logs: str) -> dict[Path, dict[str, Any]]:
    failures = {}
    for log in sorted(Path(logs).glob("*/*.json")):
        with suppress(ValueError):
            if "failure" in (content := json.loads(log.read_bytes())):
                failures[log] = content
    return failures
