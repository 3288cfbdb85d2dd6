"""Runs. A run is one model's replies to one benchmark, and may lie in several files."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs import read
from mathaudit.grading.logs.format import Options
from mathaudit.grading.logs.parts import Assembly, LogFile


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
