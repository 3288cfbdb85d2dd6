"""Run one job, described as JSON on standard input, and issue its receipt."""

import gc
import json
import os
import resource
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import validate_call

from mathaudit.atomic import write_json
from mathaudit.errors import AuditError
from mathaudit.provenance.receipts import issue, retire_earlier


def run(job: Mapping[str, Any]) -> None:
    named_outputs = dict(job["outputs"])
    receipt = Path(named_outputs.pop("receipt"))
    outputs = [path for paths in _as_paths(named_outputs).values() for path in paths]
    try:
        retire_earlier(receipt)
        arguments = {**job["inputs"], **named_outputs, **job["record"]["parameters"], **job["context"]}
        validate_call(resolve_name(job["function"]))(**arguments)
        issue(receipt, Path(job["root"]), job["record"], _as_paths(job["inputs"]), outputs)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        place = error.filename or job["root"]
        raise AuditError(
            f"{place}: {cause}. Mend that and run the same command: finished jobs are kept."
        ) from None


def _as_paths(files: Mapping[str, str | list[str]]) -> dict[str, list[Path]]:
    return {
        name: list(map(Path, [paths] if isinstance(paths, str) else paths)) for name, paths in files.items()
    }


def main() -> None:
    # Jobs are short and make few cycles; collecting at the usual pace slows large imports by a quarter.
    gc.set_threshold(200_000, 50, 100)
    job = json.load(sys.stdin)
    started = time.monotonic()
    try:
        run(job)
    except AuditError as error:
        print(error, file=sys.stderr)
        with suppress(OSError):  # The disk may be full.
            write_json(Path(job["log"]), {"failure": str(error), "status": error.exit_status})
        sys.exit(error.exit_status)
    usage = resource.getrusage(resource.RUSAGE_SELF)
    costs = {
        "seconds": round(time.monotonic() - started, 2),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 2),
        "peak_mb": usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10),
    }
    write_json(Path(job["log"]), costs)
    gc.freeze()  # or leaving would walk every object once more


if __name__ == "__main__":
    main()
