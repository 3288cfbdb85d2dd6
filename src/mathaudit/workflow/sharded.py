"""A corpus in shards, as a build plans it: its pin, and the groups of shards that are still to scan."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from mathaudit.config.shards import folder_of, shards_of
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io.files import write_text
from mathaudit.io.pins import Pin
from mathaudit.io.shards import list_sha256, list_text, read_list

GROUP_BYTES = 2**28
GROUP_SHARDS = 100


class Sharded:
    def __init__(self, pin: Pin, kept: Path, is_job: bool) -> None:
        """A cluster's job plans again. It takes the build's list, since shards may have come meanwhile."""
        assert pin.folder
        self.pattern = (pin.folder / pin.path).resolve()
        self.folder = folder_of(self.pattern)
        self.list = kept / pin.source / f"{pin.file}.shards.jsonl"
        if Path.cwd().is_relative_to(self.folder) and (self.pattern.is_dir() or "**" in pin.path):
            raise BadInput(
                f"{self.pattern}: holds the working folder, whose results would be scanned as shards. "
                "Build with a --directory outside it, or name the shards with a glob"
            )
        self.shards = read_list(self.list) if is_job else shards_of(self.pattern)
        sha256 = list_sha256(self.shards)
        if pin.sha256 not in (None, sha256):
            raise CheckFailed(
                f"The shards of {pin.source}/{pin.file} in {self.pattern} do not match their pin"
                f"{self._changes(pin.sha256)}.\n"
                f"If you meant to change them: mathaudit pin {pin.source} --configfile YOUR_CONFIG"
            )
        self.pin = pin.model_copy(update={"path": str(self.list.absolute()), "sha256": sha256})
        """That of the list, which stands for the shards under `raw/`."""

    def _changes(self, pinned: str | None) -> str:
        if not self.list.is_file() or list_sha256(before := read_list(self.list)) != pinned:
            return ""
        old, new = ({shard.name: shard for shard in shards} for shards in (before, self.shards))
        names = sorted(name for name in old | new if old.get(name) != new.get(name))
        said = [f"{n} is {'new' if n not in old else 'changed' if n in new else 'gone'}" for n in names[:5]]
        return f": {', '.join(said)}" + f", and {len(names) - 5:,} more" * (len(names) > 5)

    def save_list(self) -> None:
        """One that has not changed keeps its date."""
        if not self.list.is_file() or self.list.read_bytes() != list_text(self.shards).encode():
            write_text(self.list, list_text(self.shards))

    def groups_to_scan(self, kept: Path, size: int | None) -> Iterator[str]:
        """Each as `FIRST-STOP-HASH`: a stretch of the list, with `size` shards that `kept` has no scan of."""
        scanned = {file.stem for file in kept.glob("*.json")}
        groups: list[list[int]] = []
        room = 0
        for at, shard in enumerate(self.shards):
            if shard.content not in scanned:
                scanned.add(shard.content)
                if (
                    not groups
                    or len(groups[-1]) == (size or GROUP_SHARDS)
                    or (not size and shard.bytes > room)
                ):
                    groups.append([])
                    room = GROUP_BYTES
                groups[-1].append(at)
                room -= shard.bytes
        for group in groups:
            digest = hashlib.sha256("".join(self.shards[at].content for at in group).encode()).hexdigest()
            yield f"{group[0]}-{group[-1] + 1}-{digest[:8]}"
