"""The pins of an audit, and the mirrors that hold them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from mathaudit.bundle import ROOT
from mathaudit.config.loading import load_settings, read_config
from mathaudit.config.local_logs import with_local_logs
from mathaudit.config.settings import Settings
from mathaudit.errors import BadInput
from mathaudit.io.fetch import Outcome, fill_mirror
from mathaudit.io.files import sha256_of
from mathaudit.io.pins import Pin


def pins_of(settings: Settings) -> dict[str, Pin]:
    """Each file that the audit reads, but shards. A local one with no hash is pinned as it is now."""
    pins = {}
    for reference in settings.files():
        if (pin := settings.pin(reference)).is_sharded:
            continue
        if pin.sha256 is None:
            if pin.folder is None:
                raise BadInput(
                    f"Source {reference} has no sha256, which a download needs. "
                    f"To add it: mathaudit pin {pin.source} {pin.revision} --configfile YOUR_CONFIG"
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


def known_labels(file: Path) -> tuple[Path | None, str | None]:
    """A copy on this machine that matches its pin, and a remark for the user. Nothing is downloaded."""
    settings = load_settings({})
    assert settings.keys and settings.keys.labels
    pins, labels = pins_of(settings), settings.keys.labels
    if not file.is_file() or sha256_of(file) != pins[settings.keys.splits[labels.split]].sha256:
        return None, None
    pin = pins[labels.file]
    for folder in (Path("results", settings.name, "raw"), *mirrors_of(settings)):
        if (copy := folder / pin.location).is_file() and sha256_of(copy) == pin.sha256:
            return copy, f"skipping the items that {pin.source} removes or revises; --no-labels keeps them"
    return None, (
        f"warning: {pin.source} removes or revises some of these items, but no copy of it was found. "
        "To skip them, fetch it with `mathaudit mirror DIR` "
        "and set MATHAUDIT_MIRROR=DIR, or give --labels FILE."
    )


def mirror_config(path: Path, folder: Path) -> Iterator[Outcome]:
    """The files that the audit reads, and any others that have a hash. Shards are never copied."""
    settings = with_local_logs(load_settings(read_config(path), [path.resolve()]))
    hashed = {
        f"{name}/{file}": source.pin(name, file)
        for name, source in settings.sources.items()
        for file, entry in source.files.items()
        if entry.sha256 and not source.pin(name, file).is_sharded
    }
    return fill_mirror(folder, (hashed | pins_of(settings)).values(), mirrors_of(settings))
