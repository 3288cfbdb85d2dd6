"""Stage: a split's problems, as the scan looks for them."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow.parquet as pq

from mathaudit.leakage.row_counts import check_rows
from mathaudit.leakage.schemas import PROBLEMS
from mathaudit.overlap.hits import Problem
from mathaudit.scanning.benchmark import problems_of


def list_problems(
    raw: Path,
    problems: Path,
    split: str,
    test_split: str,
    columns: dict[str, str | None],
    rows: dict[str, int | None],
) -> None:
    listed = problems_of({split: raw}, columns["question"], columns["answer"])
    check_rows(raw, len(listed), rows[split])
    with PROBLEMS.writer(problems) as add:
        for problem in listed:
            add((split, problem.item, split == test_split, problem.question, problem.solution))


def read_problems(files: Sequence[Path]) -> list[Problem]:
    tables = (pq.ParquetFile(file).read(Problem._fields) for file in files)
    return [Problem(**row) for table in tables for row in table.to_pylist()]
