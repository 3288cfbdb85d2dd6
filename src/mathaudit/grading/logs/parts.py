"""Put the replies of several files together: a benchmark's parts make one run, and two runs stay apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import Reply, stem_of
from mathaudit.grading.logs.format import Format, Part
from mathaudit.io.terminal import notify


class LogFile(NamedTuple):
    path: Path
    format: Format
    part: Part | None

    @property
    def batch(self) -> tuple[object, ...]:
        """What the files that were written together have in common."""
        if not self.part:
            return (self.path.absolute(),)
        part = self.part
        return self.path.absolute().parent, self.format.name, part.benchmark, part.date, part.shard is None


@dataclass
class _Run:
    name: str
    first: LogFile
    samples: Counter[int] = field(default_factory=Counter)
    parts: set[str] = field(default_factory=set)


class PartNumbers:
    """A benchmark's item numbers. Each part follows those before it, whichever model's file comes first."""

    def __init__(self) -> None:
        self._starts: dict[str, int] = {}
        self._numbers: dict[tuple[str, int], int] = {}
        self._taken: set[int] = set()
        self._end = 0

    def __call__(self, part: str, item: int) -> int:
        if (part, item) not in self._numbers:
            number = self._starts.setdefault(part, self._end) + item
            self._numbers[part, item] = number = self._end if number in self._taken else number
            self._taken.add(number)
            self._end = max(self._end, number + 1)
        return self._numbers[part, item]


class Assembly:
    """Gives each reply its benchmark, item, run and sample. `files` is the order in which to read them.

    With `pooled`, all of a model's files are one run.
    """

    def __init__(self, files: Sequence[LogFile], numbers: dict[str, PartNumbers], pooled: bool) -> None:
        self._batches: defaultdict[object, list[LogFile]] = defaultdict(list)
        self._parts: defaultdict[str | None, set[str]] = defaultdict(set)
        for file in files:
            self._batches[file.batch].append(file)
            if file.part:
                self._parts[file.part.benchmark].add(file.part.name)
        self.files = [file for batch in self._batches.values() for file in sorted(batch, key=_order)]
        self._numbers, self._pooled = numbers, pooled
        self._shards: defaultdict[object, list[int]] = defaultdict(list)
        self._runs: defaultdict[tuple[str, str], list[_Run]] = defaultdict(list)
        self._run_of: dict[object, _Run] = {}

    def replies(self, file: LogFile, replies: Iterable[Reply]) -> Iterator[Reply]:
        part = file.part or Part()
        rest = self._in_benchmark(file, part, replies)
        while reply := next(rest, None):
            if (key := (file.batch, reply.task, reply.model)) not in self._run_of:
                items = {reply.item}
                # Only a model's later file is held in memory, to see whether it repeats an item.
                if self._runs[reply.task, reply.model] and not self._pooled:
                    rest = iter(held := list(rest))
                    items |= {r.item for r in held if (r.task, r.model) == (reply.task, reply.model)}
                self._run_of[key] = self._run_for(file, reply, items)
            run = self._run_of[key]
            run.parts.add(part.name)
            run_of = None if run.name == reply.model else reply.model
            yield reply._replace(model=run.name, sample=run.samples[reply.item], run_of=run_of)
            run.samples[reply.item] += 1

    def _in_benchmark(self, file: LogFile, part: Part, replies: Iterable[Reply]) -> Iterator[Reply]:
        """A part that is read alone keeps its own task and numbers."""
        is_one_of_several = bool(part.name) and len(self._parts[part.benchmark]) > 1
        sizes = self._shards[file.batch, part.name, part.sample]
        if part.shard not in (None, len(sizes)) and len(self._batches[file.batch]) > 1:
            raise BadInput(f"{file.path}: is one of several shards, and shard {len(sizes)} is missing")
        start, size = 0 if part.shard is None else sum(sizes), 0
        for reply in replies:
            task, item, size = reply.task, start + reply.item, max(size, reply.item + 1)
            if is_one_of_several:
                task = part.benchmark or task
                reply = reply._replace(id=reply.id or str(reply.item), subject=reply.subject or part.name)
            if part.name:
                item = self._numbers.setdefault(task, PartNumbers())(part.name, item)
            yield reply._replace(task=task, item=item)
        sizes.append(size)

    def _run_for(self, file: LogFile, first: Reply, items: set[int]) -> _Run:
        """The model's run that lacks what this file's batch holds, or else a new one."""
        runs = self._runs[first.task, first.model]
        names = {other.part.name for other in self._batches[file.batch] if other.part and other.part.name}
        for run in runs:
            # Passes that were written apart may have had other settings, so they are not samples.
            is_repeat = not (items.isdisjoint(run.samples) and names.isdisjoint(run.parts))
            if self._pooled or (not is_repeat and run.first.format is file.format):
                return run
        name = first.model
        if runs:
            name = f"{first.model} ({_difference(file.path, runs[0].first.path)})"
            if any(run.name == name for run in runs):
                name = f"{first.model} ({file.path})"
            notify(f"{file.path}: is another run than {runs[0].first.path}, and is called {name!r}")
        runs.append(_Run(name, file))
        return runs[-1]


def _order(file: LogFile) -> tuple[str, int, int]:
    part = file.part or Part()
    return part.name, part.sample or 0, part.shard or 0


def _difference(path: Path, other: Path) -> str:
    """The first folder, or else the words of the file's name, that the other's path lacks."""
    if folders := [name for name in path.absolute().parent.parts if name not in other.absolute().parts]:
        return folders[0]
    words, others = (re.split(r"[_ ]", stem_of(file)) for file in (path, other))
    return "_".join(word for word in words if word not in others) or path.name
