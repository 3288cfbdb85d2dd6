"""The command of every job: hand it to the build's runners or, where there are none, run it here."""

import json
import os
import signal
import socket
import sys

ADDRESS_VARIABLE = "MATHAUDIT_RUNNERS"


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    job = json.load(sys.stdin)
    if not (address := os.environ.get(ADDRESS_VARIABLE)):
        from mathaudit.pipeline.job import run_alone

        return run_alone(job)
    with socket.socket(socket.AF_UNIX) as runners:
        runners.connect(address)
        runners.sendall(json.dumps([job, dict(os.environ)]).encode() + b"\n")
        return int(runners.makefile().readline() or 1)


if __name__ == "__main__":
    sys.exit(main())
