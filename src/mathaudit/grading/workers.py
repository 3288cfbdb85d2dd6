"""A few lasting worker processes, shared by all threads, each replaced when it passes a limit.

They are plain subprocesses: `multiprocessing` imports the caller's script again, and is closed to daemons.
"""

import atexit
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from mathaudit.grading.outcomes import Outcome

MAX_WORKERS = 4


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mathaudit.grading.worker", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,  # a buffer has a lock, which a forked child could inherit shut
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "PYTHONHASHSEED": "0"},
            start_new_session=True,  # Ctrl-C is for the caller
        )
        self.ready = False

    def ask(self, request: bytes) -> bytes:
        """The reply, or nothing if the process ended first."""
        assert self.process.stdin
        if not (self.ready or self._line()):
            raise RuntimeError("the process that compares symbolic answers did not start")
        self.ready = True
        with suppress(BrokenPipeError):
            while request:
                request = request[self.process.stdin.write(request) :]
        return self._line()

    def _line(self) -> bytes:
        assert self.process.stdout
        line = b""
        while not line.endswith(b"\n"):
            if not (more := self.process.stdout.read(4096)):
                return b""
            line += more
        return line

    def close_pipes(self) -> None:
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            pipe.close()

    def stop(self) -> int:
        self.process.kill()
        self.close_pipes()
        return self.process.wait()


class _Pool:
    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.turns = threading.Semaphore(min(MAX_WORKERS, cores or 1))
        self.lock = threading.Lock()
        self.idle: list[_Worker] = []
        self.all: set[_Worker] = set()

    def ask(self, request: bytes) -> tuple[Outcome, str]:
        with self.turns:
            # A worker may have been killed from outside, which says nothing of this answer.
            for fresh in (False, True):
                worker = self._take(fresh)
                reply = b""
                try:
                    reply = worker.ask(request)
                finally:
                    status = None if reply else self._discard(worker)
                if reply:
                    self.idle.append(worker)
                    outcome, reason = json.loads(reply)
                    return Outcome(outcome), reason
                if status == -signal.SIGPROF:
                    return Outcome.TIMED_OUT, "over the limit of processor time"
        return Outcome.TIMED_OUT, "over the limit of memory"

    def _take(self, fresh: bool) -> _Worker:
        with self.lock:
            if self.idle and not fresh:
                return self.idle.pop()
            self.all.add(worker := _Worker())
            return worker

    def _discard(self, worker: _Worker) -> int:
        with self.lock:
            self.all.discard(worker)
            return worker.stop()


_pool = _Pool()


def compare_in_worker(gold: str, answer: str, seconds: float) -> tuple[Outcome, str]:
    """`seconds` is the worker's processor time, so waiting, start-up and other load do not count."""
    return _pool.ask(json.dumps([gold, answer, seconds]).encode() + b"\n")


def _start_afresh() -> None:
    """A forked child must not talk to its parent's workers."""
    global _pool
    for worker in _pool.all:
        worker.close_pipes()
        worker.process.returncode = 0
    _pool = _Pool()


@atexit.register
def _stop_all() -> None:
    for worker in list(_pool.all):
        worker.process.kill()
        worker.process.wait()


os.register_at_fork(
    before=lambda: _pool.lock.acquire(),
    after_in_parent=lambda: _pool.lock.release(),
    after_in_child=_start_afresh,
)
