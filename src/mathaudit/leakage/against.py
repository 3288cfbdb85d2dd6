"""What a scan looks for: the benchmarks' files, the name and split of each, and their problems."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.io.columns import Names, NoSuchColumn, as_names
from mathaudit.io.files import AnyPath
from mathaudit.io.formats import is_pipe, name_of, uncompressed
from mathaudit.io.rows import read_rows
from mathaudit.leakage.benchmark import SPLIT_WORD, add_problems, split_of
from mathaudit.leakage.matcher.hits import Problem

Against = AnyPath | Sequence[AnyPath] | Mapping[str, AnyPath | Mapping[str, AnyPath]]
"""A file, a list of files, files by name, or files by benchmark and split."""
ColumnNames = Names | Mapping[str, Names]
"""Columns for all benchmarks, or by benchmark."""

_SHARD = re.compile(r"-\d+-of-\d+.*")
# Folders and files that any benchmark may have, and revisions.
_NO_NAME = re.compile(
    r"|data(set)?s?|main|default|raw|all|problems|questions|snapshots|[0-9a-f]{32,}|\d{4,5}", re.IGNORECASE
)
_FORMS = '`against` is a file, a list of files, or files by split or benchmark, as in {"test": "test.jsonl"}'


class Source(NamedTuple):
    """The file of one split of one benchmark."""

    benchmark: str
    split: str
    file: Path


class _Given(NamedTuple):
    file: Path
    benchmark: str | None = None
    split: str | None = None


def sources_of(against: Against) -> list[Source]:
    """The files that the Python API's `against` names."""
    if isinstance(against, str | os.PathLike):
        against = [against]
    if not (against and isinstance(against, Mapping | Sequence)):
        raise BadInput(_FORMS)
    if not isinstance(against, Mapping):
        return _named([_Given(_path(file)) for file in against])
    given = []
    for name, files in against.items():
        if isinstance(files, Mapping) and files:
            given += [_Given(_path(file), name, split) for split, file in files.items()]
        else:
            given.append(_called(name, _path(files)))
    return _named(given)


def sources_in(arguments: Sequence[str]) -> list[Source]:
    """The files of `--against`: each is FILE, NAME=FILE or BENCHMARK/SPLIT=FILE."""
    given = []
    for argument in arguments:
        name, _, file = argument.partition("=")
        benchmark, _, split = name.rpartition("/")
        if not (name and file) or Path(argument).exists() or argument.startswith(("/", ".", "hf://")):
            given.append(_Given(_path(argument)))
        elif benchmark and split:
            given.append(_Given(_path(file), benchmark, split))
        else:
            given.append(_called(name, _path(file)))
    return _named(given)


def columns_in(arguments: Sequence[str], sources: Sequence[Source]) -> ColumnNames:
    """The columns of an option that takes COLUMN or BENCHMARK=COLUMN."""
    own: dict[str, list[str]] = {source.benchmark: [] for source in sources}
    shared = []
    for argument in arguments:
        benchmark, _, column = argument.partition("=")
        if column and benchmark in own:
            own[benchmark].append(column)
        else:
            shared.append(argument)
    if not any(own.values()):
        return shared
    others = [source for source in sources if not own[source.benchmark]]
    return own | _by_benchmark(shared, others)


def problems_in(
    sources: Sequence[Source], question_column: ColumnNames = None, answer_column: ColumnNames = None
) -> list[Problem]:
    """Every source's problems. Where benchmarks share a split's name, their `split` is BENCHMARK/SPLIT."""
    questions, answers = _by_benchmark(question_column, sources), _by_benchmark(answer_column, sources)
    uses = Counter(source.split for source in sources)
    problems: list[Problem] = []
    for benchmark, split, file in sources:
        label = split if uses[split] == 1 else f"{benchmark}/{split}"
        answer = next(reversed(as_names(answers.get(benchmark))), None)
        add_problems(problems, file, label, benchmark, questions.get(benchmark), answer)
    return problems


def _path(file: object) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise BadInput(_FORMS)
    if str(file).startswith("hf://"):
        raise BadInput(f"{file}: --against takes a local file; save the benchmark's split first")
    return Path(file)


def _called(name: str, file: Path) -> _Given:
    """A name such as `test` is a split's. Any other is the benchmark's, and stands for its one split too."""
    return _Given(file, None if SPLIT_WORD.fullmatch(name) else name, name)


def _named(given: Sequence[_Given]) -> list[Source]:
    """Where two files would get the same benchmark and split, their paths tell them apart."""
    guessed = [
        Source(
            one.benchmark or next(_names(one.file), "benchmark"), one.split or split_of(one.file), one.file
        )
        for one in given
    ]
    sources: dict[tuple[str, str], Source] = {}
    for one, source in zip(given, guessed, strict=True):
        rivals = {_absolute(other.file) for other in guessed if other[:2] == source[:2]}
        if len(rivals) > 1 and not one.benchmark:
            path = _absolute(one.file).relative_to(os.path.commonpath(list(rivals)))
            source = source._replace(benchmark=path.as_posix())
        if sources.setdefault(source[:2], source) is not source:
            raise BadInput(
                f"{name_of(one.file)}: there is already a split {source.split!r} of {source.benchmark!r}; "
                "name each, as in --against NAME=FILE"
            )
    return list(sources.values())


def _names(file: Path) -> Iterator[str]:
    """What the file and its folders are called, nearest first, where that says more than a split."""
    path = _absolute(file)
    for part in (_SHARD.sub("", uncompressed(path).stem), *reversed(path.parent.parts[1:])):
        name = re.sub(rf"[-_. ]?{SPLIT_WORD.pattern}", "", part, flags=re.IGNORECASE).strip("-_. ")
        if not _NO_NAME.fullmatch(name):
            yield name


def _absolute(file: Path) -> Path:
    return Path(os.path.normpath(file.absolute()))


def _by_benchmark(columns: ColumnNames, sources: Sequence[Source]) -> dict[str, Names]:
    """Of columns named for all, each benchmark takes those that it has, and any that none has."""
    files = {source.benchmark: source.file for source in sources}
    if isinstance(columns, Mapping):
        if unknown := [name for name in columns if name not in files]:
            raise BadInput(f"no benchmark is called {unknown[0]!r}; they are {', '.join(map(repr, files))}")
        return dict(columns)
    names = as_names(columns)
    if len(files) == 1:
        return dict.fromkeys(files, names)
    holders = {name: [file for file in files.values() if _has(file, name)] for name in names}
    return {
        benchmark: [name for name in names if file in holders[name] or not holders[name]]
        for benchmark, file in files.items()
    }


def _has(file: Path, column: str) -> bool:
    if is_pipe(file):  # It can be read only once.
        return True
    try:
        next(read_rows(file, [column]))
    except NoSuchColumn:
        return False
    return True
