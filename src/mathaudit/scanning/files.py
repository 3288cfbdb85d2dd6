"""The files that paths, folders and globs stand for."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.rows.source import STANDARD_INPUT, name_of
from mathaudit.scanning.formats import CORPUS_ENDINGS, ending_of


class CorpusFile(NamedTuple):
    path: Path
    name: str
    """As it is shown."""
    root: Path
    """The folder that was named, or else the file's own."""
    is_named: bool = True
    """One that was only found is passed over if it is no corpus."""

    @property
    def is_readable(self) -> bool:
        return self.is_named or (self.path.is_file() and ending_of(self.path) in CORPUS_ENDINGS)


def corpus_files(arguments: Sequence[str | os.PathLike[str]]) -> list[CorpusFile]:
    """In the order given, a folder's or glob's sorted by name, and each file once."""
    files: dict[str, CorpusFile] = {}
    for argument in (os.fspath(given) for given in arguments):
        if not (found := list(_files(argument))):
            raise BadInput(f"{argument}: {'holds no files' if Path(argument).is_dir() else 'no such file'}")
        for file in found:
            files.setdefault(os.path.realpath(file.path), file)
    return list(files.values())


def _files(argument: str) -> Iterator[CorpusFile]:
    is_named = Path(argument) in STANDARD_INPUT or Path(argument).exists()
    # Path.glob takes no absolute pattern.
    names = [argument] if is_named else sorted(glob.glob(argument, recursive=True))  # noqa: PTH207
    for path in map(Path, filter(None, names)):
        if path.is_dir():
            yield from (CorpusFile(file, str(file), path, False) for file in _under(path, frozenset()))
        else:
            yield CorpusFile(path, name_of(path), path.parent, is_named)


def _under(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Hidden entries are left out. Links are followed, but not in a circle."""
    if (real := folder.resolve()) not in above:
        for path in sorted(folder.iterdir()):
            if not path.name.startswith("."):
                yield from _under(path, above | {real}) if path.is_dir() else [path]
