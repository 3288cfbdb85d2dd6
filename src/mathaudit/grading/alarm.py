"""The time limit of the symbolic rules that are not ours: Math-Verify's own, which is a signal."""

import threading
from collections.abc import Callable
from typing import TypeVar

from math_verify.errors import TimeoutException
from math_verify.utils import timeout

__all__ = ["SECONDS", "TimeoutException", "need_main_thread", "within_limit"]

SECONDS = 5
Result = TypeVar("Result")


def need_main_thread(rule: str) -> None:
    if threading.current_thread() is not threading.main_thread():
        raise RuntimeError(f"{rule} limits its time by a signal, so it needs a main thread; use processes")


def within_limit(work: Callable[[], Result]) -> Result:
    result: Result = timeout(SECONDS)(work)()
    return result
