"""Stage: put a pinned file in place, from a mirror, a local folder or its publisher."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from mathaudit.atomic import draft_of
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.sources.digest import sha256_of
from mathaudit.sources.pins import Pin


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
            from mathaudit.sources.hub import export_rows

            export_rows(pin, target)
        else:
            from mathaudit.sources.download import download

            download(pin.address, target)
    except ConnectionError as error:
        raise CheckFailed(
            f"Cannot fetch {pin.source}/{pin.file} from {pin.address}: {error}\n"
            f"  With a mirror: put the file at MIRROR/{pin.location}, and set MATHAUDIT_MIRROR=MIRROR.\n"
            "  Without data: `make sample` or `mathaudit run --configfile sample` audits the bundled sample."
        ) from None
    return pin.address
