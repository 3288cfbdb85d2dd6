"""Replies from any log or folder of logs. A file's ending and fields tell which reader it needs."""

import re
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.logs import (
    evalscope,
    fields,
    lighteval,
    lm_eval,
    nemo_skills,
    openai_batch,
    opencompass,
    published,
    qwen_math,
    simple_evals,
    verl,
)
from mathaudit.grading.logs.fields import NothingToGrade, Reply
from mathaudit.grading.logs.format import Format, Options
from mathaudit.grading.logs.inspect import inspect_replies, json_log, zipped_log
from mathaudit.grading.logs.tables import table_replies
from mathaudit.io.columns import FileFault, folded
from mathaudit.io.formats import faults_of, is_pipe, open_text
from mathaudit.io.rows import columns_of, is_table
from mathaudit.io.terminal import notify

_INSPECT_JSON = re.compile(r'\s*\{\s*(?:"(?:version|status)"\s*:\s*[\w".]+\s*,\s*)+"eval"\s*:\s*\{')
_INSPECT_COLUMNS = {"eval", "status", "version"}
_LM_EVAL_RESULTS_COLUMNS = {"results", "configs", "versions"}
_SPREADSHEET_ENDINGS = {".csv", ".tsv"}


def _inspect_replies(path: Path, options: Options) -> Iterator[Reply]:
    if not (log := inspect_log(path)):
        raise FileFault("is an Inspect log, which is read only from a file that ends in .json or .eval")
    return inspect_replies(path, log, options.verifier_column)


def _is_table(path: Path, columns: list[str]) -> bool:
    return has_column(columns, "gold") and has_column(columns, "response")


INSPECT = Format("Inspect", lambda path, columns: _INSPECT_COLUMNS.issubset(columns), _inspect_replies)
TABLE = Format("table", _is_table, table_replies)
# The first that recognises a file reads it.
FORMATS = (
    INSPECT,
    lm_eval.FORMAT,
    published.ZEROEVAL,
    published.EXAMPLES,
    nemo_skills.FORMAT,
    evalscope.FORMAT,
    qwen_math.FORMAT,
    openai_batch.FORMAT,
    lighteval.FORMAT,
    opencompass.FORMAT,
    simple_evals.FORMAT,
    verl.FORMAT,
)


def read_replies(path: Path | str, **options: Any) -> Iterator[Reply]:
    """The replies of a log or a folder of logs. Raises BadInput while iterating.

    `options` are those of `Options`. `model` renames the model of each file, which must hold one.
    A model's replies to the same item of a task are numbered as samples, in the order in which they come.
    """
    path, given = Path(path), Options(**options)
    samples: Counter[tuple[str, str, int]] = Counter()
    for reply in _folder_replies(path, given) if path.is_dir() else _file_replies(path, given):
        key = reply.model, reply.task, reply.item
        yield reply._replace(sample=samples[key])
        samples[key] += 1


def _folder_replies(folder: Path, options: Options) -> Iterator[Reply]:
    found = False
    paths = [path for path in log_candidates(folder) if _holds_replies(path, options)]
    logs = {(format_of(path, options) or TABLE).log_of(path).resolve(): path for path in paths}
    for path in without_superseded(list(logs.values())):
        try:
            yield from _file_replies(path, options)
            found = True
        except NothingToGrade as reason:
            notify(f"left out {reason}")
    if not found:
        raise BadInput(
            f"{folder}: holds no lm-eval samples (written with --log_samples), Inspect or ZeroEval log, "
            f"or table with the columns {options.gold_column!r} and {options.response_column!r}"
        )


def _file_replies(path: Path, options: Options) -> Iterator[Reply]:
    model, first = options.model, None
    with faults_of(path):
        format = format_of(path, options)
        if not format and _is_lm_eval_results(path):
            raise FileFault("holds only lm-eval's totals; name the samples file that --log_samples writes")
        format = format or TABLE
        for reply in format.replies(format.log_of(path), options):
            if model and reply.model != (first := first or reply.model):
                raise FileFault(f"holds several models, so they cannot all be named {model!r}")
            yield reply._replace(model=model) if model else reply


def _is_lm_eval_results(path: Path) -> bool:
    return path.suffix.lower() == ".json" and _LM_EVAL_RESULTS_COLUMNS.issubset(columns_of(path))


def inspect_log(path: Path) -> Generator[dict[str, Any], None, None] | None:
    endings = {ending.lower() for ending in path.suffixes}
    if is_pipe(path):
        return None
    if path.suffix.lower() in (".eval", ".zip"):
        return zipped_log(path)
    if ".json" not in endings or not is_table(path):
        return None
    with open_text(path) as stream:
        opening = stream.read(1000)
    if _INSPECT_JSON.match(opening) or _INSPECT_COLUMNS.issubset(columns_of(path)):
        return json_log(path)
    return None


def format_of(path: Path, options: Options) -> Format | None:
    """The harness's format that a file has, or None for any other table."""
    if inspect_log(path):
        return INSPECT
    if _SPREADSHEET_ENDINGS.intersection(ending.lower() for ending in path.suffixes[-2:]):
        return None
    columns = columns_of(path)
    if has_column(columns, options.gold_column) and has_column(columns, options.response_column):
        return None
    return next((format for format in FORMATS if format.recognises(path, columns)), None)


def has_column(columns: list[str], name: str) -> bool:
    return not {folded(name), folded(name.partition(".")[0])}.isdisjoint(map(folded, columns))


def is_read_from(file: Path, folder: Path, gold_column: str, response_column: str) -> bool:
    """Whether `file` is one of the folder's logs."""
    options = Options(gold_column, response_column)
    return any(file.samefile(path) and _holds_replies(path, options) for path in log_candidates(folder))


def log_candidates(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not hidden and path.is_file() and (is_table(path) or path.suffix.lower() == ".eval"):
            yield path


def _holds_replies(path: Path, options: Options) -> bool:
    try:
        with faults_of(path):
            if format_of(path, options):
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
    """Keep the latest of the Inspect logs that share a task id, as a retried or converted log does."""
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
