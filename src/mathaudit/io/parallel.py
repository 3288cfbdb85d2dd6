"""Worker processes: calls under limits of processor time and memory, and an ordered map on all cores.

Workers are plain subprocesses that exchange pickles over pipes. `multiprocessing` would import the caller's
script again, and cannot be used from a daemon. Forking is unsafe once Arrow or tqdm has started a thread.
"""

import atexit
import faulthandler
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any, TypeVar
from weakref import WeakSet

from mathaudit.errors import AuditError

BATCH_ITEMS = 500
BATCH_SIZE = 500_000
# Up to this many batches are done sooner than a pool starts.
FEW_BATCHES = 4
BATCHES_AHEAD = 3

# Windows has no timer of processor time, and no limit of memory that Python can set.
HAS_LIMITS = hasattr(signal, "setitimer")

_OUT_OF_TIME = -signal.SIGPROF if HAS_LIMITS else 1
_READY = b"ready\n"
_LENGTH_BYTES = 8

T = TypeVar("T")
R = TypeVar("R")


def collect_seldom() -> None:
    """Run the garbage collector less often in this process. Its usual pace slows big imports by a quarter."""
    gc.set_threshold(200_000, 50, 100)
    atexit.register(gc.freeze)  # or leaving would walk every object once more


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batched(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Runs of items, each ended by its count or by its summed size, in characters or bytes."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if len(batch) == BATCH_ITEMS or size >= BATCH_SIZE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def ordered_map(
    function: Callable[[T], R], batches: Iterable[T], jobs: int | None = None
) -> Generator[R, None, None]:
    """As `map`, in bounded memory. Close it to stop the workers early.

    The function, the batches and the results must pickle, and none may be defined in `__main__`.
    """
    jobs = jobs or usable_cores()
    batches = iter(batches)
    opening = list(islice(batches, FEW_BATCHES + 1))
    if jobs == 1 or len(opening) <= FEW_BATCHES:
        yield from map(function, chain(opening, batches))
        return
    pool, threads = Pool(jobs), ThreadPoolExecutor(jobs)
    pending: deque[Future[R]] = deque()
    try:
        for batch in chain(opening, batches):
            pending.append(threads.submit(pool.call, function, batch))
            if len(pending) >= BATCHES_AHEAD * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        try:
            threads.shutdown(cancel_futures=True)
        finally:
            pool.stop()


class WorkerKilled(AuditError):
    """A worker ended before it replied."""


class OutOfTime(WorkerKilled):
    """A worker passed its limit of processor time."""


class Pool:
    """Up to `size` lasting workers, started when needed, shared by all threads and replaced when they die.

    `memory` limits each worker, in bytes. `setup` names a function, as `module:function`, that each worker
    calls first. On Windows, memory has no limit, and time is by the clock.
    """

    def __init__(self, size: int, *, memory: int = 0, setup: str = "") -> None:
        self._size = size
        self._arguments = str(memory), setup
        self._turns = threading.Semaphore(size)
        self._idle: list[_Worker] = []
        self._workers: set[_Worker] = set()
        with _lock:
            _pools.add(self)

    def call(self, function: Callable[..., R], *arguments: object) -> R:
        """Call a function in a worker, and return its result or raise its exception."""
        result: R = self._ask((function, arguments, 0))
        return result

    def call_limited(self, name: str, *arguments: object, seconds: float) -> Any:
        """Call the function named `module:function`, which this process need not import.

        `seconds` is the worker's processor time, so waiting, start-up, imports and other load do not count.
        """
        try:
            return self._ask((name, arguments, seconds))
        except OutOfTime:
            raise
        except WorkerKilled:  # Perhaps from outside, which says nothing of this call.
            return self._ask((name, arguments, seconds), fresh=True)

    def stop(self) -> None:
        self._idle.clear()
        for worker in list(self._workers):
            self._discard(worker)

    def _ask(self, request: object, *, fresh: bool = False) -> Any:
        message = pickle.dumps(request)
        with self._turns:
            worker, reply = self._take(fresh), None
            try:
                reply = worker.ask(message)
            finally:
                if reply:
                    self._idle.append(worker)
                else:  # Also on Ctrl-C, or the next request would get this one's reply.
                    self._discard(worker)
        if not reply:
            if worker.process.returncode == _OUT_OF_TIME:
                raise OutOfTime("a worker process passed its limit of processor time")
            raise WorkerKilled("a worker process was killed, perhaps for lack of memory; try fewer --jobs")
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return result

    def _take(self, fresh: bool) -> "_Worker":
        with _lock:
            if self._idle and not fresh:
                return self._idle.pop()
            self._workers.add(worker := _Worker(*self._arguments))
            return worker

    def _discard(self, worker: "_Worker") -> None:
        with _lock:
            self._workers.discard(worker)
            worker.process.kill()
            worker.close_pipes()
            worker.process.wait()

    def _disown(self) -> None:
        """Forget the workers without ending them."""
        for worker in self._workers:
            worker.close_pipes()
            worker.process.returncode = 0
        self._turns, self._idle, self._workers = threading.Semaphore(self._size), [], set()


