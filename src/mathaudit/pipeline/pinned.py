"""The pins of an audit, and the folders in which to look for them."""

import os
from collections.abc import Sequence
from pathlib import Path

from mathaudit.bundle import ROOT
from mathaudit.errors import BadInput
from mathaudit.pipeline.settings import Settings
from mathaudit.sources.digest import sha256_of
from mathaudit.sources.pins import Pin


def pins_of(settings: Settings) -> dict[str, Pin]:
    """Each file that the audit reads. A local file with no hash is pinned to its present bytes."""
    pins = {}
    for reference in settings.files():
        source, file = reference.split("/")
        pin = settings.sources[source].pin(source, file)
        if pin.sha256 is None:
            if pin.folder is None:
                raise BadInput(
                    f"Source {reference} has no sha256, which a download needs. "
                    f"To add it: mathaudit pin {source} {pin.revision} --configfile YOUR_CONFIG"
                )
            path = pin.folder / pin.path
            if not path.is_file():
                raise BadInput(f"{path}: no such file (source {reference})")
            pin = pin.model_copy(update={"sha256": sha256_of(path)})
        pins[reference] = pin
    return pins


def mirrors_of(settings: Settings, bases: Sequence[Path] = ()) -> list[Path]:
    """MATHAUDIT_MIRROR, then the config's. A relative one starts at `bases`, here or at the checkout."""
    named = [Path(folder) for folder in os.environ.get("MATHAUDIT_MIRROR", "").split(os.pathsep) if folder]
    folders = [
        (base / mirror.expanduser()).resolve()
        for mirror in (*named, *settings.mirrors)
        for base in (*bases, Path.cwd(), ROOT)
    ]
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]
