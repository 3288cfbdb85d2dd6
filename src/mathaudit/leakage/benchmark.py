"""A benchmark's problems, a match with one of them, and the summary of a scan by benchmark and split."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.io.columns import Names, as_names
from mathaudit.io.escape import terminal_text
from mathaudit.io.formats import name_of
from mathaudit.io.rows import QuestionColumns, read_rows
from mathaudit.leakage.matcher.hits import Confidence, Hit, Key, Kind, Problem
from mathaudit.text.phrases import counted

QUESTION_COLUMNS = ("question", "problem", "text")
SOLUTION_COLUMNS = ("solution", "answer")
MAX_PROBLEMS = 200_000
MAX_QUESTION = 100_000

SPLIT_WORD = re.compile(r"(?<![a-z])(train|test|validation|valid|val|dev)(?:ing|set)?(?![a-z])")

OURS, LONG, SHORT = METHODS = "mathaudit", "13-gram", "8-gram"


def is_train(split: str) -> bool:
    return "train" in SPLIT_WORD.findall(split.lower())


def split_of(path: Path) -> str:
    """The split that a file's name mentions, or else that its folder is named. By default, `test`."""
    if found := SPLIT_WORD.findall(path.name.lower()):
        return "test" if "test" in found else str(found[-1])
    return path.parent.name if SPLIT_WORD.fullmatch(path.parent.name) else "test"


def problems_of(
    splits: Mapping[str, Path], question_column: Names = None, answer_column: str | None = None
) -> list[Problem]:
    """The problems of one benchmark, from its files by split."""
    problems: list[Problem] = []
    for split, path in splits.items():
        add_problems(problems, path, split, "", question_column, answer_column)
    return problems


def add_problems(
    problems: list[Problem], path: Path, split: str, benchmark: str, question: Names, answer: str | None
) -> None:
    """Read a split's file. A bad row stops the scan, since its item would otherwise pass as clean."""
    before = len(problems)
    for item, text, solution in _rows(path, question, answer):
        problems.append(Problem(split, item, text, solution, benchmark))
        if len(problems) > MAX_PROBLEMS:
            raise BadInput(
                f"{name_of(path)}: the benchmark is over the limit of {MAX_PROBLEMS:,} problems; "
                "--against takes the benchmark, not the corpus"
            )
    if not any(problem.question.strip() for problem in problems[before:]):
        raise BadInput(f"{name_of(path)}: every question is empty")


def _rows(path: Path, question: Names, answer: str | None) -> Iterator[tuple[int, str, str]]:
    questions = QuestionColumns(question, QUESTION_COLUMNS)
    answers = (answer,) if answer else SOLUTION_COLUMNS
    for row in read_rows(path, [*questions.required, *as_names(answer)], [*questions.optional, *answers]):
        text, solution = questions.text(row), next(filter(None, map(row.lines, answers)), "")
        if len(text) > MAX_QUESTION:
            raise BadInput(f"{row.place}: the question is over the limit of {MAX_QUESTION:,} characters")
        yield row.index, text, solution


class SplitName(NamedTuple):
    benchmark: str
    split: str

    def __str__(self) -> str:
        return " ".join(dict.fromkeys(filter(None, self)))


def split_names(problems: Sequence[Problem]) -> dict[str, SplitName]:
    """The benchmark and split that each `Problem.split`, and so each `Hit.split`, stands for."""
    benchmarks = {problem.split: problem.benchmark for problem in problems}
    return {label: SplitName(name, label.removeprefix(f"{name}/")) for label, name in benchmarks.items()}


class Match(NamedTuple):
    """A benchmark's item in a document. See docs/leakage.md for the fields."""

    doc: int
    item: int
    kind: Kind
    score: float
    split: str
    leak: bool
    file: str
    row: int
    line: int | None
    column: str | None
    start: int
    end: int
    shared_words: tuple[str, ...]
    shared_numbers: tuple[str, ...]
    same_answer: bool | None
    same_operations: bool | None
    ngram_13: bool
    ngram_8: bool
    excerpt: str
    confidence: Confidence = Confidence.LIKELY
    benchmark: str = ""


def is_counted(hit: Hit | Match, least: Confidence) -> bool:
    """Whether the text holds the problem, with at least that confidence."""
    return hit.kind is not Kind.RELATED and hit.confidence in (least, Confidence.SURE)


def counted_hits(least: Confidence) -> str:
    return "sure hits only" if least is Confidence.SURE else "sure and likely hits"


def as_confidence(word: str) -> Confidence:
    if word not in list(Confidence):
        raise BadInput(f"the confidence must be 'sure' or 'likely', not {word!r}")
    return Confidence(word)


