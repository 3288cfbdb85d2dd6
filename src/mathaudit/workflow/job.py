"""Run a job that is described as JSON, and issue its receipt."""

import gc
import json
import os
import resource
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import validate_call

from mathaudit.errors import AuditError
from mathaudit.io.files import write_json
from mathaudit.provenance.receipts import issue, retire_earlier
from mathaudit.workflow.garbage import collect_seldom
from mathaudit.workflow.job_log import record_failure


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


def run_alone(job: Mapping[str, Any]) -> int:
    collect_seldom()
    if error := _run_and_log(job):
        print(error, file=sys.stderr)
    return error.exit_status if error else 0


def serve() -> None:
    """Be a runner: for each line that describes a job, a line with its exit status and the peak of memory."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    collect_seldom()
    replies = os.dup(1)
    os.dup2(2, 1)
    for line in sys.stdin:
        error = _run_and_log(json.loads(line))
        with suppress(BrokenPipeError):
            os.write(replies, b"[%d, %d]\n" % (error.exit_status if error else 0, _peak_mb()))


def _run_and_log(job: Mapping[str, Any]) -> AuditError | None:
    started, cpu_before = time.monotonic(), time.process_time()
    try:
        run(job)
    except AuditError as error:
        record_failure(job["log"], error)
        return error
    costs = {
        "seconds": round(time.monotonic() - started, 2),
        "cpu_seconds": round(time.process_time() - cpu_before, 2),
        "peak_mb": _peak_mb(),
    }
    write_json(Path(job["log"]), costs)
    gc.collect()
    gc.freeze()  # What is left is mostly libraries, which later jobs need not walk again.
    return None


def _peak_mb() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (
        2**20 if sys.platform == "darwin" else 2**10
    )


if __name__ == "__main__":
    serve()
