"""Read the originals, variants and shots of an export, and make the probes' items from them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.grader import gold_answer
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import COMPLETION, LOGLIKELIHOOD, ORIGINAL, PROBE_FIELD
from mathaudit.io.columns import Names, either
from mathaudit.io.formats import name_of
from mathaudit.io.rows import QuestionColumns, Row, read_rows
from mathaudit.io.terminal import notify
from mathaudit.keys.check import check_solution, is_safe
from mathaudit.robustness.results import UNNAMED_KIND

_VARIANT_COLUMNS = ("original_id", "instance")

# In characters. A shorter rest can be guessed, and a longer one may not fit the tokens allowed.
SHORTEST_REST, LONGEST_REST = 40, 300
COMPLETION_TOKENS = 256


class Item(NamedTuple):
    original_id: int
    instance: int | None
    kind: str
    question: str
    answer: str
    gold: str
    canary: str = ""
    matched: bool | None = None
    bait: str | None = None
    added_steps: int = 0


def read_originals(path: Path, question_column: Names, answer_column: str) -> list[Item]:
    items, questions = [], QuestionColumns(question_column)
    for row in read_rows(
        path, [*questions.required, answer_column], [*questions.optional, *_VARIANT_COLUMNS]
    ):
        if row.index == 0 and all(row.values.get(name) not in (None, "") for name in _VARIANT_COLUMNS):
            notify(
                f"warning: {name_of(path)} holds variants, but is read as originals; give the originals first"
            )
        items.append(Item(row.index, None, ORIGINAL, *_problem(row, questions, answer_column)))
    return items


def read_variants(paths: Sequence[Path], originals: int) -> Iterator[Item]:
    seen: set[tuple[int, int, str, int]] = set()
    for path in paths:
        for row in read_rows(
            path, [*_VARIANT_COLUMNS, "question", "answer"], ["kind", "canary", *fields.VARIATION_FIELDS]
        ):
            problem = _problem(row, QuestionColumns("question"), "answer")
            with fields.faults_at(row.place, "a variant"):
                number = fields.item_number(row.values["original_id"], "original_id")
                instance = fields.item_number(row.values["instance"], "instance")
                variation = fields.variation_of(row.values)
            kind = row.text("kind").strip() or UNNAMED_KIND
            if number >= originals:
                raise BadInput(
                    f"{row.place}: is a variant of item {number}, but the originals end at {originals - 1}; "
                    "name the file that the variants were made from"
                )
            if kind == ORIGINAL:
                raise BadInput(f"{row.place}: a variant's kind cannot be {ORIGINAL!r}")
            if (key := (number, instance, kind, variation.added_steps)) in seen:
                raise BadInput(
                    f"{row.place}: item {number} has a second variant of kind {fields.shown(kind)} "
                    f"with instance {instance}"
                )
            seen.add(key)
            yield Item(number, instance, kind, *problem, row.text("canary"), *variation)


def draw_shots(path: Path, pool: list[Item], originals: list[Item], count: int, seed: int) -> list[Item]:
    """Draw shots that are no test items and whose solutions pass the step check."""
    taken = {_folded(item.question) for item in originals}
    shots: list[Item] = []
    for item in random.Random(seed).sample(pool, len(pool)):
        if len(shots) == count:
            break
        if _folded(item.question) not in taken and is_safe(check_solution(item.answer, item.question)):
            taken.add(_folded(item.question))
            shots.append(item)
    if len(shots) < count:
        raise BadInput(
            f"{path}: {count} shots are asked for, but only {len(shots)} of its items "
            "pass the step check and are not test items"
        )
    return shots


def _folded(question: str) -> str:
    return " ".join(question.casefold().split())


def _problem(row: Row, questions: QuestionColumns, answer_column: str) -> tuple[str, str, str]:
    question, answer = questions.text(row).strip(), row.lines(answer_column).strip()
    if not question:
        raise BadInput(f"{row.place}: {either(questions.named or questions.usual)} is empty")
    if not (gold := gold_answer(answer)):
        raise BadInput(f"{row.place}: {answer_column!r} holds no answer")
    return question, answer, gold


def loglikelihood_items(originals: Iterable[Item]) -> Iterator[dict[str, object]]:
    for item in originals:
        text = f"{item.question}\n{item.answer}"
        yield {PROBE_FIELD: LOGLIKELIHOOD, "original_id": item.original_id, "text": text}


def completion_items(originals: Iterable[Item]) -> Iterator[dict[str, object]]:
    for item in originals:
        start, rest = halves(item.question)
        if len(rest) >= SHORTEST_REST and " ".join(rest.split()) not in " ".join(start.split()):
            yield {PROBE_FIELD: COMPLETION, "original_id": item.original_id, "start": start, "rest": rest}


def halves(question: str) -> tuple[str, str]:
    """Cut a question at the blank before its middle. Neither half keeps that blank."""
    middle = len(question) // 2
    cut = next((at for at in range(middle, middle // 2, -1) if question[at].isspace()), middle)
    return question[:cut].rstrip(), question[cut:].lstrip()[:LONGEST_REST].rstrip()