@dataclass
class Flagged:
    """What one method flags in one split."""

    documents: int = 0
    items: set[int] = field(default_factory=set)
    documents_beyond_ours: int = 0
    documents_missed: int = 0
    """Those that we flag and this method does not."""


class Summary:
    """The counts of a scan, ours beside those of the n-gram checks.

    They are kept by split. Where benchmarks share a split's name, its key is BENCHMARK/SPLIT.
    """

    def __init__(self, problems: Sequence[Problem], confidence: Confidence = Confidence.LIKELY) -> None:
        self.confidence = confidence
        """The least confidence at which a hit flags its document and item."""
        self.sizes = Counter(problem.split for problem in problems)
        self.names = split_names(problems)
        self.files = self.documents = self.unread = self.passed_over = 0
        self.flagged: defaultdict[tuple[str, str], Flagged] = defaultdict(Flagged)
        """By split and method."""
        self.kinds: Counter[tuple[str, Kind]] = Counter()
        self.confidences: Counter[tuple[str, Confidence]] = Counter()

    def add_hit(self, hit: Hit) -> None:
        self.kinds[hit.split, hit.kind] += 1
        self.confidences[hit.split, hit.confidence] += hit.is_leak

    def add_document(self, keys: Mapping[str, set[Key]]) -> None:
        """`keys` are the problems that each method finds in it."""
        splits = {method: {split for split, _ in keys[method]} for method in METHODS}
        for method in METHODS:
            for split, item in keys[method]:
                self.flagged[split, method].items.add(item)
            for split in splits[method]:
                self.flagged[split, method].documents += 1
                self.flagged[split, method].documents_beyond_ours += split not in splits[OURS]
            for split in splits[OURS] - splits[method]:
                self.flagged[split, method].documents_missed += 1

    def clean_items(self, split: str = "test", benchmark: str | None = None) -> list[int]:
        """The items of a split that no document holds. Name the benchmark if several have that split."""
        if benchmark is not None:
            own = {name.split: label for label, name in self.names.items() if name.benchmark == benchmark}
            split = own[benchmark if split == "test" and benchmark in own else split]
        if split not in self.sizes:
            raise KeyError(split)
        return [item for item in range(self.sizes[split]) if item not in self.flagged[split, OURS].items]

    @property
    def leaked_items(self) -> int:
        """How many items leaked, in all splits but train."""
        return sum(len(self.flagged[split, OURS].items) for split in self.sizes if not self._is_train(split))

    def text(self) -> str:
        opening = (
            f"Scanned {counted(self.documents - self.unread, 'document')} in {counted(self.files, 'file')}."
        )
        if self.unread:
            opening += f" Could not read {counted(self.unread, 'row')}."
        if self.passed_over:
            opening += f" Passed over {counted(self.passed_over, 'file')}."
        splits = sorted(self.sizes, key=self._is_train)
        return "\n\n".join([opening, *("\n".join(self._lines(split)) for split in splits)])

    def _is_train(self, split: str) -> bool:
        return is_train(self.names[split].split)

    def _lines(self, split: str) -> Iterator[str]:
        ours = self.flagged[split, OURS]
        kinds = ", ".join(f"{count:,} {kind}" for kind in Kind if (count := self.kinds[split, kind]))
        title = "Task contamination" if self._is_train(split) else "Test leaks"
        share = f"{len(ours.items):,} of {counted(self.sizes[split], 'item')}"
        name = self.names[split]
        is_alone = len({other.benchmark for other in self.names.values()}) == 1
        shown = terminal_text(name.split if is_alone else str(name))
        headline = f"{title} ({shown}): {share}, in {counted(ours.documents, 'document')}."
        yield f"{headline} Counts {counted_hits(self.confidence)}."
        if kinds:
            levels = ", ".join(f"{self.confidences[split, level]:,} {level}" for level in Confidence)
            yield f"Hits: {kinds}. By confidence: {levels}."
        yield f"{'':11}{'flagged':>20}{'missed of ours':>20}{'beyond ours':>20}"
        yield f"{'':11}" + f"{'documents':>12}{'items':>8}" * 3
        for method in METHODS:
            theirs = self.flagged[split, method]
            pairs = [(theirs.documents, theirs.items)]
            if method != OURS:
                pairs.append((theirs.documents_missed, ours.items - theirs.items))
                pairs.append((theirs.documents_beyond_ours, theirs.items - ours.items))
            yield f"  {method:9}" + "".join(f"{documents:>12,}{len(items):>8,}" for documents, items in pairs)
