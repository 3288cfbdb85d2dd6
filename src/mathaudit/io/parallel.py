"""An ordered map over a stream, on all cores and in bounded memory."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import TypeVar

from mathaudit.errors import AuditError

BATCH_ITEMS = 500
BATCH_SIZE = 500_000
# Up to this many batches are done sooner than a pool starts.
FEW_BATCHES = 4
BATCHES_AHEAD = 3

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
    """As `map`. The function, the batches and the results must pickle. Close it to stop the workers early."""
    jobs = jobs or usable_cores()
    batches = iter(batches)
    opening = list(islice(batches, FEW_BATCHES + 1))
    if jobs == 1 or len(opening) <= FEW_BATCHES:
        yield from map(function, chain(opening, batches))
        return
    # Not forked, since Arrow and tqdm may have started threads.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    pending: deque[Future[R]] = deque()
    try:
        for batch in chain(opening, batches):
            pending.append(pool.submit(function, batch))
            if len(pending) >= BATCHES_AHEAD * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise AuditError(
            "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
