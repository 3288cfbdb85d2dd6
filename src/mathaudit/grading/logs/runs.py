"""Runs. A run is one model's replies to one benchmark, and may lie in several files."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs import read
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.logs.format import Options
from mathaudit.grading.logs.parts import Assembly, LogFile, PartNumbers
from mathaudit.io.terminal import notify

if TYPE_CHECKING:
    from mathaudit.grading.regrade import Log


@dataclass
class Run:
    """`read_replies(files[0], files[1:])` reads it, with any other run that those files hold.

    Read without the other runs' files, a later run has its model's own name, and a lone part its own task.
    """

    format: str
    model: str
    benchmark: str
    files: list[Path] = field(default_factory=list)
    beside: list[Path] = field(default_factory=list)
    """The other files that reading it uses."""
    replies: int = 0


class Found(NamedTuple):
    runs: list[Run]
    tables: list[Path]
    """The tables that are no log, nor a harness's side file."""
    damaged: dict[Path, str]
    """The files that cannot be read or hold nothing to grade, each with a message that names it."""


def runs_in(paths: Iterable[Path], **columns: Any) -> Found:
    """What these files and folders hold. `columns` are those of `Options`."""
    options = Options(**columns)
    logs: list[LogFile] = []
    tables, damaged = [], {}
    for path in (file for one in paths for file in (read.log_candidates(one) if one.is_dir() else [one])):
        try:
            if read.holds_replies(path, options):
                read.without_superseded([path])  # Raises if an Inspect log's header is damaged.
                logs.append(read.log_file(path, options))
            else:
                tables.append(path)
        except BadInput as error:
            damaged[path] = str(error)
    latest = set(read.without_superseded([log.path for log in read.distinct(logs)]))
    assembly = Assembly([log for log in read.distinct(logs) if log.path in latest], {}, pooled=False)
    runs: dict[tuple[str, str], Run] = {}
    for log in assembly.files:
        try:
            # A file is read whole first, so that one that is damaged adds to no run.
            replies = [reply._replace(response="") for reply in read.file_replies(log, options)]
            beside = log.format.beside(log.path)
            for reply in assembly.replies(log, replies):
                run = runs.setdefault(
                    (reply.task, reply.model), Run(log.format.name, reply.model, reply.task)
                )
                run.replies += 1
                if log.path not in run.files[-1:]:
                    run.files.append(log.path)
                    run.beside += [file for file in beside if file not in run.beside]
        except BadInput as error:
            damaged[log.path] = str(error).removesuffix(f" {read.formats_read(options)}")
    return Found(list(runs.values()), read.without_side_files(tables, logs), damaged)


def joined(logs: Sequence["Log"]) -> list["Log"]:
    """The logs, with the files that a harness wrote as parts of one benchmark made one log."""
    wholes: dict[object, Log] = {}
    for place, log in enumerate(logs):
        key = _whole_of(log) or place
        if (whole := wholes.get(key)) and log.path not in (whole.path, *whole.more):
            wholes[key] = replace(whole, more=(*whole.more, log.path))
        else:
            wholes[place if whole else key] = log
    return list(wholes.values())


def _whole_of(log: "Log") -> object:
    """What a file has in common with the other parts of its benchmark. None if it is no such part."""
    if log.path.is_file() and not log.more:
        with suppress(BadInput):  # Reading the log reports it.
            file = read.log_file(log.path, Options(**log.columns()))
            settings = repr(replace(log, path=Path()))
            if file.part and file.format is not read.TABLE:
                return file.format.name, file.part.benchmark, settings
            if file.path != log.path or file.format.beside(file.path):
                return file.path.resolve(), settings
    return None


def replies_of(logs: Sequence["Log"], items: Container[int] | None = None) -> Iterator[Reply]:
    """The replies of all the logs, or those to `items`. A reply's `task` and `model` name its run.

    A model that an earlier log also has gets its log's number, so that two runs are never pooled.
    """
    first_log: dict[tuple[str, str], int] = {}
    numbers: dict[str, PartNumbers] = {}
    for place, log in enumerate(joined(logs), 1):
        for reply in log.replies(numbers):
            if items is not None and reply.item not in items:
                continue
            if first_log.setdefault((reply.task, reply.model), place) != place:
                reply = reply._replace(
                    model=f"{reply.model} (log {place})", run_of=reply.run_of or reply.model
                )
                notify(f"{log.path}: is another run of {reply.run_of!r}, and is called {reply.model!r}")
            yield reply
    if not first_log:
        raise BadInput("there is no reply to grade" + ("" if items is None else " among the listed items"))
