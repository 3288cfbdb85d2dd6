"""Which reader a file needs, told by its ending and its fields."""

import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.grading.reply import Reply
from mathaudit.logs import example_solutions, lm_eval_samples, zeroeval
from mathaudit.logs.inspect_files import json_log, zipped_log
from mathaudit.logs.inspect_samples import inspect_replies
from mathaudit.logs.tables import Items, table_replies
from mathaudit.rows.count import is_table
from mathaudit.rows.names import folded
from mathaudit.rows.read import columns_of
from mathaudit.rows.record import FileFault
from mathaudit.rows.source import faults_of, is_pipe, open_text

_INSPECT_JSON = re.compile(r'\s*\{\s*(?:"(?:version|status)"\s*:\s*[\w".]+\s*,\s*)+"eval"\s*:\s*\{')
_INSPECT_COLUMNS = {"eval", "status", "version"}
_LM_EVAL_RESULTS_COLUMNS = {"results", "configs", "versions"}
_SPREADSHEET_ENDINGS = {".csv", ".tsv"}


class Options(NamedTuple):
    gold_column: str
    response_column: str
    verifier_column: str | None
    model: str | None
    items: Items


def file_replies(path: Path, options: Options) -> Iterator[Reply]:
    gold, response, verifier, model, items = options
    first = None
    with faults_of(path):
        replies = log_replies(path, options)
        if not replies and _is_lm_eval_results(path):
            raise FileFault("holds only lm-eval's totals; name the samples file that --log_samples writes")
        for reply in replies or table_replies(path, gold, response, verifier, items):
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


def log_replies(path: Path, options: Options) -> Iterator[Reply] | None:
    """A harness's log, not yet read, or None for any other table."""
    verifier = options.verifier_column
    if log := inspect_log(path):
        return inspect_replies(path, log, verifier)
    if _SPREADSHEET_ENDINGS.intersection(ending.lower() for ending in path.suffixes[-2:]):
        return None
    columns = columns_of(path)
    if has_column(columns, options.gold_column) and has_column(columns, options.response_column):
        return None
    if _INSPECT_COLUMNS.issubset(columns):
        raise FileFault("is an Inspect log, which is read only from a file that ends in .json or .eval")
    if lm_eval_samples.COLUMNS.issubset(columns):
        return lm_eval_samples.lm_eval_replies(path, verifier)
    if zeroeval.COLUMNS.issubset(columns):
        return zeroeval.zeroeval_replies(path, verifier)
    if example_solutions.COLUMNS.issubset(columns) and any(
        column.endswith(example_solutions.MODEL_ENDINGS) for column in columns
    ):
        return example_solutions.example_replies(path, verifier)
    return None


def has_column(columns: list[str], name: str) -> bool:
    return not {folded(name), folded(name.partition(".")[0])}.isdisjoint(map(folded, columns))
