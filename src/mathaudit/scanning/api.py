"""`mathaudit.scan`: the scan as one function."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.overlap.hits import THRESHOLD
from mathaudit.scanning.benchmark import problems_of, split_of
from mathaudit.scanning.columns import Columns
from mathaudit.scanning.files import corpus_files
from mathaudit.scanning.matches import Match
from mathaudit.scanning.stream import CorpusScan, Request
from mathaudit.scanning.summary import Summary

AnyPath = str | os.PathLike[str]


class Scan(NamedTuple):
    matches: list[Match]
    summary: Summary
    warnings: list[str]
    """Each row that could not be read and each file that was passed over, with its place and cause."""


def scan(
    corpus: AnyPath | Sequence[AnyPath],
    against: AnyPath | Mapping[str, AnyPath],
    *,
    threshold: float = THRESHOLD,
    related: bool = False,
    embedding_model: str | None = None,
    text_column: str | Sequence[str] = (),
    solution_column: str | None = None,
    question_column: str | None = None,
    answer_column: str | None = None,
    jobs: int | None = 1,
) -> Scan:
    """Find a benchmark's problems in files, folders or globs. `against` is a file, or files by split.

    With `jobs` other than 1 (None is one a core), call it under `if __name__ == "__main__":`.
    Raises BadInput for a file that cannot be used.
    """
    files = corpus_files([corpus] if isinstance(corpus, str | os.PathLike) else corpus)
    splits = {split_of(Path(against)): against} if isinstance(against, str | os.PathLike) else against
    if not (splits and isinstance(splits, Mapping)):
        raise BadInput('`against` is one file, or files by split, as in {"test": "test.jsonl"}')
    problems = problems_of(
        {split: Path(file) for split, file in splits.items()}, question_column, answer_column
    )
    columns = Columns((text_column,) if isinstance(text_column, str) else tuple(text_column), solution_column)
    warnings: list[str] = []
    running = CorpusScan(
        files, problems, Request(columns, threshold, related, embedding_model, jobs), warnings.append
    )
    matches = [located.match for located in running.located() if located.match]
    return Scan(matches, running.summary, warnings)
