"""Replies from any log or folder of logs. A file's ending and fields tell which reader it needs."""

import re
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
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
from mathaudit.grading.logs.format import Format, Options, Part
from mathaudit.grading.logs.inspect import inspect_replies, json_log, zipped_log
from mathaudit.grading.logs.parts import Assembly, LogFile, PartNumbers
from mathaudit.grading.logs.tables import table_replies
from mathaudit.io.columns import FileFault, folded
from mathaudit.io.formats import SPREADSHEETS, ending_of, faults_of, is_pipe, open_text, uncompressed
from mathaudit.io.rows import columns_of, is_table
from mathaudit.io.terminal import notify

_INSPECT_JSON = re.compile(r'\s*\{\s*(?:"(?:version|status)"\s*:\s*[\w".]+\s*,\s*)+"eval"\s*:\s*\{')
_INSPECT_COLUMNS = {"eval", "status", "version"}
_LM_EVAL_RESULTS_COLUMNS = {"results", "configs", "versions"}


def _inspect_replies(path: Path, options: Options) -> Iterator[Reply]:
    if not (log := inspect_log(path)):
        raise FileFault("is an Inspect log, which is read only from a file that ends in .json or .eval")
    return inspect_replies(path, log, options.verifier_column)


def _is_table(path: Path, columns: list[str]) -> bool:
    return has_column(columns, "gold") and has_column(columns, "response")


INSPECT = Format(
    "Inspect",
    lambda path, columns: _INSPECT_COLUMNS.issubset(columns),
    _inspect_replies,
    side_files=("logs.json", "listing.json", "eval-set.json"),
)
# The tables of one folder that name the same model are its samples, or hold its other items.
TABLE = Format("table", _is_table, table_replies, part=lambda path: Part())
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


def read_replies(
    path: Path | str, more: Sequence[Path] = (), numbers: dict[str, PartNumbers] | None = None, **options: Any
) -> Iterator[Reply]:
    """The replies of a log or a folder of logs, and of `more` with it. Raises BadInput while iterating.

    `options` are those of `Options`. `model` renames the model of each file, which must hold one.
    A run's replies to the same item are numbered as samples, in the order in which they come.
    Readings that share `numbers` give an item of a benchmark in several parts the same number.
    """
    paths, given = [Path(path), *more], Options(**options)
    files = [file for one in paths for file in _logs_at(one, given)]
    assembly = Assembly(distinct(files), {} if numbers is None else numbers, pooled=bool(given.model))
    found = False
    for file in assembly.files:
        try:
            yield from assembly.replies(file, file_replies(file, given))
            found = True
        except NothingToGrade as reason:
            if not any(one.is_dir() for one in paths):
                raise
            notify(f"left out {reason}")
    if not found:
        raise BadInput(f"{path}: holds no log with replies. {formats_read(given)}")


def formats_read(options: Options) -> str:
    return (
        f"The formats that can be read: {', '.join(format.name for format in FORMATS)}, "
        f"and tables with the columns {options.gold_column!r} and {options.response_column!r}."
    )


@contextmanager
def _naming_formats(path: Path, options: Options) -> Iterator[None]:
    """Add the formats to the fault of a file that is damaged or unknown."""
    try:
        with faults_of(path):
            yield
    except BadInput as error:
        if isinstance(error, NothingToGrade) or not path.exists():
            raise
        raise BadInput(f"{str(error).removesuffix('.')}. {formats_read(options)}") from None


def log_file(path: Path, options: Options) -> LogFile:
    """The file to read for this one. What no harness wrote is taken for a table."""
    with faults_of(path):
        format = format_of(path, options) or TABLE
        log = format.log_of(path)
        return LogFile(log, format, format.part(log))


def distinct(files: Iterable[LogFile]) -> list[LogFile]:
    return list({file.path.resolve(): file for file in files}.values())


def _logs_at(path: Path, options: Options) -> list[LogFile]:
    if not path.is_dir():
        with _naming_formats(path, options):
            file = log_file(path, options)
            if file.format is TABLE:
                columns_of(path)  # Raises if it is no table either.
            return [file]
    logs, others = [], []
    for candidate in log_candidates(path):
        with _naming_formats(candidate, options):
            if holds_replies(candidate, options):
                logs.append(log_file(candidate, options))
            else:
                others.append(candidate)
    unknown = without_side_files(others, logs)
    for other in unknown:
        notify(f"left out {_lack_of(other, options)}")
    if unknown and logs:
        notify(formats_read(options))
    latest = set(without_superseded([log.path for log in distinct(logs)]))
    return [log for log in logs if log.path in latest]


def without_side_files(paths: Iterable[Path], logs: Sequence[LogFile]) -> list[Path]:
    """The files that the harnesses of these logs did not write beside them."""
    patterns = {pattern for log in logs for pattern in log.format.side_files}
    return [path for path in paths if not any(map(path.absolute().match, patterns))]


def file_replies(file: LogFile, options: Options) -> Iterator[Reply]:
    """One file's replies, as its format gives them."""
    model, first = options.model, None
    with faults_of(file.path):
        for reply in _format_replies(file, options):
            named = fields.name_of(reply.model)
            if model and named != (first := first or named):
                raise FileFault(f"holds several models, so they cannot all be named {model!r}")
            yield reply._replace(model=fields.name_of(model or named), task=fields.name_of(reply.task))


def _format_replies(file: LogFile, options: Options) -> Iterator[Reply]:
    path, is_plain = file.path, file.format is TABLE
    if is_plain and _is_lm_eval_results(path):
        raise FileFault("holds only lm-eval's totals; name the samples file that --log_samples writes")
    # A table with a gold or a response is known for what it is, and its faults say what to change.
    is_known_table = is_plain and len(_missing_columns(path, options)) < 2
    with nullcontext() if is_known_table else _naming_formats(path, options):
        yield from file.format.replies(path, options)


def _is_lm_eval_results(path: Path) -> bool:
    return ending_of(path) == ".json" and _LM_EVAL_RESULTS_COLUMNS.issubset(columns_of(path))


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
    if uncompressed(path).suffix.lower() in SPREADSHEETS:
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
    return any(file.samefile(path) and holds_replies(path, options) for path in log_candidates(folder))


def log_candidates(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not hidden and path.is_file() and (is_table(path) or path.suffix.lower() == ".eval"):
            yield path


def holds_replies(path: Path, options: Options) -> bool:
    try:
        with faults_of(path):
            return bool(format_of(path, options)) or not _missing_columns(path, options)
    except BadInput as error:
        if not str(error).endswith(": has no rows"):
            raise
        return False


def _missing_columns(path: Path, options: Options) -> list[str]:
    columns = columns_of(path)
    return [name for name in (options.gold_column, options.response_column) if not has_column(columns, name)]


def _lack_of(path: Path, options: Options) -> str:
    """Why a table holds no replies."""
    try:
        missing = _missing_columns(path, options)
    except BadInput as error:
        return str(error)
    return f"{path}: " + ("is no log of a known format" if missing[1:] else f"has no column {missing[0]!r}")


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
