"""The command of every job: hand it to the build's runners or, where there are none, run it here."""

import json
import os
import socket
import sys
from typing import Any

ADDRESS_VARIABLE = "MATHAUDIT_RUNNERS"


def main() -> int:
    job = json.load(sys.stdin)
    try:
        return _status_of(job)
    except KeyboardInterrupt:
        from mathaudit.workflow.job_log import Interrupted, record_failure

        record_failure(job["log"], Interrupted("Interrupted. Run the same command: finished jobs are kept."))
        return Interrupted.exit_status


def _status_of(job: dict[str, Any]) -> int:
    if not (address := os.environ.get(ADDRESS_VARIABLE)):
        from mathaudit.workflow.job import run_alone

        return run_alone(job)
    with socket.socket(socket.AF_UNIX) as runners:
        runners.connect(address)
        runners.sendall(json.dumps([job, dict(os.environ)]).encode() + b"\n")
        return int(runners.makefile().readline() or 1)


if __name__ == "__main__":
    sys.exit(main())
