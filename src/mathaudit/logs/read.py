"""Replies from any log, or folder of logs. A file's format is told by its content."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.reply import Reply
from mathaudit.logs import example_solutions, lm_eval_samples, zeroeval
from mathaudit.logs.inspect_files import json_log, zipped_log
from mathaudit.logs.inspect_samples import inspect_replies
from mathaudit.logs.tables import table_replies
from mathaudit.rows.count import is_table
from mathaudit.rows.names import folded
from mathaudit.rows.read import columns_of
from mathaudit.rows.source import faults_of, is_pipe, open_text

_INSPECT_JSON = re.compile(r'\s*\{\s*(?:"(?:version|status)"\s*:\s*[\w"]+\s*,\s*)+"eval"\s*:\s*\{')
_SPREADSHEET_ENDINGS = {".csv", ".tsv"}


class _Options(NamedTuple):
    gold_column: str
    response_column: str
    verifier_column: str | None
    model: str | None


def read_replies(
    path: Path | str,
    *,
    gold_column: str = "gold",
    response_column: str = "response",
    verifier_column: str | None = None,
    model: str | None = None,
) -> Iterator[Reply]:
    """Raises BadInput while iterating. `model` renames the model of a file that can hold only one.

    A model's replies to the same item of a task are numbered as samples, in the order in which they come.
    """
    path, options = Path(path), _Options(gold_column, response_column, verifier_column, model)
    samples: Counter[tuple[str, str, int]] = Counter()
    for reply in _folder_replies(path, options) if path.is_dir() else _file_replies(path, options):
        key = reply.model, reply.task, reply.item
        yield reply._replace(sample=samples[key])
        samples[key] += 1


def _file_replies(path: Path, options: _Options) -> Iterator[Reply]:
    with faults_of(path):
        yield from _log_replies(path, options) or table_replies(path, *options)


def _folder_replies(folder: Path, options: _Options) -> Iterator[Reply]:
    logs = [path for path in sorted(folder.rglob("*")) if _holds_replies(path, folder, options)]
    if not logs:
        raise BadInput(
            f"{folder}: holds no lm-eval samples (written with --log_samples), Inspect or ZeroEval log, "
            f"or table with the columns {options.gold_column!r} and {options.response_column!r}"
        )
    for path in logs:
        yield from _file_replies(path, options)


def _holds_replies(path: Path, folder: Path, options: _Options) -> bool:
    if any(part.startswith(".") for part in path.relative_to(folder).parts) or not path.is_file():
        return False
    if not (is_table(path) or path.suffix.lower() == ".eval"):
        return False
    with faults_of(path):
        if _log_replies(path, options):
            return True
        # A table with only one of the two columns is read, so that it is refused rather than left out.
        return any(_has(columns_of(path), name) for name in (options.gold_column, options.response_column))


def _log_replies(path: Path, options: _Options) -> Iterator[Reply] | None:
    """A harness's log, not yet read, or None for any other table."""
    verifier, model = options.verifier_column, options.model
    if not is_pipe(path) and path.suffix.lower() != ".parquet":
        with path.open("rb") as file:
            if file.read(4) == b"PK\x03\x04" or path.suffix.lower() == ".eval":
                return inspect_replies(path, zipped_log(path), verifier, model)
        with open_text(path) as stream:
            if _INSPECT_JSON.match(stream.read(1000)):
                return inspect_replies(path, json_log(path), verifier, model)
        if _SPREADSHEET_ENDINGS.intersection(ending.lower() for ending in path.suffixes):
            return None
    columns = columns_of(path)
    if _has(columns, options.gold_column) and _has(columns, options.response_column):
        return None
    if lm_eval_samples.COLUMNS.issubset(columns):
        return lm_eval_samples.lm_eval_replies(path, verifier, model)
    if zeroeval.COLUMNS.issubset(columns):
        return zeroeval.zeroeval_replies(path, verifier, model)
    if example_solutions.COLUMNS.issubset(columns) and any(
        column.endswith(example_solutions.MODEL_ENDINGS) for column in columns
    ):
        return example_solutions.example_replies(path, verifier)
    return None


def _has(columns: list[str], name: str) -> bool:
    return not {folded(name), folded(name.partition(".")[0])}.isdisjoint(map(folded, columns))
