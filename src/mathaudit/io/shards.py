"""The list that pins a folder of shards: each one's name, size and hash. The shards are never copied."""

import hashlib
import json
import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mathaudit.io.files import sha256_of, write_text
from mathaudit.io.formats import faults_of
from mathaudit.io.terminal import with_progress

_READERS = 8
# A file may change again within one tick of its file system's clock, so a hash of so new a file is not kept.
_SETTLED_NS = 2 * 10**9
_SAVE_SECONDS = 30


class Shard(NamedTuple):
    name: str
    """Its path from the corpus's folder."""
    bytes: int
    sha256: str

    @property
    def content(self) -> str:
        """The same for shards that read alike: those with the same bytes and the same ending."""
        return hashlib.sha256(json.dumps([self.sha256, Path(self.name).suffixes[-2:]]).encode()).hexdigest()


def list_text(shards: Sequence[Shard]) -> str:
    return "".join(json.dumps(shard._asdict()) + "\n" for shard in shards)


def list_sha256(shards: Sequence[Shard]) -> str:
    return hashlib.sha256(list_text(shards).encode()).hexdigest()


def read_list(file: Path) -> list[Shard]:
    return [Shard(**json.loads(line)) for line in file.read_bytes().splitlines()]


def hashes_of(files: Sequence[Path]) -> Iterator[str]:
    """Read several files at once, and yield their hashes in order."""
    with ThreadPoolExecutor(_READERS) as pool:
        yield from with_progress(pool.map(_hash, files), "shards hashed")


def _hash(file: Path) -> str:
    with faults_of(file):
        return sha256_of(file)


def hashed(folder: Path, names: Sequence[str]) -> list[Shard]:
    """Only shards whose size or times have changed since they were last hashed are read."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "mathaudit", "shards")
    memory = cache / f"{hashlib.sha256(bytes(folder.resolve())).hexdigest()[:32]}.json"
    try:
        known = json.loads(memory.read_bytes())
    except (OSError, ValueError):
        known = {}
    settled, stamps = time.time_ns() - _SETTLED_NS, {name: _stamp(folder / name) for name in names}
    hashes = {name: known[name][-1] for name in names if known.get(name, [])[:-1] == stamps[name]}
    new, saved = [name for name in names if name not in hashes], time.monotonic()
    for name, sha256 in zip(new, hashes_of([folder / name for name in new]), strict=True):
        hashes[name] = sha256
        if stamps[name][-1] < settled:
            known[name] = [*stamps[name], sha256]
        if name == new[-1] or time.monotonic() > saved + _SAVE_SECONDS:
            saved = time.monotonic()
            with suppress(OSError):  # A home that cannot be written costs only time.
                write_text(memory, json.dumps(known))
    return [Shard(name, stamps[name][0], hashes[name]) for name in names]


def _stamp(file: Path) -> list[int]:
    """The last is the time of change, which `cp -p` and `touch` cannot set back."""
    with faults_of(file):
        status = file.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
