"""Processes that run one job after another, so that a build on one machine loads each library once or twice.

Snakemake still decides what runs and when. A job's command reaches them by a socket in a private folder.
"""

import atexit
import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from tempfile import TemporaryDirectory
from typing import Any

from mathaudit.errors import AuditError
from mathaudit.workflow.handover import ADDRESS_VARIABLE
from mathaudit.workflow.job_log import record_failure

# Python seldom gives memory back, so a runner that grew past this is replaced.
MAX_KEPT_MB = 800


class _Runner:
    def __init__(self, environment: dict[str, str]) -> None:
        self.environment = environment
        self.packages: set[str] = set()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mathaudit.workflow.job"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
        )

    def run(self, job: dict[str, Any]) -> tuple[int, bool]:
        """The job's exit status, and whether this runner is fit for another."""
        assert self.process.stdin and self.process.stdout
        self.packages.add(_package_of(job))
        with suppress(BrokenPipeError):
            self.process.stdin.write(json.dumps(job).encode() + b"\n")
            self.process.stdin.flush()
        if reply := self.process.stdout.readline():
            status, peak_mb = json.loads(reply)
            return status, status == 0 and peak_mb <= MAX_KEPT_MB
        if self.process.wait() == -9:
            cause = f"The job {job['record']['rule']} was killed, perhaps for lack of memory."
            record_failure(job["log"], AuditError(f"{cause} Try fewer --cores: finished jobs are kept."))
        return 1, False


class Runners:
    def __init__(self) -> None:
        self._idle: list[_Runner] = []
        self._lock = threading.Lock()

    def run(self, job: dict[str, Any], environment: dict[str, str]) -> int:
        runner = self._take(job, environment)
        status, is_fit = runner.run(job)
        if is_fit:
            with self._lock:
                self._idle.append(runner)
        else:
            runner.process.communicate()
        return status

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().process.communicate()

    def _take(self, job: dict[str, Any], environment: dict[str, str]) -> _Runner:
        """Libraries read their count of threads from the environment once, so it must be the job's."""
        with self._lock:
            fitting = [r for r in self._idle if r.environment == environment and r.process.poll() is None]
            if not fitting:
                return _Runner(environment)
            runner = max(fitting, key=lambda runner: _package_of(job) in runner.packages)
            self._idle.remove(runner)
            return runner


def _package_of(job: dict[str, Any]) -> str:
    return str(job["function"]).split(".")[1]


def start() -> None:
    """Serve the jobs that this process starts, until it ends. Without a socket, each runs by itself."""
    runners = Runners()

    class Handler(StreamRequestHandler):
        def handle(self) -> None:
            status = runners.run(*json.loads(self.rfile.readline()))
            with suppress(ConnectionError):  # The build was interrupted.
                self.wfile.write(b"%d\n" % status)

    class Server(ThreadingUnixStreamServer):
        daemon_threads = True
        request_queue_size = socket.SOMAXCONN

    with suppress(OSError):  # The path of a socket has about 100 bytes at most.
        folder = TemporaryDirectory(prefix="mathaudit-")
        atexit.register(folder.cleanup)
        address = str(Path(folder.name, "jobs"))
        threading.Thread(target=Server(address, Handler).serve_forever, daemon=True).start()
        atexit.register(runners.close)
        os.environ[ADDRESS_VARIABLE] = address
