"""A mirror of all that a config pins."""

from collections.abc import Iterator
from pathlib import Path

from mathaudit.pipeline.config import load_settings
from mathaudit.pipeline.config_file import read_config
from mathaudit.pipeline.pinned import mirrors_of, pins_of
from mathaudit.sources.mirror import Outcome, fill_mirror


def mirror_config(path: Path, folder: Path) -> Iterator[Outcome]:
    """The files that the audit reads, and any others that have a hash."""
    settings = load_settings(read_config(path), [path.resolve()])
    hashed = {
        f"{name}/{file}": source.pin(name, file)
        for name, source in settings.sources.items()
        for file, entry in source.files.items()
        if entry.sha256
    }
    return fill_mirror(folder, (hashed | pins_of(settings)).values(), mirrors_of(settings))
