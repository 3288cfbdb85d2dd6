"""A copy of a corpus, in its own formats and layout, without some of its rows."""

import os
import shutil
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.io.files import draft_of
from mathaudit.io.formats import KEEP_BYTES, WORKBOOKS, ending_of, is_pipe, open_text, records_of
from mathaudit.io.terminal import notify
from mathaudit.io.write import json_lines
from mathaudit.leakage.corpus import TEXT_ENDINGS, CorpusFile

NO_COPY = 'is a workbook, which cannot be copied without some of its rows; save its sheet as "CSV UTF-8"'
_CHUNK = 1 << 20
_open_verbatim = partial(open_text, errors=KEEP_BYTES, verbatim=True)


class RangeSet:
    """A set of line or row numbers, added as ranges in rising order, at 16 bytes a range."""

    def __init__(self) -> None:
        self._edges = array("q")

    def add(self, extent: range) -> None:
        start, stop = extent.start, extent.stop
        while self._edges and start <= self._edges[-1]:
            stop, start = max(stop, self._edges.pop()), min(start, self._edges.pop())
        self._edges.extend((start, stop))

    def __bool__(self) -> bool:
        return bool(self._edges)

    def __contains__(self, number: object) -> bool:
        return isinstance(number, int) and bisect_right(self._edges, number) % 2 == 1


class CleanCopy:
    """Collects the rows to drop, then writes the copy. An unfit folder is refused before the scan."""

    def __init__(self, folder: Path, files: Sequence[CorpusFile]) -> None:
        self._folder = folder.resolve()
        self.dropped: defaultdict[CorpusFile, RangeSet] = defaultdict(RangeSet)
        for file in files:
            if file.is_named and is_pipe(file.path):
                raise BadInput(f"{file.name}: --clean-copy needs a file, since a pipe can be read only once")
            if file.is_named and ending_of(file.path) in WORKBOOKS:
                raise BadInput(f"{file.name}: {NO_COPY}")
            if not file.is_named and self._folder.is_relative_to(file.root.resolve()):
                raise BadInput(f"{folder}: is inside the corpus; give --clean-copy a folder outside it")
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(f"{folder}: is in use; give --clean-copy a new or empty folder")
        self._layout = layout_of(files)

    def write(self, files: Sequence[CorpusFile]) -> None:
        """The folder appears whole or not at all."""
        with draft_of(self._folder) as draft:
            for file in files:
                if self.dropped.get(file) and ending_of(file.path) in WORKBOOKS:
                    notify(f"warning: the copy leaves out {file.name}: {NO_COPY}")
                else:
                    copy_without(file.path, draft / self._layout[file], self.dropped.get(file))
            draft.mkdir(parents=True, exist_ok=True)
            if self._folder.exists():
                self._folder.rmdir()  # Windows replaces no folder, not even an empty one.


def layout_of(files: Sequence[CorpusFile]) -> dict[CorpusFile, Path]:
    """Each file's path within a copy: that below the deepest folder which holds all that was named."""
    root = os.path.commonpath([_absolute(file.root) for file in files])
    return {file: _absolute(file.path).relative_to(root) for file in files}


def _absolute(path: Path) -> Path:
    """Links are not resolved, since they are part of the layout."""
    return Path(os.path.normpath(path.absolute()))


def copy_without(source: Path, target: Path, dropped: RangeSet | None) -> None:
    """Copy a file in its own format and compression, without the `dropped` lines or rows, from 1."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if not dropped:
        shutil.copyfile(source, target)
    elif ending_of(source) == ".parquet":
        from mathaudit.io.parquet_rows import copy_parquet

        copy_parquet(source, target, dropped)
    elif _is_json_array(source):
        _copy_array(source, target, dropped)
    else:
        _copy_lines(source, target, dropped)


def _is_json_array(path: Path) -> bool:
    if ending_of(path) in (*TEXT_ENDINGS, ".csv", ".tsv"):
        return False
    with closing(records_of(path, corpus=True)) as records:
        return next(records)[0] == "row"


def _copy_array(source: Path, target: Path, dropped: RangeSet) -> None:
    with _open_verbatim(target, "wb") as copy:
        copy.write("[")
        kept = (fields for _, number, fields in records_of(source, corpus=True) if number not in dropped)
        for at, fields in enumerate(kept):
            copy.write((",\n" if at else "\n") + json_lines([fields]).decode().rstrip("\n"))
        copy.write("\n]\n")


def _copy_lines(source: Path, target: Path, dropped: RangeSet) -> None:
    """Byte for byte, with a line's ending and a byte order mark as they were."""
    with _open_verbatim(source, "rb") as lines, _open_verbatim(target, "wb") as copy:
        number, last = 0, "\n"
        while part := lines.readline(_CHUNK):
            # A long line comes in parts, and the cut may fall inside a CRLF.
            number += last == "\n" or (last == "\r" and part != "\n")
            last = part[-1]
            if number not in dropped:
                copy.write(part)
