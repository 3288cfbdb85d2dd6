"""However a command ends, its user gets at most one message, and an exit status that tells why."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from mathaudit.errors import AuditError, BadInput
from mathaudit.io.signals import Interrupted, was_stopped

# What a shell reports of any tool whose reader has left, as in `| head`.
CLOSED_PIPE = 141


@contextmanager
def plain_interruptions() -> Iterator[None]:
    """End on a signal or a closed pipe."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        if isinstance(error, Interrupted):
            _stop(error)
        if isinstance(error, KeyboardInterrupt) or was_stopped():
            _stop(Interrupted())
        if isinstance(error, BrokenPipeError):
            _leave(CLOSED_PIPE)
        raise


@contextmanager
def plain_endings() -> Iterator[None]:
    """End on those, and on any fault that is not the program's own."""
    try:
        with plain_interruptions():
            yield
    except AuditError as error:
        _stop(error)
    except OSError as error:  # A full disk, or a folder that cannot be written.
        cause = "is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror or error
        _stop(BadInput(f"{error.filename}: {cause}" if error.filename else str(cause)))


def _stop(error: AuditError) -> NoReturn:
    with suppress(OSError):  # The terminal may be gone.
        print(f"mathaudit: {error}", file=sys.stderr)
    _leave(error.exit_status)


def _leave(status: int) -> NoReturn:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, complain, and change the status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
