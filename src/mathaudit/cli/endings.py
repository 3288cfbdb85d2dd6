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
def plain_endings() -> Iterator[None]:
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
        if isinstance(error, AuditError):
            _stop(error)
        if isinstance(error, OSError):  # A full disk, or a folder that cannot be written.
            cause = (
                "is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror or error
            )
            _stop(BadInput(f"{error.filename}: {cause}" if error.filename else str(cause)))
        raise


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
