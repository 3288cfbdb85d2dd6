"""The config's schema. docs/configuration.md describes each key."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from mathaudit.config.robustness import OWN_COMPARISON, Robustness, Variants
from mathaudit.config.types import (
    Droppable,
    FileReference,
    FileReferences,
    InnerPath,
    Joined,
    LabelColumns,
    Name,
    Rule,
)
from mathaudit.io.pins import Pin, PlainName, Section, Source
from mathaudit.leakage.matcher.hits import THRESHOLD
from mathaudit.robustness.harness.model import Model

Shards = Annotated[int, Field(ge=1, le=10_000)]


class Columns(Section):
    question: Joined | None = None
    """If none is named, `question` is read where it exists, after any `body`."""
    answer: str = "answer"
    gold: str | None = None
    equation: str | None = None
    options: Joined | None = None
    """Like `gold` and `equation`, found by its usual name if none is given."""


class Labels(Section):
    file: FileReference
    split: Name = "test"
    columns: LabelColumns = LabelColumns()


class Keys(Section):
    splits: dict[Name, FileReference] = Field(min_length=1)
    columns: Columns = Columns()
    labels: Labels | None = None
    few_shot: bool = False
    shards: Shards | dict[Name, Shards] | None = None

    @model_validator(mode="after")
    def _splits_exist(self) -> Self:
        if self.labels and self.labels.split not in self.splits:
            raise ValueError(
                f"labels.split is {self.labels.split!r}, but the splits are {', '.join(self.splits)}"
            )
        if self.few_shot and not {"train", "test"} <= self.splits.keys():
            raise ValueError("few_shot needs splits named train and test")
        return self

    def files(self) -> Iterator[str]:
        yield from self.splits.values()
        if self.labels:
            yield self.labels.file


class LogColumns(Section):
    gold: str | None = None
    response: str | None = None
    verifier: str | None = None
    verdict: str | None = None
    id: str | None = None
    model: str | None = None


class Log(Section):
    file: FileReferences
    """Several files are one run."""
    benchmark: str
    model: str | None = None
    family: str | None = None
    columns: LogColumns = LogColumns()
    beside: list[FileReference] = Field(default_factory=list)
    layout: dict[FileReference, InnerPath] | None = None
    """Where each file lay in its harness's folder. It is found from a local log's own place."""
    against: FileReference | None = None
    items: FileReference | None = None
    reasoning_end: Annotated[str, Field(min_length=1)] | None = None
    require_reasoning_end: bool = False
    rules: list[Rule] | None = None

    @model_validator(mode="after")
    def _files_are_its_own(self) -> Self:
        if len(set(self.reply_files())) < len(self.reply_files()):
            raise ValueError("`file` names a file twice")
        if strays := (self.layout or {}).keys() - set(self.files()):
            raise ValueError(f"`layout` has {min(strays)!r}, which is not a file of this log")
        return self

    def reply_files(self) -> list[str]:
        return [self.file] if isinstance(self.file, str) else self.file

    def files(self) -> Iterator[str]:
        yield from filter(None, (*self.reply_files(), *self.beside, self.against, self.items))


def files_of_logs(logs: Iterable[Log]) -> list[str]:
    return list(dict.fromkeys(file for log in logs for file in log.files()))


class Leaderboard(Section):
    file: FileReference
    benchmark: str
    model_column: str = "model"
    percent_column: str = "percent"


class Grading(Section):
    logs: dict[Name, Log] = Field(min_length=1)
    rules: list[Rule] = Field(default_factory=list)
    """Beside ours, and those whose verdicts a log records."""
    leaderboards: list[Leaderboard] = Field(default_factory=list)

    def files(self) -> Iterator[str]:
        yield from files_of_logs(self.logs.values())
        yield from (board.file for board in self.leaderboards)


class ProblemColumns(Section):
    question: Joined | None = None
    answer: str | None = None


class Texts(Section):
    file: FileReference
    columns: list[str] = Field(default_factory=list)
    """Joined, they make a document. If none is named, the usual ones are read."""


class Corpus(Texts):
    shards_per_job: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """Of a folder or glob. By default, small shards share a job."""


class Probe(Texts):
    kind: Literal["copies", "independent"]


class Leakage(Section):
    splits: Annotated[dict[Name, FileReference], Droppable] = Field(min_length=1)
    test_split: Name = "test"
    columns: ProblemColumns = ProblemColumns()
    corpora: Annotated[dict[Name, Corpus], Droppable] = Field(min_length=1)
    probes: Annotated[dict[Name, Probe] | None, Droppable] = None
    threshold: Annotated[float, Field(gt=0, le=1)] = THRESHOLD
    threads: Annotated[int, Field(ge=1, le=1_024)] = 1

    @model_validator(mode="after")
    def _test_split_is_apart(self) -> Self:
        if self.test_split not in self.splits:
            raise ValueError(
                f"test_split is {self.test_split!r}, but the splits are {', '.join(self.splits)}"
            )
        for name in self.corpora:
            if self.test_split not in self.splits_for(name):
                raise ValueError(f"the corpus {name!r} is the test split's own file")
        return self

    def splits_for(self, corpus: str) -> list[str]:
        """A split that serves as a corpus is not scanned for itself."""
        return sorted(split for split, file in self.splits.items() if file != self.corpora[corpus].file)

    def files(self) -> Iterator[str]:
        yield from self.splits.values()
        yield from (probe.file for probe in (self.probes or {}).values())
        yield from (corpus.file for corpus in self.corpora.values())


class Settings(Section):
    name: Name
    title: str | None = None
    description: str | None = None
    mirrors: tuple[Path, ...] = ()
    sources: dict[PlainName, Source]
    keys: Keys | None = None
    grading: Grading | None = None
    leakage: Leakage | None = None
    robustness: Robustness | None = None
    models: Annotated[dict[Name, Model] | None, Droppable] = None

    def parts(self) -> list[Keys | Grading | Leakage | Robustness]:
        return [part for part in [self.keys, self.grading, self.leakage, self.robustness] if part]

    def files_of(self, part: str) -> Iterator[str]:
        """The files that a part reads. The keys are also judged by the replies in the logs."""
        yield from getattr(self, part).files()
        if part == "keys" and self.grading:
            yield from files_of_logs(self.grading.logs.values())

    def files(self) -> list[str]:
        """Every file that the audit reads."""
        return sorted({file for part in self.parts() for file in part.files()})

    def pin(self, reference: str) -> Pin:
        source, file = reference.split("/")
        return self.sources[source].pin(source, file)

    @model_validator(mode="before")
    @classmethod
    def _models_need_variants(cls, config: Any) -> Any:
        models, robustness = config.get("models"), config.get("robustness") or {}
        if isinstance(models, dict) and any(models.values()) and isinstance(robustness, dict):
            return {**config, "robustness": {**robustness, "variants": robustness.get("variants") or {}}}
        return config

    @model_validator(mode="after")
    def _variants_have_a_file(self) -> Self:
        if not (self.robustness and (variants := self.robustness.variants)):
            return self
        if self.models and self.robustness.gap and OWN_COMPARISON in self.robustness.gap.comparisons:
            raise ValueError(f"the comparison `{OWN_COMPARISON}` is that of the `models` section; rename it")
        if variants.file:
            return self
        filled = self._benchmark() | variants.model_dump(exclude_unset=True, exclude={"file"})
        if filled.get("shots") and not filled.get("train"):
            raise ValueError("`robustness.variants.shots` needs `train`, the file to draw them from")
        robustness = self.robustness.model_copy(update={"variants": Variants.model_validate(filled)})
        return self.model_copy(update={"robustness": robustness})

    def _benchmark(self) -> dict[str, Any]:
        """The test split, or the only one, as the other sections describe it."""
        section = self.keys or self.leakage
        first = list(self.sources.items())[:1]
        declared = {file: f"{name}/{file}" for name, source in first for file in source.files}
        splits = section.splits if section else declared
        test = section.test_split if isinstance(section, Leakage) else "test"
        if len(splits) == 1 and (section or len(self.sources) == 1):
            [test] = splits
        if test not in splits:
            raise ValueError("no split is named test, so `robustness.variants.file` must name the problems")
        found: dict[str, Any] = {
            "file": splits[test],
            "train": None if test == "train" else splits.get("train"),
        }
        if section:
            found["columns"] = section.columns.model_dump(include={"question", "answer"}, exclude_none=True)
        if self.keys and self.keys.labels and self.keys.labels.split == test:
            found["labels"] = self.keys.labels.model_dump(exclude={"split"})
        return found

    @model_validator(mode="after")
    def _files_exist(self) -> Self:
        if not self.parts():
            raise ValueError(
                "there is nothing to audit: add a `keys`, `grading`, `leakage` or `robustness` section"
            )
        declared = [f"{name}/{file}" for name, source in self.sources.items() for file in source.files]
        for reference in self.files():
            if reference not in declared:
                raise ValueError(f"{reference!r} is not a file of `sources`, which has {', '.join(declared)}")
        uses = Counter(file for part in self.parts() for file in part.files())
        if self.leakage:
            uses -= Counter(corpus.file for corpus in self.leakage.corpora.values())
        for reference in uses:
            if self.pin(reference).is_sharded:
                raise ValueError(f"{reference!r} is a folder or a glob, which only a corpus may be")
        return self
