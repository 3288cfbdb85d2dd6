"""`mathaudit.twin`: the comparison as one function, which the command calls."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mathaudit.atomic import refuse_clashes
from mathaudit.errors import BadInput
from mathaudit.stats.twins.comparison import Comparison, compare
from mathaudit.stats.twins.matching import draw_matched, write_drawn
from mathaudit.stats.twins.problem_sets import MIN_PROBLEMS, read_problem_set, remarks_on

AnyPath = str | os.PathLike[str]


class Twin(NamedTuple):
    comparisons: list[Comparison]
    drawn: list[int] | None
    """The candidates' rows, from 0, if there was a draw."""
    warnings: list[str]
    """What was not compared, and copies of the original's questions."""


def twin(
    original: AnyPath,
    twin: AnyPath,
    *,
    question_column: str | Sequence[str] = (),
    answer_column: str | None = None,
    twin_question_column: str | Sequence[str] = (),
    twin_answer_column: str | None = None,
    draw: int | None = None,
    matched: AnyPath | None = None,
    margin: float = 0.1,
    seed: int = 0,
) -> Twin:
    """Test whether a new set of problems is matched to the original. Raises BadInput.

    The keywords are the options of `mathaudit twin`.
    """
    if not 0 < margin <= 0.5:
        raise BadInput(f"the margin must be above 0 and at most 0.5, not {margin}")
    if draw is not None and draw < MIN_PROBLEMS:
        raise BadInput(f"a draw takes at least {MIN_PROBLEMS} problems, not {draw}")
    refuse_clashes([Path(original), Path(twin)], [Path(matched)] if matched else [])
    first = read_problem_set(Path(original), _listed(question_column), answer_column)
    columns = _listed(twin_question_column or question_column), twin_answer_column or answer_column
    second, drawn = read_problem_set(Path(twin), *columns, whole=bool(matched)), None
    if draw or matched:
        drawn = draw_matched(first, second, draw, seed)
        if matched:
            write_drawn(second, drawn, Path(matched))
        second = second.subset(drawn)
    return Twin(compare(first, second, margin, seed), drawn, list(remarks_on(first, second)))


def _listed(columns: str | Sequence[str]) -> Sequence[str]:
    return [columns] if isinstance(columns, str) else columns
