"""Draft the config of one benchmark's audit, with the files that it needs beside the user's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.config.grouping import Benchmark, Member
from mathaudit.config.known import Known
from mathaudit.config.shards import folder_of, shards_of
from mathaudit.config.starter import name_from, path_from
from mathaudit.config.survey import OWN_FILES, Dataset, FoundLog, read_dataset
from mathaudit.config.yaml_text import one_line, scalar
from mathaudit.errors import CheckFailed
from mathaudit.grading.logs.tables import UNNAMED_TASK
from mathaudit.io.columns import as_names
from mathaudit.io.files import sha256_of, write_text
from mathaudit.io.shards import list_sha256
from mathaudit.io.write import json_lines
from mathaudit.keys.suspects import ACCUSING_VOTES
from mathaudit.text.phrases import counted

MIRROR = f"{OWN_FILES}/mirror"

_HEADING = """\
# Written by `mathaudit audit`, and yours to edit. Run again, that command follows the files as they come,
# change and go, and keeps your edits. To build this as it stands, from its folder:
#   mathaudit run --configfile {config}
"""
_COMMENTS = {
    "name": "The audit's folder under results/, and what the report calls the benchmark.",
    "mirrors": "Where the published files are kept, so that they are fetched once.",
    "sources": "Each file, pinned by its hash. The report shows a source's `licence` and `citation`.",
    "keys": "Is the answer key right? Files are named as source/file.",
    "keys.labels": "Which items others have revised or removed.",
    "grading": "Did the grader read the reply?",
    "grading.rules": "Beside ours and each log's own: strict, flexible, inspect, minerva or math-verify.",
    "grading.logs": "`items` numbers a log's items as the benchmark does, where the two differ.",
    "leakage": "Did the test set leak?",
}


class Choices(NamedTuple):
    """What the user asked of every audit."""

    reading: dict[str, Any]
    """The part of each log's entry that says how to read it."""
    rules: Sequence[str]
    corpora: Sequence[Path]
    download: bool


@dataclass
class Draft:
    """A config in the making. `notes` say where its keys come from, and `unchecked` what it cannot check."""

    name: str
    title: str
    directory: Path
    sources: dict[str, Any] = field(default_factory=dict)
    sections: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)

    def text(self) -> str:
        is_mirrored = any("folder" not in source for source in self.sources.values())
        config = {"name": self.name, "title": self.title, **({"mirrors": [MIRROR]} if is_mirrored else {})}
        lines = _lines({**config, "sources": self.sources, **self.sections})
        return _HEADING.format(config=f"{self.name}.yaml") + "".join(f"{line}\n" for line in lines)

    def pin(self, name: str, file: Path, rows: int | None = None) -> str:
        """Add a file, folder or glob to the source of its folder, and return the config's name for it."""
        home = folder_of(file.parent)
        folder, source = path_from(self.directory, home), _source_name(home)
        path = file.relative_to(home).as_posix()
        same = (other for other, entry in self.sources.items() if entry.get("folder") == folder)
        source = next(same, None) or unused(source, self.sources)
        files = self.sources.setdefault(source, {"folder": folder, "files": {}})["files"]
        name = next((n for n, entry in files.items() if entry["path"] == path), unused(name, files))
        sha256 = sha256_of(file) if file.is_file() else list_sha256(shards_of(file))
        files[name] = {"path": path, "sha256": sha256, **({"rows": rows} if rows else {})}
        return f"{source}/{name}"

    def pin_rows(self, name: str, rows: Sequence[object]) -> str:
        """Pin a table that is made from the logs. One that has not changed keeps its date."""
        file, content = self.directory / OWN_FILES / self.name / f"{name}.jsonl", json_lines(rows)
        if not file.is_file() or file.read_bytes() != content:
            write_text(file, content.decode())
        return self.pin(name, file, len(rows))

    def bring(self, known: Known, reference: str, what: str, download: bool) -> Path | None:
        """Pin a published file if it can be had, and otherwise say that `what` goes unchecked."""
        try:
            file = known.bring(reference, self.directory / MIRROR, download)
        except CheckFailed as error:
            self.unchecked.append(
                f"{what}. {str(error).splitlines()[0].rstrip('.')}. Run again with a network, or with "
                f"MATHAUDIT_MIRROR=DIR, where `mathaudit mirror DIR --configfile {known.name}` has put it."
            )
            return None
        self.sources |= known.source_of(reference)
        return file


