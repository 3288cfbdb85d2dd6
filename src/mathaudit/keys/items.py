"""The questions and solutions in a user's table, and which columns hold them."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from mathaudit.errors import BadInput
from mathaudit.io.columns import Names, as_names, folded
from mathaudit.io.rows import STORIES, QuestionColumns, Row, read_rows
from mathaudit.text.arithmetic.steps import MAX_SOLUTION

MAX_WARNINGS = 20

QUESTIONS = ("question", "problem", "query", "prompt", "instruction", "input", "task", "exercise")
SOLUTIONS = (
    *("answer", "solution", "response", "output", "completion", "rationale", "reasoning", "explanation"),
    *("steps", "cot", "target"),
)
# An answer alone is a key too, where there is no solution.
ANSWERS = ("final answer", "gold", "ground truth", "expected answer", "correct")
SAMPLED_ROWS = 200


def solution_rows(
    file: Path,
    question_column: Names,
    answer_column: str,
    *,
    whole: bool = False,
    needs_question: bool = False,
    usual: tuple[str, ...] = ("question",),
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
) -> Iterator[tuple[Row, str, str]]:
    """Each row with its question and solution. Both are empty in a row that is over a limit.

    A question column that is named must be there. If none is, `question` is read where it exists.
    """
    question = QuestionColumns(question_column, usual)
    wanted = [answer_column, *required, *(question.required if needs_question else question.named)]
    refused = 0
    for row in read_rows(file, wanted, [*question.optional, *optional], whole=whole):
        solution = "" if row.over_limit else _solution(row, answer_column)
        if len(solution) > MAX_SOLUTION:
            row = replace(row, problem=f"the solution is over the limit of {MAX_SOLUTION:,} characters")
        if row.problem:
            refused += 1
            if refused <= MAX_WARNINGS:
                _warn(f"{row.place}: {row.problem}; item {row.index} is REFUSED")
            yield row, "", ""
        else:
            yield row, question.text(row), solution
    if refused > MAX_WARNINGS:
        _warn(f"{refused:,} rows in all are over a limit")


def _solution(row: Row, column: str) -> str:
    """A list of numbers is a gold with several parts."""
    value = row.values.get(column)
    if isinstance(value, list) and value and all(isinstance(part, int | float) for part in value):
        return ", ".join(map(str, value))
    return row.lines(column)


def _warn(message: str) -> None:
    tqdm.write(f"mathaudit: warning: {message}", file=sys.stderr)


def likely_columns(file: Path, question: Names, answer: str | None) -> tuple[tuple[str, ...], str]:
    """Guess the question and solution columns that were not named. The question may be missing."""
    named = [*as_names(question), *as_names(answer)]
    # The usual names help to find a CSV header below a title.
    rows = islice(read_rows(file, named, QUESTIONS + SOLUTIONS, whole=True), SAMPLED_ROWS)
    cells: dict[str, list[str]] = {}
    for row in rows:
        if row.problem and not row.over_limit:
            raise BadInput(f"{row.place}: {row.problem}")
        for column, value in (row.fields or {}).items():
            is_steps = isinstance(value, list) and all(isinstance(step, str) for step in value)
            if is_steps or not isinstance(value, list | dict):
                cells.setdefault(column, []).append(str(value or ""))
    free = {column: texts for column, texts in cells.items() if _words(column) not in map(_words, named)}
    if not answer:
        answer = _solution_column(file, free, [*cells])
        del free[answer]
    return as_names(question) or _question_columns(file, free), answer


def _words(column: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).casefold())


def _is_prose(texts: list[str]) -> bool:
    """Whether the cells mostly hold more than a final answer or a label."""
    filled = [text for text in texts if text.strip()]
    return 2 * sum("=" in text or len(text.split(None, 3)) > 3 for text in filled) > len(filled)


def _columns_named(names: tuple[str, ...], cells: dict[str, list[str]]) -> list[str]:
    """The columns with one of these names. Failing that, prose columns such as `model_solution`."""
    like = [column for column in cells if {word.removesuffix("s") for word in _words(column)} & {*names}]
    exact = [column for column in cells if " ".join(_words(column)) in names]
    prose = [[column for column in found if _is_prose(cells[column])] for found in (exact, like)]
    return prose[0] or prose[1] or exact


def _solution_column(file: Path, cells: dict[str, list[str]], columns: list[str]) -> str:
    found = _columns_named(SOLUTIONS, cells) or _columns_named(ANSWERS, cells)[:1]
    if len(found) == 1:
        return found[0]
    cause = f"it could be {_listed(found)}" if found else f"its columns of text are {_listed(columns)}"
    raise BadInput(
        f"{file}: cannot tell which column holds the worked solution: {cause}. Name it with --answer-column, "
        "as `doc.answer` if it is nested."
    )


def _question_columns(file: Path, cells: dict[str, list[str]]) -> tuple[str, ...]:
    found = _columns_named(QUESTIONS, cells)
    for name in QUESTIONS[:2]:  # A `prompt` beside these is the same question in a template.
        found = [column for column in found if _words(column) == [name]] or found
    if len(found) > 1:
        raise BadInput(
            f"{file}: cannot tell which column holds the question: it could be {_listed(found)}. "
            "Name it with --question-column."
        )
    if not found:
        return ()
    stories = [column for column in cells if folded(column) in STORIES]
    return *(story for story in stories[:1] if _adds_to(cells[story], cells[found[0]])), found[0]


def _adds_to(stories: list[str], questions: list[str]) -> bool:
    return any(story.strip() not in asked for story, asked in zip(stories, questions, strict=False))


def _listed(columns: list[str]) -> str:
    return ", ".join(repr(column[:60]) for column in columns[:30]) or "none"
