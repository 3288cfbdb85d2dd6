import os
from contextlib import closing
from itertools import count, islice

import pytest

from mathaudit.errors import AuditError
from mathaudit.io.parallel import BATCH_ITEMS, BATCH_SIZE, batched, ordered_map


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
