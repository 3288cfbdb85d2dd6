"""Find and pin the shards of a corpus that is a folder or a glob."""

import glob
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.io.shards import Shard, hashed


def folder_of(pattern: Path) -> Path:
    """The folder from which shards are named: the one given, or the last before a glob's wildcards."""
    return next(folder for folder in (pattern, *pattern.parents) if folder.is_dir())


def shards_of(pattern: Path) -> list[Shard]:
    """Those that `mathaudit scan` would read, in its order."""
    from mathaudit.leakage.corpus import CORPUS_ENDINGS, corpus_files

    folder = folder_of(pattern)
    asked = folder if folder == pattern else glob.escape(str(folder)) / pattern.relative_to(folder)
    files = corpus_files([asked])
    if lost := [file.name for file in files if not file.path.exists()]:
        raise BadInput(f"{lost[0]}: no such file behind this link, so the corpus is not whole")
    if names := [file.path.relative_to(folder).as_posix() for file in files if file.is_readable]:
        return hashed(folder, names)
    raise BadInput(f"{pattern}: holds no file that can be scanned ({', '.join(CORPUS_ENDINGS)})")
