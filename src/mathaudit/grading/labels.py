"""Read labels, as a labelled set or a review sheet, and join them to items. See docs/suspects.md."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.decisions import NEW_ANSWER_COLUMNS, answer_in, decision_in, item_in, may_be_cut
from mathaudit.grading.equivalence import compare
from mathaudit.grading.grader import gold_answer
from mathaudit.grading.logs.fields import shown
from mathaudit.io.columns import Names, either
from mathaudit.io.rows import QuestionColumns, Row, read_rows
from mathaudit.text.phrases import counted

LABELS = ("consensus", "verified", "revised", "removed")
REVIEW_COLUMNS = ("item", "rank", "kind", "question", "gold", "rival", "reason", "reply", "decision")

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Label(NamedTuple):
    status: str
    key: str = ""
    """The labels' own answer, if they give one."""
    row: int | None = None
    place: str = ""
    question: str | None = None
    """A digest."""
    item: int | None = None
    gold: str = ""


class Original(NamedTuple):
    """An item as first published. `question` is a digest."""

    question: str | None
    key: str


class Join(NamedTuple):
    labels: dict[int, Label]
    """For every item."""
    faults: list[str]
    """Each row that does not pair off with exactly one item."""
    misfit: str | None
    """Why the labels seem to be another benchmark's, if they do."""
    remark: str | None = None
    """Says that decisions were not applied."""


class Labels(NamedTuple):
    rows: list[Label]
    is_sheet: bool

    def join(self, items: Mapping[int, Original]) -> Join:
        """Give each item its label. The items may be only some of the benchmark's."""
        asking: defaultdict[str | None, list[int]] = defaultdict(list)
        for number, item in items.items():
            asking[item.question].append(number)
        has_questions = any(asking)
        found: dict[int, Label] = {}
        faults: dict[Label, str] = {}
        strays = []
        for row in self.rows:
            if row.question and (has_questions or not self.is_sheet):
                numbers, fault = _by_question(row, asking.get(row.question, []))
            else:
                numbers, fault = _by_number(row, items)
            for number in numbers:
                if (earlier := found.setdefault(number, row)) is not row:
                    if earlier[:2] != row[:2]:
                        raise BadInput(f"{row.place}: an earlier row gives this item another label or key")
                    fault = "repeats the question of an earlier row"
            if fault:
                faults[row] = f"{row.place} {fault}"
            if not numbers:
                strays.append(row)
        # A sheet lists only suspects, whereas a labelled set leaves out the items that it removed.
        absent = Label("consensus" if self.is_sheet else "removed")
        labels, listed = {number: found.get(number, absent) for number in items}, [*faults.values()]
        if not self.is_sheet:
            few = f"the labels hold {len(found):,} of its {counted(len(items), 'question')}"
            return Join(labels, listed, few if 2 * len(found) < len(items) else None)
        # A row's number may be another item's in a shuffled log, but then its question must tell.
        clashes = [row for row in strays if row.item in items]
        unproven = [row for row in clashes if not (row.question and has_questions)]
        if unproven or not found or len(clashes) > len(found):
            return Join(labels, listed, faults[(unproven or clashes or strays)[0]])
        lost = [row for row in strays if row.status != "consensus"]
        remark = f"{counted(len(lost), 'decision')} found no item; {faults[lost[0]]}" if lost else None
        return Join(labels, listed, None, remark)


def _by_question(row: Label, numbers: list[int]) -> tuple[list[int], str | None]:
    if row.item is not None and row.item in numbers:
        return [row.item], None
    if len(numbers) > 1:
        return numbers, f"has a question that {len(numbers)} items share"
    return numbers, None if numbers else "has a question that no item has"


def _by_number(row: Label, items: Mapping[int, Original]) -> tuple[list[int], str | None]:
    if row.item is None or not row.gold:
        return [], "can be joined neither on its question nor on `item` and `gold`"
    if row.item not in items:
        return [], f"is for item {row.item}, which is not there"
    key = items[row.item].key
    if is_same(key, row.gold) or is_same(key, row.gold.replace(",", ".")):
        return [row.item], None
    return [], f"has the gold {shown(row.gold)}, but that of item {row.item} is {shown(key)}"


def digest_of(question: str) -> str | None:
    """The same for a question whose blanks, line ends or quotation marks a spreadsheet has changed."""
    words = " ".join(question.translate(_STRAIGHT_QUOTES).split()).lstrip("' ")
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16] if words else None


def original_of(question: str, solution: str) -> Original:
    return Original(digest_of(question), gold_answer(solution))


def is_same(key: str, answer: str) -> bool:
    return key == answer or compare(key, answer).correct


def read_labels(
    file: Path,
    question: Names = "question",
    answer: str = "answer",
    label: str = "cleaning_status",
    *,
    needs_keys: bool = False,
) -> Labels:
    """A file with `decision` in place of the `label` column is a review sheet."""
    questions = QuestionColumns(None if question == "question" else question)
    optional = [*questions.named, *questions.optional, answer, *REVIEW_COLUMNS, *NEW_ANSWER_COLUMNS]
    rest = read_rows(file, [(label, "decision")], optional)
    rows = chain([first := next(rest)], rest)
    if label not in first.values:
        return Labels(list(map(_decided, rows)), is_sheet=True)
    return Labels([_labelled(row, questions, answer, label, needs_keys) for row in rows], is_sheet=False)


def _labelled(row: Row, questions: QuestionColumns, answer: str, label: str, needs_keys: bool) -> Label:
    status, key = row.text(label).strip().lower(), gold_answer(row.lines(answer))
    status = "removed" if status == "rejected" else status
    if status not in LABELS:
        raise BadInput(f"{row.place}: the label {status!r} is none of {', '.join(LABELS)}")
    if missing := [name for name in questions.named or questions.usual if name not in row.values]:
        raise BadInput(f"{row.place}: the row has no field {either(missing)}")
    if needs_keys and status == "revised" and not key:
        raise BadInput(f"{row.place}: a revised item needs its new key, in {answer!r}")
    return Label(status, key, row.index, row.place, digest_of(questions.text(row)))


def _decided(row: Row) -> Label:
    text, item, gold = row.text("question"), item_in(row), answer_in(row, "gold")
    question = None if may_be_cut(text) else digest_of(text)
    if not question and (item is None or not gold):
        raise BadInput(f"{row.place}: needs its `question`, or else `item` and `gold`, to find its item")
    return Label(*decision_in(row), row.index, row.place, question, item, gold)
