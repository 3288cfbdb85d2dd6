"""`mathaudit steps`: check a file's solutions in batches, and write the results in order."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Never

from tqdm import tqdm

from mathaudit.errors import BadInput
from mathaudit.io.columns import Names
from mathaudit.io.files import AnyPath, refuse_clashes
from mathaudit.io.formats import COMPRESSIONS, WORKBOOKS, expected_rows
from mathaudit.io.parallel import batched, ordered_map
from mathaudit.io.write import byte_writer, csv_lines, json_lines
from mathaudit.keys.check import (
    Reader,
    is_faulty,
    is_safe,
    refused_check,
)
from mathaudit.keys.duplicates import Earlier, digest_of, first_items
from mathaudit.keys.items import likely_columns, solution_rows
from mathaudit.keys.key_columns import KeyColumns, key_rows
from mathaudit.keys.output import (
    CORRECTION_COLUMNS,
    CSV_COLUMNS,
    Summary,
    correction_records,
    csv_record,
    json_record,
)
from mathaudit.keys.shapes import Key, check_key

if TYPE_CHECKING:
    from mathaudit.keys.suspects import Suspects

# The item's number and key; any earlier copy; why its row was not read; the whole row, if it may be exported.
Item = tuple[int, Key, Earlier | None, str | None, bytes]

_STANDARD_OUTPUT = Path("-")


@dataclass(frozen=True)
class Request:
    reader: Reader
    row_format: str
    faults_shown: int
    exports: frozenset[str]
    """Any of `clean_rows`, `safe_rows` and `corrections`."""
    corrections_as_csv: bool


class Checked(NamedTuple):
    items: int
    steps: int
    golds: int
    faulty: int
    summary: Summary
    written: dict[str, bytes]
    """What to add to `rows` and to each export."""


def check_batch(request: Request, batch: list[Item]) -> Checked:
    summary = Summary(request.faults_shown)
    record = {"jsonl": json_record, "csv": csv_record}.get(request.row_format)
    rows, clean_rows, safe_rows, corrections = [], [], [], []
    steps = faulty_items = 0
    for item, key, earlier, problem, whole_row in batch:
        check = refused_check() if problem else check_key(key, request.reader, earlier)
        faulty = is_faulty(check)
        faulty_items += faulty
        steps += len(check.steps)
        if record:
            rows.append(record(item, check, problem))
        else:
            summary.add(item, key.solution, check, faulty, problem)
        # Where an equation and its gold disagree, nothing shows which to correct.
        if faulty and "corrections" in request.exports and not key.is_equation:
            corrections += correction_records(item, check, key.question)
        if not faulty and "clean_rows" in request.exports:
            clean_rows.append(whole_row)
        if "safe_rows" in request.exports and is_safe(check):
            safe_rows.append(whole_row)
    written = {
        "rows": csv_lines(rows) if request.row_format == "csv" else json_lines(rows),
        "clean_rows": b"".join(clean_rows),
        "safe_rows": b"".join(safe_rows),
        "corrections": (
            csv_lines(row.values() for row in corrections)
            if request.corrections_as_csv
            else json_lines(corrections)
        ),
    }
    golds = sum(item[1].gold is not None for item in batch)
    return Checked(len(batch), steps, golds, faulty_items, summary, written)


class Totals(NamedTuple):
    steps: int
    faulty: int
    golds: int
    """The items whose answer has a column of its own."""


def check_file(
    file: Path,
    *,
    reader: Reader,
    columns: KeyColumns,
    row_format: str,
    output: Path | None,
    exports: Mapping[str, Path],
    faults_shown: int,
    jobs: int | None,
) -> Totals:
    """Write the rows or the summary, and each export."""
    targets = {"rows": output or _STANDARD_OUTPUT, **exports}
    refuse_clashes([file], targets.values())
    as_csv = {name for name, path in exports.items() if _is_csv(name, path)}
    request = Request(reader, row_format, faults_shown, frozenset(exports), "corrections" in as_csv)
    items = _items(file, columns, whole=bool(exports.keys() - {"corrections"}))
    batches = batched(items, lambda item: len(item[1].question) + len(item[1].solution) + len(item[4]))
    on_screen = targets["rows"] == _STANDARD_OUTPUT and sys.stdout.isatty()
    summary, steps, faulty, golds = Summary(faults_shown), 0, 0, 0
    with ExitStack() as stack:
        progress = stack.enter_context(_progress_bar(file, hidden=on_screen and row_format != "table"))
        results = stack.enter_context(closing(ordered_map(partial(check_batch, request), batches, jobs)))
        # Most bad input shows by the first batch: take it before printing a header or making a folder.
        first = next(results)
        writers = {name: stack.enter_context(byte_writer(path)) for name, path in targets.items()}
        if row_format == "csv":
            writers["rows"](csv_lines([CSV_COLUMNS]))
        if request.corrections_as_csv:
            writers["corrections"](csv_lines([CORRECTION_COLUMNS]))
        for checked in chain([first], results):
            for name, write in writers.items():
                write(checked.written[name])
            summary.extend(checked.summary)
            steps += checked.steps
            faulty += checked.faulty
            golds += checked.golds
            progress.update(checked.items)
        progress.close()
        if row_format == "table":
            writers["rows"](summary.text(colour=on_screen and not os.environ.get("NO_COLOR")).encode())
    return Totals(steps, faulty, golds)


def _items(file: Path, columns: KeyColumns, whole: bool) -> Iterator[Item]:
    with first_items() as first_with:
        for row, key in key_rows(file, columns, whole=whole):
            digest = digest_of(key.question, key.options)
            earlier = first_with(digest, row.index, columns.settled_answer(key)) if digest else None
            yield row.index, key, earlier, row.problem, json_lines([row.fields]) if row.fields else b""


def _progress_bar(file: Path, hidden: bool) -> "tqdm[Never]":
    hidden = hidden or not sys.stderr.isatty()
    total = None if hidden else expected_rows(file)
    return tqdm(total=total, unit=" items", unit_scale=True, leave=False, disable=hidden)


def _is_csv(export: str, path: Path) -> bool:
    """An export is JSON lines, except corrections in a .csv file. No other ending may promise otherwise."""
    ending = path.suffix.lower()
    if export == "corrections" and ending == ".csv":
        return True
    if ending in (".csv", ".tsv", ".parquet", *WORKBOOKS, *COMPRESSIONS):
        raise BadInput(f"{path}: --{export.replace('_', '-')} writes JSON lines; name a .jsonl file")
    return False


def suspects(
    logs: AnyPath | Sequence[AnyPath],
    against: AnyPath | None = None,
    *,
    question_column: Names = None,
    answer_column: str | None = None,
    gold_column: str | None = None,
    response_column: str | None = None,
    verdict_column: str | None = None,
    id_column: str | None = None,
    model_column: str | None = None,
    reasoning_end: str | None = None,
    require_reasoning_end: bool = False,
    jobs: int | None = None,
) -> "Suspects":
    """Rank the items whose key is in doubt, from the replies of many models or many samples of one.

    `logs` are files or folders that `mathaudit grade` reads. `against` is the benchmark, with its solutions.
    `reasoning_end` and `require_reasoning_end` are as in `grade`.
    """
    from mathaudit.grading.regrade import Log
    from mathaudit.keys.suspects import Key, rank_keys  # loads SciPy, which `steps` has no use for

    paths = [logs] if isinstance(logs, str | os.PathLike) else logs
    if not paths:
        raise BadInput("suspects needs at least one log")
    keys: Iterable[Key] = ()
    if against is not None:
        rows = solution_rows(Path(against), *likely_columns(Path(against), question_column, answer_column))
        keys = (Key(None, row.index, question, solution) for row, question, solution in rows)
    read = [
        Log(
            Path(path),
            gold_column=gold_column,
            response_column=response_column,
            verdict_column=verdict_column,
            id_column=id_column,
            model_column=model_column,
            against=None if against is None else Path(against),
            reasoning_end=reasoning_end,
            require_reasoning_end=require_reasoning_end,
        )
        for path in paths
    ]
    found = rank_keys(read, keys, jobs)
    if not found.panels:
        raise BadInput(f"{paths[0]}: no reply has an answer that can be compared with its gold")
    if against is not None and not any(panel.keys_found for panel in found.panels):
        raise BadInput(f"{against}: has none of the logs' items, by question or by number and answer")
    return found
