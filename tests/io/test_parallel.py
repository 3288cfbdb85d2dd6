import os
import subprocess
import sys
from contextlib import closing
from itertools import count, islice

import pytest

from mathaudit.errors import AuditError
from mathaudit.io.parallel import BATCH_ITEMS, BATCH_SIZE, OutOfTime, Pool, batched, ordered_map


def test_batches_end_by_count_or_size():
    assert list(map(len, batched("a" * (BATCH_ITEMS + 1), len))) == [BATCH_ITEMS, 1]
    assert list(batched([1, BATCH_SIZE, 2], int)) == [[1, BATCH_SIZE], [2]]


def test_an_endless_stream_is_mapped_in_order_and_read_little_ahead():
    numbers = count()
    with closing(ordered_map(str, numbers, jobs=2)) as results:
        assert list(islice(results, 50)) == list(map(str, range(50)))
    assert next(numbers) < 60


def test_a_few_batches_start_no_pool():
    assert set(ordered_map(lambda _: os.getpid(), range(3), jobs=2)) == {os.getpid()}


def test_a_dead_worker_is_one_message():
    with pytest.raises(AuditError, match="worker process"):
        list(ordered_map(os._exit, [1] * 10, jobs=2))


def test_a_workers_exception_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(ordered_map(int, "123456x", jobs=2))


def test_large_batches_arrive_whole_whatever_a_worker_prints():
    batches = [bytes([n]) * 1_000_000 for n in range(6)]
    assert list(ordered_map(bytes, batches, jobs=2)) == batches
    assert list(ordered_map(os.system, ["echo noise"] * 6, jobs=2)) == [0] * 6


def test_a_worker_lasts_until_it_passes_its_processor_time():
    pool = Pool(1, memory=1 << 30)
    first = pool.call(os.getpid)
    pool.call_limited("time:sleep", 0.5, seconds=0.2)
    assert pool.call(os.getpid) == first
    with pytest.raises(OutOfTime):
        pool.call_limited("math:factorial", 10**8, seconds=0.2)
    assert pool.call(os.getpid) != first
    pool.stop()


def test_the_map_needs_no_main_guard_and_no_fork(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import concurrent.futures.thread, os, sys\n"
        "del os.fork, os.register_at_fork\n"
        "sys.modules['resource'] = None\n"
        "from mathaudit.io.parallel import ordered_map\n"
        "print(sum(ordered_map(abs, range(10), jobs=2)))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("45\n", "")
