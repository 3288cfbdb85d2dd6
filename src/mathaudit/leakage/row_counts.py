"""A file's rows against the count in its pin."""

from pathlib import Path

from mathaudit.errors import CheckFailed


def check_rows(raw: Path, found: int, pinned: int | None) -> None:
    if pinned not in (None, found):
        raise CheckFailed(f"{raw}: has {found:,} rows, but the config pins {pinned:,}")
