"""The problems to look for, and a match with one of them."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.io.formats import name_of
from mathaudit.io.rows import read_rows
from mathaudit.leakage.matcher.hits import Kind, Problem

QUESTION_COLUMNS = ("question", "problem", "text")
SOLUTION_COLUMNS = ("solution", "answer")
MAX_PROBLEMS = 200_000
MAX_QUESTION = 100_000

_SPLIT = re.compile(r"(?<![a-z])(train|test|validation|valid|val|dev)(?:ing|set)?(?![a-z])")


def is_train(split: str) -> bool:
    return "train" in _SPLIT.findall(split.lower())


def split_of(path: Path) -> str:
    """As the file's name says, or else its folder's whole name. By default, `test`."""
    if found := _SPLIT.findall(path.name.lower()):
        return "test" if "test" in found else str(found[-1])
    return path.parent.name if _SPLIT.fullmatch(path.parent.name) else "test"


def problems_of(
    splits: Mapping[str, Path], question_column: str | None = None, answer_column: str | None = None
) -> list[Problem]:
    """Any bad row stops the scan, since an item that was not looked for would pass as clean."""
    problems: list[Problem] = []
    for split, path in splits.items():
        before = len(problems)
        for problem in _problems(split, path, question_column, answer_column):
            problems.append(problem)
            if len(problems) > MAX_PROBLEMS:
                raise BadInput(
                    f"{name_of(path)}: the benchmark is over the limit of {MAX_PROBLEMS:,} problems; "
                    "--against takes the benchmark, not the corpus"
                )
        if not any(problem.question.strip() for problem in problems[before:]):
            raise BadInput(f"{name_of(path)}: every question is empty")
    return problems


def _problems(split: str, path: Path, question: str | None, answer: str | None) -> Iterator[Problem]:
    questions = (question,) if question else QUESTION_COLUMNS
    answers = (answer,) if answer else SOLUTION_COLUMNS
    for row in read_rows(path, [questions, answers] if answer else [questions], answers):
        text, solution = (next(filter(None, map(row.lines, names)), "") for names in (questions, answers))
        if len(text) > MAX_QUESTION:
            raise BadInput(f"{row.place}: the question is over the limit of {MAX_QUESTION:,} characters")
        yield Problem(split, row.index, text, solution)


class Match(NamedTuple):
    """A benchmark's item in a document. See docs/scanning.md for the fields."""

    doc: int
    item: int
    kind: Kind
    score: float
    split: str
    leak: bool
    file: str
    row: int
    line: int | None
    column: str | None
    start: int
    end: int
    shared_words: tuple[str, ...]
    shared_numbers: tuple[str, ...]
    same_answer: bool | None
    same_operations: bool | None
    ngram_13: bool
    ngram_8: bool
    excerpt: str


def is_test_leak(kind: Kind, split: str) -> bool:
    return kind is not Kind.RELATED and not is_train(split)
