"""A worker's part: check a batch of solutions and spell the output, so that the parent only writes it."""

from dataclasses import dataclass
from typing import NamedTuple

from mathaudit.checking.records import correction_records, csv_record, json_record
from mathaudit.checking.summary import Summary
from mathaudit.keys.check import Reader, check_solution
from mathaudit.keys.classes import ItemClass
from mathaudit.keys.solution_check import SolutionCheck
from mathaudit.keys.standing import is_faulty, is_safe
from mathaudit.rows.write import csv_lines, json_lines

# The item's number, question and solution; why its row was not read; the whole row, if it may be exported.
Item = tuple[int, str, str, str | None, bytes]

_UNREAD_ROW = SolutionCheck(ItemClass.REFUSED, None, False, [])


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
    faulty: int
    summary: Summary
    written: dict[str, bytes]
    """What to add to `rows` and to each export."""


def check_batch(request: Request, batch: list[Item]) -> Checked:
    summary = Summary(request.faults_shown)
    record = {"jsonl": json_record, "csv": csv_record}.get(request.row_format)
    rows, clean_rows, safe_rows, corrections = [], [], [], []
    steps = faulty_items = 0
    for item, question, solution, problem, whole_row in batch:
        check = _UNREAD_ROW if problem else check_solution(solution, question, request.reader)
        faulty = is_faulty(check)
        faulty_items += faulty
        steps += len(check.steps)
        if record:
            rows.append(record(item, check, problem))
        else:
            summary.add(item, solution, check, faulty)
        if faulty and "corrections" in request.exports:
            corrections += correction_records(item, check, question)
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
    return Checked(len(batch), steps, faulty_items, summary, written)
