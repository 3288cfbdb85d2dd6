"""A job's log: what it cost, or why it failed."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from mathaudit.errors import AuditError
from mathaudit.io.files import write_json


class Interrupted(AuditError):
    exit_status = 130


def record_failure(log: str, error: AuditError) -> None:
    try:
        write_json(Path(log), {"failure": str(error), "status": error.exit_status})
    except OSError:  # The disk may be full.
        print(error, file=sys.stderr)


def failures_in(logs: str) -> dict[Path, dict[str, Any]]:
    failures = {}
    for log in sorted(Path(logs).glob("*/*.json")):
        with suppress(ValueError, FileNotFoundError):
            if "failure" in (content := json.loads(log.read_bytes())):
                failures[log] = content
    return failures
