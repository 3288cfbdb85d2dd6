"""Work out what each of a user's files is: a log, a dataset, or of no use to an audit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.config.questions import unwrapped
from mathaudit.errors import BadInput
from mathaudit.grading.grader import gold_answer
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.logs.format import Options
from mathaudit.grading.logs.read import formats_read, read_replies
from mathaudit.grading.logs.runs import Run, runs_in
from mathaudit.grading.logs.tables import UNNAMED_TASK
from mathaudit.io.columns import Names
from mathaudit.io.files import sha256_of
from mathaudit.io.formats import faults_of, is_pipe, name_of
from mathaudit.io.rows import columns_of, is_table
from mathaudit.keys.items import likely_columns, solution_rows
from mathaudit.leakage.corpus import CorpusFile, NoDocuments, corpus_files, pieces_of
from mathaudit.provenance.layout import RECEIPTS
from mathaudit.text.phrases import counted, listed

OWN_FILES = "audit-files"
"""The folder, beside the configs, of the files that were fetched or made for them."""
LAST_DRAFT = "drafted.txt"

_MOST_SHOWN = 30


class Item(NamedTuple):
    question: str
    gold: str
    prompt: str
    """The question as its file has it, with any words that all of the file's questions are wrapped in."""


class Dataset(NamedTuple):
    file: Path
    question: tuple[str, ...]
    answer: str
    items: list[Item]


class FoundLog(NamedTuple):
    format: str
    task: str
    models: list[str]
    files: list[Path]
    beside: list[Path]
    against: Path | None
    replies: int
    items: dict[int, Item]
    is_recorded: bool
    """Whether it holds its harness's verdicts."""
    has_other_tasks: bool

    @property
    def has_questions(self) -> bool:
        return any(item.question for item in self.items.values())


@dataclass
class Survey:
    against: Path | None
    """If there is one, it is the first of the datasets."""
    formats: str
    """Says what can be read."""
    logs: list[FoundLog] = field(default_factory=list)
    datasets: list[Dataset] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        for log in self.logs:
            others = f" and {counted(len(log.files) - 1, 'more file')}" if log.files[1:] else ""
            task = "" if log.task == UNNAMED_TASK else f" on {log.task}"
            yield (
                f"{log.files[0]}{others}: a log ({log.format}) of {listed(log.models)}{task}, "
                f"{counted(log.replies, 'reply', 'replies')}"
            )
        for file, question, answer, items in self.datasets:
            asked = f"questions in {listed(map(repr, question))}" if question else "no questions"
            yield f"{file}: a dataset of {counted(len(items), 'item')}, with {asked} and keys in {answer!r}"
        yield from (f"left out {reason}" for reason in self.left_out[:_MOST_SHOWN])
        if more := self.left_out[_MOST_SHOWN:]:
            yield f"left out {counted(len(more), 'more file')}"
        if self.left_out:
            yield self.formats

    def drop_copies(self) -> None:
        """A second copy of a log would count as another model that agrees with the first."""
        first: dict[object, FoundLog] = {}
        for log in self.logs:
            names = [model.partition(" (")[0] for model in log.models]
            kept = first.setdefault((log.task, *names, *map(sha256_of, log.files)), log)
            self.left_out += [f"{log.files[0]}: is a copy of {kept.files[0]}"] * (kept is not log)
        self.logs = list(first.values())


def survey(
    paths: Sequence[Path],
    corpora: Sequence[Path],
    against: Path | None,
    columns: Mapping[str, str],
    question: Names,
    answer: str | None,
) -> Survey:
    """Read every file. One that is of no use is left out of a folder, and is an error if it was named."""
    options: dict[str, Any] = {f"{role}_column": column for role, column in columns.items()}
    found = Survey(against, f"{formats_read(Options(**options))} A dataset has questions and answers.")
    if against:
        _check_pinnable(against)
        found.datasets.append(read_dataset(against, question, answer))
    others = {
        file.resolve()
        for file in (*(shard.path for shard in corpus_files(corpora)), *filter(None, [against]))
    }
    files = {file.resolve(): file for path in paths for file in _files_in(path)}
    reasons: dict[Path, str] = {}
    for real, file in files.items():
        with _noting(reasons, file):
            if real not in others:
                _check_pinnable(file)
    usable = [file for real, file in files.items() if real not in others and file not in reasons]
    candidates = [file for file in usable if is_table(file) or file.suffix.lower() in (".eval", ".zip")]
    runs, tables, damaged = runs_in(candidates, against=against, **options)
    reasons |= damaged | {file: f"{file}: is no log or table" for file in {*usable} - {*candidates}}
    for together in _sharing_files(runs):
        with _noting(reasons, together[0].files[0]):
            found.logs += _logs_of(together, against, options)
    named = {path.resolve() for path in paths}
    for file in tables:
        with _noting(reasons, file):
            is_named = file.resolve() in named
            found.datasets.append(
                read_dataset(file, question, answer)
                if is_named
                else _dataset_in_folder(file, question, answer)
            )
    used = {file.resolve() for log in found.logs for file in log.beside}
    found.left_out = [reason for file, reason in sorted(reasons.items()) if file.resolve() not in used]
    if refused := [reason for file, reason in reasons.items() if file.resolve() in named - used]:
        raise BadInput("\n".join([*refused, found.formats]))
    if not (found.logs or found.datasets):
        where = listed(map(str, paths)) if paths else "an empty list"
        raise BadInput(
            "\n".join([f"There is no log or dataset in {where}.", *(list(found.lines()) or [found.formats])])
        )
    found.drop_copies()
    return found


