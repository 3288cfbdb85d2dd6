"""The labels of the bundled audit, for a file that is the split which they label."""

from pathlib import Path

from mathaudit.pipeline.config import load_settings
from mathaudit.pipeline.pinned import mirrors_of, pins_of
from mathaudit.sources.digest import sha256_of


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
