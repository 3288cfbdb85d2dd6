"""What a format's module gives, and what it is given."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mathaudit.grading.logs.fields import Numbering, Reply


class Items:
    """Item numbers, shared by a folder's tables so that an id means the same in each."""

    def __init__(self) -> None:
        self._labelled: defaultdict[str, Numbering] = defaultdict(Numbering)
        self._places: defaultdict[str, dict[str, int]] = defaultdict(dict)

    def number(self, task: str, label: str | None, name: str | None, row: int) -> int:
        """By the `item` cell, or else by the `id` cell's place among the ids, or else by the row."""
        if label is not None:
            return self._labelled[task](label)
        places = self._places[task]
        return row if name is None else places.setdefault(name, len(places))


@dataclass(frozen=True)
class Options:
    """What the user says about a log."""

    gold_column: str = "gold"
    response_column: str = "response"
    verifier_column: str | None = None
    verdict_column: str | None = None
    id_column: str | None = None
    model_column: str | None = None
    model: str | None = None
    against: Path | None = None
    """The benchmark's file, for a log that holds no gold."""
    items: Items = field(default_factory=Items)


class Part(NamedTuple):
    """A file's place in a run of several files."""

    benchmark: str | None = None
    """The whole benchmark's name, if it is not the task of the file's replies."""
    name: str = ""
    """Which of the benchmark's items the file holds, such as a subject. Each part numbers its own items."""
    sample: int | None = None
    """Which pass over those items it is, if the harness writes a file for each."""
    shard: int | None = None
    """Which stretch of those items it is, from 0, if each stretch numbers its own from 0."""
    date: str = ""
    """When its run began, if a folder may hold the files of several runs."""


class Format(NamedTuple):
    name: str
    recognises: Callable[[Path, list[str]], bool]
    """Whether a file, whose first row has these columns, is of this format."""
    replies: Callable[[Path, Options], Iterator[Reply]]
    beside: Callable[[Path], list[Path]] = lambda path: []
    """The other files that reading this one uses."""
    part: Callable[[Path], Part | None] = lambda path: None
    """None for a file that is a whole run."""
    log_of: Callable[[Path], Path] = lambda path: path
    """The file to read in place of this one, where a harness writes two for the same replies."""
    side_files: tuple[str, ...] = ()
    """Patterns for the harness's other tables, such as its totals, which a folder's reader passes over."""
