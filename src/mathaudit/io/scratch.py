"""Drafts and temporary folders, named after their process so that a later run can clear a killed one's.

No lock is used: some shared file systems have none, and others keep each node's locks to itself.
"""

import hashlib
import os
import platform
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

DRAFT_PREFIX = ".draft-"
_TEMPORARY_PREFIX = "mathaudit-"
_OWNED = re.compile(r"(?:\.draft|mathaudit)-(?P<machine>[0-9a-f]{12})-(?P<process>[0-9]{1,9})-")


def own_name(ending: str = "", prefix: str = DRAFT_PREFIX) -> str:
    return f"{prefix}{_machine()}-{os.getpid()}-{ending}"


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    """A folder for the length of the block: with the system's temporary files, or hidden `inside` one."""
    parent = inside or Path(gettempdir())
    clear_once(parent)
    try:
        folder = TemporaryDirectory(
            prefix=own_name("", DRAFT_PREFIX if inside else _TEMPORARY_PREFIX), dir=parent
        )
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(parent)) from None
    with folder as path:
        yield Path(path)


def clear_leftovers(folder: Path) -> None:
    """Remove what this machine's ended processes left in a folder."""
    with suppress(OSError):
        for path in folder.iterdir():
            if is_local(path) and not is_running(int(path.name.split("-")[2])):
                remove(path)


clear_once = cache(clear_leftovers)


def is_owned(path: Path) -> bool:
    return bool(_OWNED.match(path.name))


def is_local(path: Path) -> bool:
    """Whether a process of this machine made it. Only then can we tell if that has ended."""
    owner = _OWNED.match(path.name)
    return owner is not None and owner["machine"] == _machine()


def is_running(process: int) -> bool:
    if process == os.getpid():
        return True
    import psutil

    try:
        return bool(psutil.Process(process).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:  # Another user's process may be hidden.
        return bool(psutil.pid_exists(process))


def remove(path: Path) -> None:
    """As far as that is allowed: another run may be removing it too."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


@cache
def _machine() -> str:
    """Where a process's number means the same process. On Linux, nodes and containers may share a name."""
    marks = [platform.node()]
    with suppress(OSError):
        marks += [
            Path("/proc/sys/kernel/random/boot_id").read_text(encoding="ascii"),
            str(Path("/proc/self/ns/pid").readlink()),
        ]
    return hashlib.sha256(repr(marks).encode()).hexdigest()[:12]
