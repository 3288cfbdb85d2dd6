"""The logs that a command is given, read together: a benchmark's parts are joined, and runs kept apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.listed import ListedItems
from mathaudit.grading.logs import read
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.logs.format import Options
from mathaudit.grading.logs.parts import PartNumbers
from mathaudit.grading.regrade import Log
from mathaudit.io.terminal import notify


def joined(logs: Sequence[Log]) -> list[Log]:
    """The logs, with the files that a harness wrote as parts of one benchmark made one log.

    Parts that are named a second time make a second log, as any file that is named twice does.
    """
    wholes: dict[object, Log] = {}
    named: Counter[object] = Counter()
    for place, log in enumerate(logs):
        shared = _whole_of(log) or place
        named[shared, log.path] += 1
        whole = wholes.get(key := (shared, named[shared, log.path]))
        wholes[key] = replace(whole, more=(*whole.more, log.path)) if whole else log
    return list(wholes.values())


def _whole_of(log: Log) -> object:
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


def replies_of(logs: Sequence[Log], items: ListedItems | None = None) -> Iterator[Reply]:
    """The replies of all the logs, or those to `items`. A reply's `task` and `model` name its run.

    A model that an earlier log also has gets its log's number, so that two runs are never pooled.
    """
    first_log: dict[tuple[str, str], int] = {}
    numbers: dict[str, PartNumbers] = {}
    for place, log in enumerate(joined(logs), 1):
        for reply in log.replies(numbers):
            if items is not None and reply.item not in items.of(reply.task):
                continue
            if first_log.setdefault((reply.task, reply.model), place) != place:
                reply = reply._replace(
                    model=f"{reply.model} (log {place})", run_of=reply.run_of or reply.model
                )
                notify(f"{log.path}: is another run of {reply.run_of!r}, and is called {reply.model!r}")
            yield reply
    if not first_log:
        raise BadInput("there is no reply to grade" + ("" if items is None else " among the listed items"))
