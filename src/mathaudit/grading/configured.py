"""The logs that a config describes, read from a build's `raw/` as they lay in their harness's folder."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass, replace
from io import StringIO
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.logs.parts import PartNumbers
from mathaudit.grading.logs.renumbering import renumbered
from mathaudit.grading.regrade import Log
from mathaudit.io.scratch import scratch_folder


@dataclass(frozen=True, kw_only=True)
class _RenumberedLog(Log):
    items: Path

    def replies(self, numbers: dict[str, PartNumbers] | None = None) -> Iterator[Reply]:
        # The table names a task as the log does.
        logged = Log.replies(replace(self, benchmark=None), numbers)
        for reply in renumbered(logged, self.items):
            yield reply._replace(task=self.benchmark or reply.task)


@contextmanager
def configured_logs(
    entries: Sequence[Mapping[str, Any]], references: Sequence[str], raw: Sequence[Path]
) -> Iterator[list[Log]]:
    """A log for each entry of `grading.logs`. `raw` has the file of each of `references`."""
    files = dict(zip(references, raw, strict=True))
    with scratch_folder() as scratch:
        # A folder each, so that no log takes another's side files for its own.
        folders = [Path(scratch, str(place)).resolve() for place in range(len(entries))]
        warnings = StringIO()
        try:
            with redirect_stderr(warnings):
                yield [_log_in(folder, entry, files) for folder, entry in zip(folders, entries, strict=True)]
        except BadInput as error:
            raise BadInput(_without(folders, str(error))) from error
        finally:
            sys.stderr.write(_without(folders, warnings.getvalue()))


def _without(folders: Sequence[Path], message: str) -> str:
    """A message names a file as it lay in the harness's folder, not in the scratch one."""
    for folder in folders:
        message = message.replace(f"{folder}/", "")
    return message


def _log_in(folder: Path, entry: Mapping[str, Any], raw: Mapping[str, Path]) -> Log:
    files = dict(raw)
    for reference, place in (entry["layout"] or {}).items():
        files[reference] = link = folder / place
        link.parent.mkdir(parents=True, exist_ok=True)
        if not link.exists():
            link.symlink_to(raw[reference].resolve())
    first, *more = map(
        files.__getitem__, [entry["file"]] if isinstance(entry["file"], str) else entry["file"]
    )
    log = replace(Log.configured(first, entry), more=tuple(more), against=files.get(entry["against"]))
    if not entry["items"]:
        return log
    return _RenumberedLog(**vars(log), items=files[entry["items"]])
