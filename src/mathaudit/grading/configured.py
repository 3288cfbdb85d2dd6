"""The logs that a config describes, read from a build's `raw/` as they lay in their harness's folder."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.logs.parts import PartNumbers
from mathaudit.grading.regrade import Log
from mathaudit.io.rows import read_rows


@dataclass(frozen=True)
class _RenumberedLog(Log):
    renumbering: Mapping[int, tuple[int, str]] = field(default_factory=dict)
    """The benchmark's number for an item, and its question if the log words it otherwise."""

    def replies(self, numbers: dict[str, PartNumbers] | None = None) -> Iterator[Reply]:
        for reply in super().replies(numbers):
            item, question = self.renumbering.get(reply.item, (reply.item, ""))
            yield reply._replace(item=item, question=question or reply.question)


@contextmanager
def configured_logs(
    entries: Sequence[Mapping[str, Any]], references: Sequence[str], raw: Sequence[Path]
) -> Iterator[list[Log]]:
    """A log for each entry of `grading.logs`. `raw` has the file of each of `references`."""
    files = dict(zip(references, raw, strict=True))
    with TemporaryDirectory(prefix="mathaudit-") as scratch:
        # A folder each, so that no log takes another's side files for its own.
        folders = [Path(scratch, str(place)).resolve() for place in range(len(entries))]
        try:
            yield [_log_in(folder, entry, files) for folder, entry in zip(folders, entries, strict=True)]
        except BadInput as error:
            message = str(error)
            for folder in folders:
                message = message.replace(f"{folder}/", "")
            raise BadInput(message) from error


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
    return _RenumberedLog(**vars(log), renumbering=dict(_renumbering(files[entry["items"]])))


def _renumbering(file: Path) -> Iterator[tuple[int, tuple[int, str]]]:
    for row in read_rows(file, ["logged", "item"], optional=["question"]):
        with fields.faults_at(row.place, "a row of item numbers"):
            logged, item = (fields.item_number(row.text(name), name) for name in ("logged", "item"))
            yield logged, (item, fields.text_of(row.values.get("question"), "question"))
