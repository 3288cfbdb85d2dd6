"""Replies from any log, or folder of logs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.reply import Reply
from mathaudit.logs import fields
from mathaudit.logs.fields import NothingToGrade
from mathaudit.logs.kinds import Options, file_replies, has_column, inspect_log, log_replies
from mathaudit.logs.tables import Items
from mathaudit.notices import notify
from mathaudit.rows.count import is_table
from mathaudit.rows.read import columns_of
from mathaudit.rows.source import faults_of


def read_replies(
    path: Path | str,
    *,
    gold_column: str = "gold",
    response_column: str = "response",
    verifier_column: str | None = None,
    model: str | None = None,
) -> Iterator[Reply]:
    """Raises BadInput while iterating. `model` renames the model of each file, which must hold one.

    A model's replies to the same item of a task are numbered as samples, in the order in which they come.
    """
    path, options = Path(path), Options(gold_column, response_column, verifier_column, model, Items())
    samples: Counter[tuple[str, str, int]] = Counter()
    for reply in _folder_replies(path, options) if path.is_dir() else file_replies(path, options):
        key = reply.model, reply.task, reply.item
        yield reply._replace(sample=samples[key])
        samples[key] += 1


def _folder_replies(folder: Path, options: Options) -> Iterator[Reply]:
    found = False
    for path in without_superseded(
        [path for path in log_candidates(folder) if _holds_replies(path, options)]
    ):
        try:
            yield from file_replies(path, options)
            found = True
        except NothingToGrade as reason:
            notify(f"left out {reason}")
    if not found:
        raise BadInput(
            f"{folder}: holds no lm-eval samples (written with --log_samples), Inspect or ZeroEval log, "
            f"or table with the columns {options.gold_column!r} and {options.response_column!r}"
        )


def is_read_from(file: Path, folder: Path, gold_column: str, response_column: str) -> bool:
    """Whether `file` is one of the folder's logs."""
    options = Options(gold_column, response_column, None, None, Items())
    return any(file.samefile(path) and _holds_replies(path, options) for path in log_candidates(folder))


def log_candidates(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not hidden and path.is_file() and (is_table(path) or path.suffix.lower() == ".eval"):
            yield path


def _holds_replies(path: Path, options: Options) -> bool:
    try:
        with faults_of(path):
            if log_replies(path, options):
                return True
        columns = columns_of(path)
    except BadInput as error:
        if not str(error).endswith(": has no rows"):
            raise
        notify(f"left out {error}")
        return False
    names = options.gold_column, options.response_column
    missing = [name for name in names if not has_column(columns, name)]
    if len(missing) == 1:
        notify(f"left out {path}: has no column {missing[0]!r}")
    return not missing


def without_superseded(paths: list[Path]) -> list[Path]:
    """A retried or converted Inspect log repeats the samples of an earlier one, and has its task id."""
    runs: defaultdict[object, list[tuple[str, Path]]] = defaultdict(list)
    for path in paths:
        with faults_of(path), fields.faults_at(str(path), "an Inspect log"):
            spec = {}
            if log := inspect_log(path):
                with closing(log):
                    spec = next(log)["eval"]
            runs[spec.get("task_id") or path].append((str(spec.get("created")), path))
    for logs in runs.values():
        logs.sort()
        for _, path in logs[:-1]:
            notify(f"left out {path}: is the same run as {logs[-1][1].name}")
    return [logs[-1][1] for logs in runs.values()]