def drafted(benchmark: Benchmark, name: str, title: str, directory: Path, choices: Choices) -> Draft:
    draft = Draft(name, title, directory)
    keys, has_all = _published_keys(draft, benchmark, choices.download)
    # The scan looks for the items that were asked, where the file of keys lacks some of them.
    asked = (
        keys if keys and has_all else _logged_keys(draft, benchmark) if choices.corpora or not keys else {}
    )
    draft.sections["keys"] = keys or asked
    if benchmark.members:
        draft.sections["grading"] = {"rules": list(choices.rules), "logs": _logs(draft, benchmark, choices)}
        draft.unchecked += _unchecked_by_logs([member.log for member in benchmark.members], choices)
    else:
        draft.unchecked.append("grading, which takes replies. Add a harness's logs of this benchmark.")
    if not choices.corpora:
        draft.unchecked.append("leakage, which takes training text. Name it with --corpus.")
    elif any(item.question for item in benchmark.items.values()):
        names = [draft.pin(_corpus_name(file), file) for file in choices.corpora]
        corpora: dict[str, Any] = {}
        for reference in names:
            corpora[unused(reference.partition("/")[2], corpora)] = {"file": reference}
        columns = {role: column for role, column in asked["columns"].items() if role != "gold"}
        splits = {"test": next(iter(asked["splits"].values()))}
        draft.sections["leakage"] = {"splits": splits, "columns": columns, "corpora": corpora}
    else:
        draft.unchecked.append("leakage, since no file holds the questions. Name one with --against.")
    return draft


def _unchecked_by_logs(logs: Sequence[FoundLog], choices: Choices) -> Iterator[str]:
    if len({model for log in logs for model in log.models}) < ACCUSING_VOTES:
        yield "keys that models agree against, which takes the logs of three or more able models."
    if not (choices.rules or any(log.is_recorded for log in logs)):
        yield "other graders' verdicts, which the logs do not record. Name a harness's grader with --rule."


def _published_keys(draft: Draft, benchmark: Benchmark, download: bool) -> tuple[dict[str, Any], bool]:
    """The section `keys`, if there is a file of keys, and whether that file has every item."""
    known, dataset = benchmark.known, benchmark.dataset
    if dataset:
        split = (
            "train" if "train" in _file_name(dataset.file).split("-") and not benchmark.members else "test"
        )
        keys = _keys(split, draft.pin(_file_name(dataset.file), dataset.file, len(dataset.items)), dataset)
    elif known and (dataset := _bring_solutions(draft, known, download)):
        keys = _keys("test", known.keys.splits["test"], dataset)
        benchmark.learn(dataset.items)
    elif not known and (overlap := benchmark.overlap()):
        other, shared = overlap
        draft.notes.append(f"{other.title} holds {shared:,} of its {len(benchmark.items):,} questions.")
        if dataset := _bring_solutions(draft, other, download):
            draft.unchecked.append(
                f"the working of the {counted(len(benchmark.items) - shared, 'key')} outside {other.title}. "
                "Name the benchmark's file with --against."
            )
        return _keys(other.title, other.keys.splits["test"], dataset) if dataset else {}, False
    else:
        if not known:
            draft.unchecked.append("the working of the keys. Name the benchmark's file with --against.")
        return {}, False
    if known and (labels := known.keys.labels):
        what = "the scores on revised keys"
        if known.count_in(item.question for item in dataset.items) < len(known.digests):
            draft.unchecked.append(f"{what}, whose labels are for all of {known.title}. Give its whole file.")
        elif draft.bring(known, labels.file, what, download):
            keys["labels"] = labels.model_dump(exclude_defaults=True)
            draft.notes.append(f"The labels are {labels.file}.")
    return keys, len(dataset.items) == benchmark.questions.count


def _bring_solutions(draft: Draft, known: Known, download: bool) -> Dataset | None:
    reference, columns = known.keys.splits["test"], known.keys.columns
    what = f"the working of {known.title}'s keys" + (
        ", and scores on revised keys" if known.keys.labels else ""
    )
    if not (file := draft.bring(known, reference, what, download)):
        return None
    draft.notes.append(f"The solutions are {reference}.")
    return read_dataset(file, columns.question, columns.answer)


