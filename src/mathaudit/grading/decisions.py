"""The cells of a review sheet, as people fill them in and spreadsheets save them."""

import re

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import shown
from mathaudit.io.rows import Row

NEW_ANSWER_COLUMNS = ("revise to", "revise_to")
# Spreadsheets cut a cell at 32,767 UTF-16 units. A little less allows for changed line ends.
_LONGEST_CELL = 32_000

_STATUSES = {
    "": "consensus",
    "keep": "verified",
    "kept": "verified",
    "remove": "removed",
    "removed": "removed",
}
_REVISE = re.compile(
    r"(?is)revised?(?:(?: ?(?:[ _-]to(?![a-z]) ?:?|[:=→]|->) ?| (?=[-$\\\d]))(?P<answer>.*))?"
)
_DOUBT_OR_REMARK = re.compile(r"(?i).*\?|\$?-?[\d.,]+(?: or \d.*|\W+(?:[a-z]{2,}\W+){2}.*|\W+\([a-z]{2}.*)")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"(?i)\d+[-. ]+{_MONTH}|{_MONTH}[-. ]+\d+|\d\d?[/.]\d\d?[/.]\d{{4}}|\d{{4}}-\d\d-\d\d.*")
_NUMBER = re.compile(r"-?\d+(?:\.\d+|,\d\d?)?")


def decision_in(row: Row) -> tuple[str, str]:
    """The label that a row's decision gives, and the new answer if it revises the key."""
    decision = " ".join(_cell(row, "decision").split()).removesuffix(".")
    beside = next(filter(None, (answer_in(row, column) for column in NEW_ANSWER_COLUMNS)), "")
    if status := _STATUSES.get(decision.casefold()):
        if beside:
            raise BadInput(
                f"{row.place}: has the new answer {shown(beside)}, but its decision is not `revise`"
            )
        return status, ""
    if not (revision := _REVISE.fullmatch(decision)):
        raise BadInput(
            f"{row.place}: the decision {shown(decision)} is none of `keep`, `remove` and `revise to ANSWER`"
        )
    written = _plain(revision["answer"] or "")
    if _DOUBT_OR_REMARK.fullmatch(written):
        raise BadInput(f"{row.place}: {shown(written)} is more than an answer; put remarks in another column")
    if written and beside and written != beside:
        raise BadInput(f"{row.place}: has two new answers, {shown(written)} and {shown(beside)}")
    answer = written or beside or (answer_in(row, "rival") if revision["answer"] is None else "")
    if not answer:
        raise BadInput(f"{row.place}: a revised item needs its new answer, as in `revise to 135`")
    if not written and _DATE.fullmatch(answer):
        raise BadInput(f"{row.place}: the new answer {shown(answer)} became a date; write `revise to ANSWER`")
    # Beside a gold that is one number, `13,5` is a decimal and not a list.
    if _NUMBER.fullmatch(answer) and _NUMBER.fullmatch(answer_in(row, "gold")):
        answer = _plain(answer.replace(",", "."))
    return "revised", answer


def answer_in(row: Row, column: str) -> str:
    return _plain(_cell(row, column))


def item_in(row: Row) -> int | None:
    if not (text := _cell(row, "item")):
        return None
    if not (number := re.fullmatch(r"(\d{1,3}(?:[,.\s]\d{3})+|\d{1,18})(?:[.,]00?)?", text)):
        raise BadInput(f"{row.place}: the item {shown(text)} is not a number")
    return int(re.sub(r"\D", "", number[1]))


def may_be_cut(text: str) -> bool:
    return len(text.encode("utf-16-le")) > 2 * _LONGEST_CELL


def _cell(row: Row, column: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return row.text(column).strip().removeprefix("'").strip()


def _plain(answer: str) -> str:
    """Without dollar signs around it, or the zeros that a spreadsheet adds to a whole number."""
    if bare := re.fullmatch(r"\$([^$]+)\$|\\?\$ ?(-?[\d.,]+)", answer):
        answer = (bare[1] or bare[2]).strip()
    return re.sub(r"^(-?[\d,]+)\.0+$", r"\1", answer)
