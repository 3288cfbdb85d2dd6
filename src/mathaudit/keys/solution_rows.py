"""The questions and solutions in a user's table."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from mathaudit.keys.solution_check import MAX_SOLUTION
from mathaudit.rows.read import Row, read_rows

MAX_WARNINGS = 20


def solution_rows(
    file: Path, question_column: str | None, answer_column: str, *, whole: bool = False
) -> Iterator[tuple[Row, str, str]]:
    """Each row with its question and solution. Both are empty in a row that is over a limit.

    A question column that is named must be there. If none is, `question` is read where it exists.
    """
    question = question_column or "question"
    required = [answer_column, question] if question_column else [answer_column]
    refused = 0
    for row in read_rows(file, required, [question], whole=whole):
        solution = "" if row.over_limit else row.lines(answer_column)
        if len(solution) > MAX_SOLUTION:
            row = replace(row, problem=f"the solution is over the limit of {MAX_SOLUTION:,} characters")
        if row.problem:
            refused += 1
            if refused <= MAX_WARNINGS:
                _warn(f"{row.place}: {row.problem}; item {row.index} is REFUSED")
            yield row, "", ""
        else:
            yield row, row.lines(question), solution
    if refused > MAX_WARNINGS:
        _warn(f"{refused:,} rows in all are over a limit")


def _warn(message: str) -> None:
    tqdm.write(f"mathaudit: warning: {message}", file=sys.stderr)
