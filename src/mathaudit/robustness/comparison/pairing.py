"""Grade each run, and find the items that all of them answer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.joining import joined, replies_of
from mathaudit.grading.labels import digest_of, is_same
from mathaudit.grading.logs.fields import Reply, shown
from mathaudit.grading.logs.tables import UNNAMED_TASK
from mathaudit.grading.regrade import Graded, Log, Request, regraded
from mathaudit.io.terminal import notify, with_progress
from mathaudit.keys.votes import plain_question
from mathaudit.text.phrases import counted, listed

# A few keys may have been revised between two runs. With more, the numbers stand for other items.
_MOST_OTHER_GOLDS = 0.1


@dataclass
class Run:
    """One model's replies to one benchmark, by the run's own item numbers."""

    name: str
    log: Log
    benchmark: str
    items: defaultdict[int, list[Reply]] = field(default_factory=lambda: defaultdict(list))


class Shared(NamedTuple):
    """The runs, and each one's graded replies to the items that all answer, by the first run's numbers."""

    runs: list[Run]
    graded: list[dict[int, list[Graded]]]

    def replies_to(self, item: int) -> list[Reply]:
        """Each run's first reply."""
        return [graded[item][0].reply for graded in self.graded]


def runs_of(logs: Sequence[Log], benchmark: str | None) -> list[Run]:
    """Each log is read alone, so that a model before and after a change makes two runs."""
    runs = [run for log in joined(logs) for run in _runs_in(log, benchmark)]
    if benchmark and all(run.benchmark != benchmark for run in runs):
        raise BadInput(f"{logs[0].path}: answers {runs[0].benchmark!r}, not {benchmark!r}")
    if len(runs) < 2:
        raise BadInput(
            f"{logs[0].path}: holds only the run {runs[0].name!r}; name another to compare it with"
        )
    _tell_apart(runs, [str(run.log.path) for run in runs])
    _tell_apart(runs, [f"run {number}" for number in range(1, len(runs) + 1)])
    return runs


def _tell_apart(runs: Sequence[Run], marks: Sequence[str]) -> None:
    names = Counter(run.name for run in runs)
    for run, mark in zip(runs, marks, strict=True):
        if names[run.name] > 1:
            run.name = f"{run.name} ({mark})"


def _runs_in(log: Log, benchmark: str | None) -> list[Run]:
    runs: dict[tuple[str, str], Run] = {}
    for reply in replies_of([log]):
        if (key := (reply.task, reply.model)) not in runs:
            runs[key] = Run(reply.model, log, reply.task)
        runs[key].items[reply.item].append(reply)
    names = sorted({run.benchmark for run in runs.values()})
    if len(names) > 1 and benchmark not in names:
        raise BadInput(f"{log.path}: holds the benchmarks {listed(names)}; choose one with --benchmark")
    return [
        _with_samples_joined(run) for run in runs.values() if len(names) == 1 or run.benchmark == benchmark
    ]


def _with_samples_joined(run: Run) -> Run:
    """A table with no ids may give each sample a row. Taken for items, they would make p too small."""
    firsts: dict[tuple[str, str], int] = {}
    gathered: defaultdict[int, list[Reply]] = defaultdict(list)
    for item, replies in run.items.items():
        if replies[0].id is not None or not replies[0].question:
            return run
        gathered[firsts.setdefault((replies[0].question, replies[0].gold), item)].extend(replies)
    if 2 * len(gathered) <= len(run.items):
        run.items = gathered
    return run


def shared_by(runs: list[Run], rules: tuple[str, ...], jobs: int | None) -> Shared:
    first = runs[0]
    partners = [{item: item for item in first.items}, *(_partners(first, run) for run in runs[1:])]
    if not (items := sorted(set(first.items).intersection(*partners))):
        raise BadInput("no item is in every run")
    graded: list[dict[int, list[Graded]]] = [{item: [] for item in items} for _ in runs]
    wanted = [
        (reply, results[item])
        for run, numbers, results in zip(runs, partners, graded, strict=True)
        for item in items
        for reply in run.items[numbers[item]]
    ]
    request = Request(rules, for_tables=False)
    with closing(regraded((reply for reply, _ in wanted), request, jobs)) as rulings:
        for (_, results), each in zip(wanted, with_progress(rulings, "replies"), strict=True):
            results.append(each)
    return Shared(runs, graded)


def _partners(first: Run, other: Run) -> dict[int, int]:
    """The other run's number for each item of the first that it answers."""
    both = f"{first.name} and {other.name}"
    most = min(len(first.items), len(other.items)) / 2
    is_named_alike = first.benchmark == other.benchmark or UNNAMED_TASK in (first.benchmark, other.benchmark)
    by_question = _matched(first, other, lambda reply: digest_of(plain_question(reply.question)))
    by_id = _matched(first, other, lambda reply: reply.id)
    by_number = by_id if len(by_id) > most else _matched(first, other, lambda reply: reply.item)
    # A harness may log no question, or wrap it in a prompt. Numbers pair what questions leave.
    taken = set(by_question.values())
    by_number = {
        item: partner
        for item, partner in by_number.items()
        if item not in by_question
        and partner not in taken
        and _may_ask_the_same(first.items[item][0], other.items[partner][0])
    }
    found = by_question | by_number
    if not found or not (is_named_alike or len(found) > most):
        raise BadInput(
            f"{both} answer different benchmarks, or different parts of one: "
            f"they share {counted(len(found), 'item')}, "
            f"of {len(first.items):,} in {first.benchmark!r} and {len(other.items):,} in {other.benchmark!r}"
        )
    clashes = dict(_other_golds(first, other, found))
    unproven = [item for item in clashes if item in by_number]
    if len(unproven) > _MOST_OTHER_GOLDS * len(found):
        raise BadInput(
            f"{both} number their items differently, or answer different benchmarks: the golds differ on "
            f"{len(unproven):,} of {counted(len(found), 'item')} ({clashes[unproven[0]]}). "
            "To pair by question, give both a `question` column"
        )
    if clashes:
        notify(
            f"warning: {both} have different golds for {counted(len(clashes), 'item')}, "
            f"left out as unshared ({next(iter(clashes.values()))})"
        )
    return {item: partner for item, partner in found.items() if item not in clashes}


def _matched(first: Run, other: Run, key: Callable[[Reply], Hashable]) -> dict[int, int]:
    """Items that share a key pair off in the order of their golds, and then of their numbers."""
    waiting: list[defaultdict[Hashable, list[int]]] = [defaultdict(list), defaultdict(list)]
    for run, items in zip((first, other), waiting, strict=True):
        for item, replies in sorted(run.items.items(), key=lambda pair: (pair[1][0].gold, pair[0])):
            items[key(replies[0])].append(item)
    return {
        item: partner
        for value, items in waiting[0].items()
        if value is not None
        for item, partner in zip(items, waiting[1][value], strict=False)
    }


def _may_ask_the_same(one: Reply, other: Reply) -> bool:
    shorter, longer = sorted((plain_question(one.question), plain_question(other.question)), key=len)
    return shorter in longer


def _other_golds(first: Run, other: Run, partners: dict[int, int]) -> Iterator[tuple[int, str]]:
    for item, partner in partners.items():
        ours, theirs = first.items[item][0].gold, other.items[partner][0].gold
        if not (is_same(ours, theirs) or is_same(theirs, ours)):
            yield item, f"item {item} has {shown(ours)} and {shown(theirs)}"