@contextmanager
def _noting(reasons: dict[Path, str], file: Path) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        reasons[file] = str(error)


def _sharing_files(runs: Sequence[Run]) -> list[list[Run]]:
    """The runs, with those that lie in one file together."""
    groups: list[list[Run]] = []
    for run in runs:
        sharing = [group for group in groups if any({*run.files} & {*other.files} for other in group)]
        groups = [*(group for group in groups if group not in sharing), [*chain(*sharing), run]]
    return groups


def _logs_of(runs: list[Run], against: Path | None, options: Mapping[str, Any]) -> list[FoundLog]:
    """A log for each benchmark of runs that share files."""
    files = list(dict.fromkeys(file for run in runs for file in run.files))
    beside = list(dict.fromkeys(file for run in runs for file in run.beside if file not in files))
    for file in beside:
        _check_pinnable(file)
    try:
        asked, against = _asked(read_replies(files[0], files[1:], **options)), None
    except BadInput:  # Some logs hold no golds.
        asked = _asked(read_replies(files[0], files[1:], against=against, **options))
    logs = []
    for task, items in asked.items():
        own = [run for run in runs if run.benchmark == task or len(asked) == 1]
        models, replies = [run.model for run in own], sum(run.replies for run in own)
        is_recorded = any(reply.recorded for reply in items.values())
        facts = runs[0].format, task, models, files, beside, against, replies, _items_of(list(items.values()))
        logs.append(FoundLog(*facts, is_recorded=is_recorded, has_other_tasks=len(asked) > 1))
    return logs


def _asked(replies: Iterable[Reply]) -> dict[str, dict[int, Reply]]:
    """The first reply to each item of each task, without its text."""
    asked: dict[str, dict[int, Reply]] = {}
    for reply in replies:
        asked.setdefault(reply.task, {}).setdefault(reply.item, reply._replace(response=""))
    return asked


def _items_of(replies: list[Reply]) -> dict[int, Item]:
    questions = unwrapped([reply.question for reply in replies])
    return {r.item: Item(text, r.gold, r.question) for r, text in zip(replies, questions, strict=True)}


def _dataset_in_folder(file: Path, question: Names, answer: str | None) -> Dataset:
    """A table that the user did not name is a dataset only if it has questions."""
    try:
        asked, key = likely_columns(file, question, answer)
    except BadInput:
        asked, key = (), ""
    if not asked:
        columns = ", ".join(repr(column[:40]) for column in columns_of(file)[:8])
        raise BadInput(f"{file}: is no log or dataset; its first columns are {columns}")
    return read_dataset(file, asked, key)


def read_dataset(file: Path, question: Names, answer: str | None) -> Dataset:
    question, answer = likely_columns(file, question, answer)
    rows = solution_rows(file, question, answer)
    return Dataset(file, question, answer, [Item(text, gold_answer(key), text) for _, text, key in rows])


def corpora_in(paths: Sequence[Path], directory: Path) -> list[Path]:
    """The files, folders and globs, each once. Each must hold text that a scan can read."""
    for path in paths:
        if not any(map(_has_text, corpus_files([path]))):
            raise BadInput(f"There is no text to scan in {path}")
    paths = [part for path in paths for part in _apart_from(directory.resolve(), path)]
    # A folder needs a name of its own, which `.` and `..` are not.
    named = (path.resolve() if path.name in ("", "..") else path for path in paths)
    return list({path.resolve(): path for path in named}.values())


def _apart_from(directory: Path, corpus: Path) -> list[Path]:
    """A folder that holds the audit's own is taken file by file, so that no result is scanned as a shard."""
    if not directory.is_relative_to(corpus.resolve()):
        return [corpus]
    own = [directory / name for name in ("results", "logs", OWN_FILES)]
    files = (f for f in corpus_files([corpus]) if not any(map(f.path.resolve().is_relative_to, own)))
    return [file.path for file in files if _has_text(file)]


def _has_text(file: CorpusFile) -> bool:
    try:
        if file.is_readable:
            _check_pinnable(file.path)
            return next(pieces_of(file.path), None) is not None
    except NoDocuments:
        if file.is_named:
            raise
    return False


def _check_pinnable(file: Path) -> None:
    with faults_of(file):
        if is_pipe(file):
            raise BadInput(f"{name_of(file)}: an audit needs a file to pin; save the rows first")
        file.stat()
    if set("{}*?[") & set(file.name) or "{" in str(file.parent):
        raise BadInput(f"{file}: the workflow takes any of {{}}*?[ in a name for a pattern; rename it")


def _files_in(path: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Without what is hidden, or was written by an audit. Links are followed, but not in a circle."""
    if not path.is_dir():
        yield path
    elif (real := path.resolve()) not in above:
        for entry in sorted(path.iterdir()):
            if not entry.name.startswith(".") and not _is_output(real / entry.name):
                yield from _files_in(entry, above | {real})


def _is_output(path: Path) -> bool:
    folder = path.parent
    # The records of jobs may lie among the user's own logs, as logs/NAME/RULE.
    receipts = folder.parent.parent / "results" / folder.name / RECEIPTS
    return (
        path.name == OWN_FILES
        or (path / RECEIPTS).is_dir()
        or (path.suffix == ".yaml" and (folder / OWN_FILES / path.stem).is_dir())
        or (path.name == "index.html" and (folder.parent / OWN_FILES).is_dir())
        or (
            folder.parent.name == "logs"
            and receipts.is_dir()
            and (path.name == "lock" or (receipts / path.name).is_dir())
        )
    )
