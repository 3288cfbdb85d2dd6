"""Filling a folder with pinned files, for builds with no network."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.atomic import write_json
from mathaudit.errors import AuditError, BadInput
from mathaudit.sources.digest import sha256_of
from mathaudit.sources.fetch import fetch
from mathaudit.sources.pins import Pin

INDEX = "index.json"
FORMAT_VERSION = 1


class Outcome(NamedTuple):
    status: str
    """`added`, `kept`, `replaced` or `failed`."""
    file: Path
    error: AuditError | None = None


def fill_mirror(folder: Path, pins: Iterable[Pin], mirrors: Sequence[Path] = ()) -> Iterator[Outcome]:
    """One file that fails does not stop the others. The index keeps the files of other configs."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: is a file, not a folder")
    index = _read_index(folder)
    others = [mirror for mirror in mirrors if mirror.resolve() != folder.resolve()]
    for pin in pins:
        file = folder / pin.location
        status = "added" if not file.is_file() else "kept" if sha256_of(file) == pin.sha256 else "replaced"
        try:
            if status != "kept":
                fetch(pin, file, others)
        except AuditError as error:
            yield Outcome("failed", file, error)
            continue
        entry = {**pin.record(), "bytes": file.stat().st_size}
        if index.get(pin.location) != entry:
            index[pin.location] = entry
            write_json(
                folder / INDEX, {"format_version": FORMAT_VERSION, "files": dict(sorted(index.items()))}
            )
        yield Outcome(status, file)


def _read_index(folder: Path) -> dict[str, Any]:
    try:
        files = json.loads((folder / INDEX).read_bytes())["files"]
        return {location: entry for location, entry in files.items() if (folder / location).is_file()}
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadInput(f"{folder / INDEX}: is not a mirror's index; move it away and run again") from None
