"""The counts of a scan, ours beside those of n-grams, and their text for people."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from mathaudit.io.escape import terminal_text
from mathaudit.leakage.benchmark import is_train
from mathaudit.leakage.matcher.hits import Kind, Problem
from mathaudit.leakage.ngrams import Key
from mathaudit.text.phrases import counted

OURS, LONG, SHORT = METHODS = "mathaudit", "13-gram", "8-gram"


@dataclass
class Flagged:
    """What one method flags in one split."""

    documents: int = 0
    items: set[int] = field(default_factory=set)
    documents_beyond_ours: int = 0
    documents_missed: int = 0
    """Those that we flag and this method does not."""


class Summary:
    def __init__(self, problems: Sequence[Problem]) -> None:
        self.sizes = Counter(problem.split for problem in problems)
        self.files = self.documents = self.unread = self.passed_over = 0
        self.flagged: defaultdict[tuple[str, str], Flagged] = defaultdict(Flagged)
        """By split and method."""
        self.kinds: Counter[tuple[str, Kind]] = Counter()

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

    def clean_items(self, split: str = "test") -> list[int]:
        """The items of a split that no document holds."""
        if split not in self.sizes:
            raise KeyError(split)
        return [item for item in range(self.sizes[split]) if item not in self.flagged[split, OURS].items]

    @property
    def leaked_items(self) -> int:
        """Of all splits but train."""
        return sum(len(self.flagged[split, OURS].items) for split in self.sizes if not is_train(split))

    def text(self) -> str:
        opening = (
            f"Scanned {counted(self.documents - self.unread, 'document')} in {counted(self.files, 'file')}."
        )
        if self.unread:
            opening += f" Could not read {counted(self.unread, 'row')}."
        if self.passed_over:
            opening += f" Passed over {counted(self.passed_over, 'file')}."
        splits = sorted(self.sizes, key=is_train)
        return "\n\n".join([opening, *("\n".join(self._lines(split)) for split in splits)])

    def _lines(self, split: str) -> Iterator[str]:
        ours = self.flagged[split, OURS]
        kinds = ", ".join(f"{count:,} {kind}" for kind in Kind if (count := self.kinds[split, kind]))
        title = "Task contamination" if is_train(split) else "Test leaks"
        share = f"{len(ours.items):,} of {counted(self.sizes[split], 'item')}"
        headline = f"{title} ({terminal_text(split)}): {share}, in {counted(ours.documents, 'document')}."
        yield f"{headline} Hits: {kinds}." if kinds else headline
        yield f"{'':11}{'flagged':>20}{'missed of ours':>20}{'beyond ours':>20}"
        yield f"{'':11}" + f"{'documents':>12}{'items':>8}" * 3
        for method in METHODS:
            theirs = self.flagged[split, method]
            pairs = [(theirs.documents, theirs.items)]
            if method != OURS:
                pairs.append((theirs.documents_missed, ours.items - theirs.items))
                pairs.append((theirs.documents_beyond_ours, theirs.items - ours.items))
            yield f"  {method:9}" + "".join(f"{documents:>12,}{len(items):>8,}" for documents, items in pairs)