class _Worker:
    def __init__(self, *arguments: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,  # a buffer has a lock, which a forked child could inherit shut
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "PYTHONHASHSEED": "0"},
            start_new_session=True,  # Ctrl-C is for the caller
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
        )
        assert self.process.stdin and self.process.stdout
        self._requests, self._replies = self.process.stdin, self.process.stdout
        self._ready = False

    def ask(self, request: bytes) -> bytes | None:
        """The reply, or None if the process ended first."""
        self._ready = self._ready or any(line.endswith(_READY) for line in self._replies)
        if not self._ready:
            if self.process.wait() > 0:
                raise RuntimeError("a worker process did not start")
            return None
        with suppress(OSError):  # A broken pipe, which Windows calls an invalid argument.
            _send(self._requests, request)
        if (reply := _receive(self._replies)) is None:
            self.process.wait()  # Killing a process that is on its way out could change its status.
        return reply

    def close_pipes(self) -> None:
        self._requests.close()
        self._replies.close()


def _send(pipe: IO[bytes], message: bytes) -> None:
    rest = memoryview(len(message).to_bytes(_LENGTH_BYTES) + message)
    while rest:
        rest = rest[pipe.write(rest) :]


def _receive(pipe: IO[bytes]) -> bytes | None:
    length = _read(pipe, _LENGTH_BYTES)
    return length and _read(pipe, int.from_bytes(length))


def _read(pipe: IO[bytes], size: int) -> bytes | None:
    """Exactly `size` bytes, or None if the pipe ends first."""
    parts = []
    while size and (part := pipe.read(size)):
        parts.append(part)
        size -= len(part)
    return None if size else b"".join(parts)


def _serve(memory: int, setup: str) -> None:
    """The main loop of a worker."""
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # Whatever a library prints must not mix with the replies.
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    if memory:
        _limit(memory)
    if setup:
        resolve_name(setup)()
    with suppress(OSError):
        replies.write(_READY)
        while request := _receive(sys.stdin.buffer):
            _send(replies, _reply_to(request))


def _reply_to(request: bytes) -> bytes:
    try:
        function, arguments, seconds = pickle.loads(request)
        if seconds:
            function = resolve_name(function)
            with _processor_limit(seconds) if HAS_LIMITS else _clock_limit(seconds):
                result = function(*arguments)
        else:
            result = function(*arguments)
        return pickle.dumps((result, None))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


@contextmanager
def _processor_limit(seconds: float) -> Iterator[None]:
    """The kernel ends this process when the time runs out, even in the middle of a long multiplication."""
    # The parent may have ignored or blocked the timers' signals.
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF, signal.SIGVTALRM])
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def _clock_limit(seconds: float) -> Iterator[None]:
    """This watchdog needs no interpreter lock, so it too ends a long multiplication. The status is 1."""
    with Path(os.devnull).open("wb") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


def _limit(memory: int) -> None:
    """Prepare this process for calls on untrusted input."""
    if HAS_LIMITS:
        import resource

        for limit, most in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
                resource.setrlimit(limit, (most, most))
    warnings.simplefilter("ignore")
    collect_seldom()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(0)


# Held while a worker starts or stops, and during a fork, which would copy a pipe that is half set up.
_lock = threading.Lock()
_pools: WeakSet[Pool] = WeakSet()


@atexit.register
def _stop_all() -> None:
    for pool in list(_pools):
        pool.stop()


def _after_fork() -> None:
    """A forked child must not talk to its parent's workers."""
    for pool in _pools:
        pool._disown()
    _lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_after_fork)

if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2])
