"""Ctrl-C, SIGTERM and SIGHUP all raise KeyboardInterrupt in a command, so that it clears up after itself."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from mathaudit.errors import AuditError
from mathaudit.io.scratch import is_running

_SIGNALS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
# One signal often comes twice: to the whole group, and from the parent.
_ECHO_SECONDS = 2
_GRACE_SECONDS = 10


@dataclass
class _State:
    heard: list[signal.Signals] = field(default_factory=list)
    received: signal.Signals | None = None
    when: float = 0
    on_stop: Callable[[], None] = lambda: None


_state = _State()


class Interrupted(AuditError):
    def __init__(self, advice: str = "") -> None:
        cause = _state.received or signal.SIGINT
        said = "Interrupted." if cause == signal.SIGINT else f"Stopped by {cause.name}."
        super().__init__(f"{said} {advice}".strip())
        self.exit_status = 128 + cause


def was_stopped() -> bool:
    """Libraries turn a KeyboardInterrupt into errors of their own, so the exception does not tell."""
    return _state.received is not None


@contextmanager
def listening() -> Iterator[None]:
    """A signal that the caller ignores, as `nohup` does, stays ignored."""
    before = {one: handler for one in _SIGNALS if (handler := signal.getsignal(one)) != signal.SIG_IGN}
    _state.heard, _state.received = list(before), None
    listen_again()
    try:
        yield
    finally:
        _state.heard = []
        for one, handler in before.items():
            signal.signal(one, handler)


def listen_again() -> None:
    """Take the signals back from a library that has set its own handler."""
    for one in _state.heard:
        signal.signal(one, _stop)


@contextmanager
def passed_on() -> Iterator[None]:
    """A signal also stops the processes started in the block, which then waits for them to clear up."""
    import psutil

    earlier, stopped = set(psutil.Process().children(recursive=True)), []

    def stop_children() -> None:
        for child in set(psutil.Process().children(recursive=True)) - earlier:
            with suppress(psutil.Error):
                child.terminate()
                stopped.append(child.pid)

    outer, _state.on_stop = _state.on_stop, stop_children
    try:
        yield
    finally:
        _state.on_stop = outer
        while any(map(is_running, stopped)) and time.monotonic() < _state.when + _GRACE_SECONDS:
            time.sleep(0.02)


def _stop(number: int, _frame: object) -> None:
    if was_stopped() and time.monotonic() < _state.when + _ECHO_SECONDS:
        return
    _state.received, _state.when = signal.Signals(number), time.monotonic()
    _state.on_stop()
    raise KeyboardInterrupt
