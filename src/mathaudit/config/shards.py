"""Find and pin the shards of a corpus that is a folder or a glob."""

import glob
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.io.formats import ending_of
from mathaudit.io.shards import Shard, hashed


def folder_of(pattern: Path) -> Path:
    """The folder from which shards are named: the one given, or the last before a glob's wildcards."""
    return next(folder for folder in (pattern, *pattern.parents) if folder.is_dir())


def shards_of(pattern: Path) -> list[Shard]:
    """Those that `mathaudit scan` would read, in its order."""
    from mathaudit.leakage.corpus import CORPUS_ENDINGS, corpus_files

    folder = folder_of(pattern)
    asked = folder if folder == pattern else glob.escape(str(folder)) / pattern.relative_to(folder)
    # A link to nothing is kept, to be refused: its shard would otherwise pass for scanned.
    files = [file.path for file in corpus_files([asked]) if file.is_readable or not file.path.exists()]
    if names := [file.relative_to(folder).as_posix() for file in files if ending_of(file) in CORPUS_ENDINGS]:
        return hashed(folder, names)
    raise BadInput(f"{pattern}: holds no file that can be scanned ({', '.join(CORPUS_ENDINGS)})")
