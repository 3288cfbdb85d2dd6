"""Sort logs and datasets into benchmarks by their questions, and give each item one number in all of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mathaudit.config.known import Known, known_benchmarks
from mathaudit.config.questions import Digest, Questions
from mathaudit.config.survey import Dataset, FoundLog, Item
from mathaudit.grading.logs.tables import UNNAMED_TASK

# A log with no questions is known by its golds. A few may have been tidied or revised.
_SAME_GOLDS = 0.8
# A log that has this many of a pinned benchmark's questions among others is worth its solutions.
_LEAST_SHARED = 10


class Member(NamedTuple):
    log: FoundLog
    numbers: dict[int, int]
    """The benchmark's number for each of the log's."""


@dataclass(eq=False)
class Benchmark:
    """The items of one audit. Those of its dataset or pinned file come before any that only logs have."""

    dataset: Dataset | None = None
    known: Known | None = None
    """The pinned benchmark that it is."""
    members: list[Member] = field(default_factory=list)
    items: dict[int, Item] = field(default_factory=dict)
    """Those whose text is at hand."""
    questions: Questions = field(default_factory=Questions)
    _by_gold: dict[tuple[int, str], int] = field(default_factory=dict)

    @property
    def files(self) -> list[Path]:
        """The first file of each of its logs, and then its dataset."""
        return [log.files[0] for log, _ in self.members] + ([self.dataset.file] if self.dataset else [])

    def numbers_for(self, items: Mapping[int, Item]) -> dict[int, int]:
        """This benchmark's number for each of the items that it has. No number is given twice."""
        numbers: dict[int, int] = {}
        taken = set()
        # Equal questions go first, so that none loses its item to a longer one that quotes it.
        for find in (self._equal_to, lambda item: self.questions.inside(item.prompt)):
            for logged, item in items.items():
                if logged not in numbers and (free := [n for n in find(item) if n not in taken]):
                    numbers[logged] = logged if logged in free else free[0]
                    taken.add(numbers[logged])
        if any(item.question for item in items.values()):
            return numbers
        same = {
            n: self._by_gold[n, item.gold] for n, item in items.items() if (n, item.gold) in self._by_gold
        }
        common = items.keys() & {logged for logged, _ in self._by_gold}
        if len(same) < _SAME_GOLDS * len(common):
            return {}
        return {n: n for n in common if n < self.questions.count and n not in same.values()} | same

    def _equal_to(self, item: Item) -> list[int]:
        return self.questions.equal_to(item.prompt) or self.questions.equal_to(item.question)

    def has_most_of(self, items: Mapping[int, Item]) -> bool:
        """Whether most of the items are its own or, unless it is only pinned, most of its own are there."""
        least = len(items) if self.known and not self.dataset else min(len(items), self.questions.count)
        return 2 * len(self.numbers_for(items)) > least

    def append(self, item: Item) -> int:
        self.items[number := self.questions.count] = item
        self.questions.add(Digest.of(item.question))
        return number

    def learn(self, items: Iterable[Item]) -> None:
        """Take the text of its dataset or pinned file."""
        for number, item in enumerate(items):
            if number == self.questions.count:
                self.append(item)
            self.items[number], self._by_gold[number, item.gold] = item, number

    def add(self, log: FoundLog) -> None:
        numbers = self.numbers_for(log.items)
        for logged, item in sorted(log.items.items()):
            if logged not in numbers:
                numbers[logged] = self.append(item)
            self.items.setdefault(numbers[logged], item)
            self._by_gold.setdefault((logged, item.gold), numbers[logged])
        self.members.append(Member(log, numbers))

    def close_gaps(self) -> None:
        """Number the items at hand from 0, as the rows of a file are."""
        places = {number: place for place, number in enumerate(sorted(self.items))}
        self.items = {places[number]: item for number, item in self.items.items()}
        for _, numbers in self.members:
            numbers.update({logged: places[number] for logged, number in numbers.items()})

    def overlap(self) -> tuple[Known, int] | None:
        """A pinned benchmark that holds some of its questions, as MATH-500 does of MATH's, and how many."""
        questions = [item.question for item in self.items.values()]
        shared = ((known, known.count_in(questions)) for known in known_benchmarks())
        return next(((known, size) for known, size in shared if size >= _LEAST_SHARED), None)


def benchmarks_of(logs: Sequence[FoundLog], datasets: Sequence[Dataset]) -> list[Benchmark]:
    """Of a benchmark that has no file, the first log numbers the items."""
    found = [_of_dataset(dataset) for dataset in datasets]
    found += [Benchmark(known=known, questions=Questions(known.digests)) for known in known_benchmarks()]
    for log in sorted(logs, key=lambda log: not log.has_questions):
        by_items = (benchmark for benchmark in found if benchmark.has_most_of(log.items))
        by_name = (benchmark for benchmark in found if _is_other_part(log, benchmark))
        if not (benchmark := next(by_items, None) or next(by_name, None)):
            found.append(benchmark := Benchmark())
        benchmark.add(log)
    return [benchmark for benchmark in found if benchmark.members or benchmark.dataset]


def _of_dataset(dataset: Dataset) -> Benchmark:
    benchmark = Benchmark(dataset)
    benchmark.learn(dataset.items)
    questions = [item.question for item in dataset.items]
    same = (known for known in known_benchmarks() if 2 * known.count_in(questions) > len(questions))
    benchmark.known = next(same, None)
    return benchmark


def _is_other_part(log: FoundLog, benchmark: Benchmark) -> bool:
    """Whether a log has the task's name of a benchmark, and none of its items' numbers."""
    same = [member.log for member in benchmark.members if member.log.task == log.task != UNNAMED_TASK]
    return bool(same) and not benchmark.known and all(log.items.keys().isdisjoint(o.items) for o in same)
