"""Put pinned files in place, in an audit or a mirror, from a mirror, a local folder or their publisher."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import AuditError, BadInput, CheckFailed
from mathaudit.io.files import draft_of, sha256_of, write_json
from mathaudit.io.pins import Pin


def fetch(pin: Pin, destination: Path, mirrors: Sequence[Path] = ()) -> None:
    """Only bytes that match the pin reach `destination`."""
    with draft_of(destination) as draft:
        check_pin(pin, draft, origin=obtain(pin, draft, mirrors))


def check_pin(pin: Pin, file: Path, origin: str) -> None:
    if (found := sha256_of(file)) != pin.sha256:
        advice = f"\nIf you meant to change it: mathaudit pin {pin.source} --configfile YOUR_CONFIG"
        raise CheckFailed(
            f"{pin.source}/{pin.file} from {origin} does not match its pin.\n"
            f"  pinned SHA-256: {pin.sha256}\n  found SHA-256:  {found}{advice if pin.folder else ''}"
        )


def obtain(pin: Pin, target: Path, mirrors: Sequence[Path] = ()) -> str:
    """Write the file's bytes, unchecked, and say where they came from."""
    own = [pin.folder / pin.path] if pin.folder else []
    for copy in own + [mirror / pin.location for mirror in mirrors]:
        if copy.is_file():
            shutil.copyfile(copy, target)
            return str(copy)
    if own:
        raise BadInput(f"{own[0]}: no such file (source {pin.source}/{pin.file})")
    assert pin.address
    try:
        # Imported here, since a build from a mirror needs neither library.
        if pin.hub:
            from mathaudit.io.download import export_rows

            export_rows(pin, target)
        else:
            from mathaudit.io.download import download

            download(pin.address, target)
    except ConnectionError as error:
        raise CheckFailed(
            f"Cannot fetch {pin.source}/{pin.file} from {pin.address}: {error}\n"
            f"  With a mirror: put the file at MIRROR/{pin.location}, and set MATHAUDIT_MIRROR=MIRROR.\n"
            "  Without data: `make sample` or `mathaudit run --configfile sample` audits the bundled sample."
        ) from None
    return pin.address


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