def _keys(split: str, reference: str, dataset: Dataset) -> dict[str, Any]:
    names = list(as_names(dataset.question))
    question = {"question": names if names[1:] else names[0]} if names else {}
    return {"splits": {split: reference}, "columns": {**question, "answer": dataset.answer}}


def _logged_keys(draft: Draft, benchmark: Benchmark) -> dict[str, Any]:
    """The section `keys` for the logs' own questions and golds."""
    benchmark.close_gaps()
    items = [item for _, item in sorted(benchmark.items.items())]
    asks = any(item.question for item in items)
    rows = [({"question": item.question} if asks else {}) | {"answer": item.gold} for item in items]
    columns = ({"question": "question"} if asks else {}) | {"answer": "answer", "gold": "answer"}
    return {"splits": {"test": draft.pin_rows("questions", rows)}, "columns": columns}


def _logs(draft: Draft, benchmark: Benchmark, choices: Choices) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    tasks: dict[str, str] = {}
    for member in benchmark.members:
        log = member.log
        name = unused(name_from(log.models[0].partition(" (")[0].rpartition("/")[2]) or "log", entries)
        files = [draft.pin(name if len(log.files) == 1 else _file_name(file), file) for file in log.files]
        entry: dict[str, Any] = {"file": files if files[1:] else files[0], "benchmark": draft.title}
        if log.beside:
            entry["beside"] = [draft.pin(_file_name(file), file) for file in log.beside]
        if len(log.models) == 1:
            # A model's second run is never pooled with its first. Another task's name tells them apart best.
            model = log.models[0]
            is_other_task = log.task not in (tasks.get(model, log.task), UNNAMED_TASK)
            entry["model"] = unused(f"{model} ({log.task})" if is_other_task else model, tasks, "{} (run {})")
        tasks |= dict.fromkeys([entry["model"]] if "model" in entry else log.models, log.task)
        if log.against:
            entry["against"] = draft.pin(_file_name(log.against), log.against)
        if rows := _renumbering(benchmark, member):
            entry["items"] = draft.pin_rows(f"items-of-{name}", rows)
        entries[name] = entry | choices.reading
    return entries


def _renumbering(benchmark: Benchmark, member: Member) -> list[dict[str, object]]:
    """A row for each item, or none if the log has just this benchmark's items, numbers and words."""
    rows: list[dict[str, object]] = []
    task = {"task": member.log.task} if member.log.has_other_tasks else {}
    for logged, number in sorted(member.numbers.items()):
        prompt, question = member.log.items[logged].prompt, benchmark.items[number].question
        is_reworded = bool(prompt) and prompt.split() != question.split()
        rows.append(
            {**task, "logged": logged, "item": number, **({"question": question} if is_reworded else {})}
        )
    return rows if task or any(row["logged"] != row["item"] or "question" in row for row in rows) else []


def unused(name: str, taken: Iterable[str], form: str = "{}-{}") -> str:
    """The name itself, or else with the first number that makes it new."""
    names = set(taken)
    return next(new for n in count(1) if (new := name if n == 1 else form.format(name, n)) not in names)


def _file_name(file: Path) -> str:
    return name_from(file.name.partition(".")[0]) or "file"


def _corpus_name(path: Path) -> str:
    return _file_name(path) if path.is_file() else name_from(folder_of(path).resolve().name) or "corpus"


def _source_name(folder: Path) -> str:
    """Apart from the names of published sources, which have no underscore."""
    real = folder.resolve()
    return "from_logs" if real.parent.name == OWN_FILES else f"in_{name_from(real.name) or 'folder'}"


def _lines(mapping: dict[str, Any], above: tuple[str, ...] = ()) -> Iterator[str]:
    indent = "  " * len(above)
    for key, value in mapping.items():
        if comment := _COMMENTS.get(".".join([*above, key])):
            yield from [""] * (not above)
            yield f"{indent}# {comment}"
        if isinstance(value, dict) and value:
            yield f"{indent}{scalar(key)}:"
            yield from _lines(value, (*above, key))
        else:
            yield f"{indent}{scalar(key)}: {one_line(value)}"
