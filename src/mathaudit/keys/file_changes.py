"""`mathaudit diff` of two benchmark files."""

from collections.abc import Iterator
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.io.columns import Names
from mathaudit.io.formats import name_of
from mathaudit.io.terminal import notify
from mathaudit.keys.check import check_solution
from mathaudit.keys.items import solution_rows
from mathaudit.provenance.item_changes import Copy, Difference, Reading, item_changes
from mathaudit.provenance.pairing import content_of, paired


def file_changes(
    earlier: Path, later: Path, question_column: Names, answer_column: str
) -> Iterator[Difference]:
    old, new = (_copy(file, question_column, answer_column) for file in (earlier, later))
    # One version of the code reads both files, so equal items need no reading.
    pairs = [
        (before, after)
        for before, after in paired(old.contents, new.contents)
        if before is None or after is None or old.contents[before] != new.contents[after]
    ]
    return item_changes(old, new, pairs)


def _copy(file: Path, question_column: Names, answer_column: str) -> Copy:
    texts = []
    for row, question, solution in solution_rows(file, question_column, answer_column):
        if row.problem:  # Its edits could not be seen.
            raise BadInput(f"{row.place}: {row.problem}")
        texts.append((question, solution))
    if not any(question for question, _ in texts):
        notify(f"warning: {name_of(file)} has no questions to compare; --question-column names their column")

    def reading(item: int) -> Reading:
        question, solution = texts[item]
        conservative, full = (check_solution(solution, question, name) for name in ("conservative", "full"))
        return Reading(full.answer, {"conservative": conservative.item_class, "full": full.item_class})

    return Copy([content_of(*pair) for pair in texts], reading)
