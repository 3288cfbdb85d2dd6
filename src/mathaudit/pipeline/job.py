"""Run one job, described as JSON on standard input, and issue its receipt."""

import json
import resource
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import validate_call

from mathaudit.atomic import write_text
from mathaudit.errors import AuditError
from mathaudit.provenance.receipts import earlier_receipts, issue, retire

FAILURE = "FAILED: "


def run(job: Mapping[str, Any]) -> None:
    root = Path(job["root"])
    named_outputs = dict(job["outputs"])
    receipt = Path(named_outputs.pop("receipt"))
    outputs = [path for paths in _as_paths(named_outputs).values() for path in paths]
    for earlier in earlier_receipts(receipt):
        retire(earlier, root, keep=outputs)
    arguments = {**job["inputs"], **named_outputs, **job["record"]["parameters"], **job["context"]}
    validate_call(resolve_name(job["function"]))(**arguments)
    issue(receipt, root, job["record"], _as_paths(job["inputs"]), outputs)


def _as_paths(files: Mapping[str, str | list[str]]) -> dict[str, list[Path]]:
    return {
        name: list(map(Path, [paths] if isinstance(paths, str) else paths)) for name, paths in files.items()
    }


def main() -> None:
    job = json.load(sys.stdin)
    started = time.monotonic()
    try:
        run(job)
    except AuditError as error:
        print(error, file=sys.stderr)
        write_text(Path(job["log"]), f"{FAILURE}{error}\n")
        sys.exit(error.exit_status)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (
        2**20 if sys.platform == "darwin" else 2**10
    )
    write_text(Path(job["log"]), f"seconds: {time.monotonic() - started:.2f}\npeak_mb: {peak}\n")


if __name__ == "__main__":
    main()
