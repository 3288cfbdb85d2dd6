"""Multiple choice: read the options, and hold the marked one against the others and the rationale."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from gmpy2 import mpq

from mathaudit.grading.equivalence import compare
from mathaudit.grading.values import plain_value
from mathaudit.keys.findings import is_restated
from mathaudit.keys.remarks import Remark, RemarkKind, quoted
from mathaudit.text.mentions import values_in

LETTERS = "ABCDEFGHIJ"

_LABEL = re.compile(r"\s*\(?([A-Ja-j])\s?[).:]\s*")
_WRITTEN_LABEL = re.compile(r"(?:\\text\w*\s*\{\s*|(?<![^\s,;'\"\[$]))\(?([A-Ja-j]) ?[).:](?:[\s\\]*\})?")
_PADDING = re.compile(r"\\q?quad|\\ ")
_MARK = re.compile(r"(?i)(?:\\text\w*\{)?(?:option |choice )?\(?([A-J])(?:\)?\.?\}?|\) ?.+)")
_NAMED = re.compile(
    r"(?:(?i:\b(?:answer|ans|option|choice))\b(?i:[\s:=.-]|\bis\b|\boption\b)*+|\n|\A)\(?([A-J])\)?[\s.]*\Z"
)
_RESULT = re.compile(
    r"(?i)(?:=>?|\banswer(?: is|:))\s*(?:rs\.?|\$)?\s*(-?\d[\d,]*(?:\.\d+)?(?:/\d+)?)"
    r" ?%?(?: ?[a-z/]{2,}){0,2}[\s.]*\Z"
)
_ENDING = 300


def without_letters(options: Sequence[str]) -> tuple[str, ...]:
    """The options without their labels, if they are labelled in order."""
    labels = [_LABEL.match(option) for option in options]
    if "".join(label[1].upper() if label else "?" for label in labels) != LETTERS[: len(options)]:
        return tuple(option.strip() for option in options)
    return tuple(_LABEL.sub("", option, count=1).strip() for option in options)


def written_options(text: str) -> tuple[str, ...]:
    """The options that end a text, as in `(A) 3 (B) 4 (C) 5`. Fewer than three are not taken for options."""
    labels: list[re.Match[str]] = []
    for label in _WRITTEN_LABEL.finditer(text):
        if label[1] in "Aa":
            labels = [label]
        elif labels and ord(label[1]) == ord(labels[-1][1]) + 1:
            labels.append(label)
    if len(labels) < 3:
        return ()
    ends = [*(label.start() for label in labels[1:]), len(text)]
    options = (text[label.end() : end] for label, end in zip(labels, ends, strict=True))
    return tuple(_PADDING.sub(" ", option).strip(" \n\t,;'\"$").removesuffix("']") for option in options)


def letter_of(gold: str) -> str | None:
    return mark[1].upper() if (mark := _MARK.fullmatch(gold.strip())) else None


def marked_option(gold: str, options: Sequence[str]) -> int | None:
    """The place of the option that the gold names by its letter or text. A number may be a place instead."""
    if options and (letter := letter_of(gold)) and letter in LETTERS[: len(options)]:
        return LETTERS.index(letter)
    if gold.isdigit() and len(gold) == 1 and int(gold) <= len(options):
        return None
    return next((place for place, option in enumerate(options) if _are_equal(gold, option)), None)


def _are_equal(one: str, other: str) -> bool:
    """Only numbers are compared by value: the order of a list, or a formula's form, may be the point."""
    if one.split() == other.split():
        return bool(one)
    value = plain_value(one)
    return value is not None and value == plain_value(other) and compare(one, other).correct


def choice_remarks(question: str, options: Sequence[str], gold: str, rationale: str) -> Iterator[Remark]:
    options = options[: len(LETTERS)]
    marked = marked_option(gold, options)
    if marked is None:
        if letter_of(gold) or (plain_value(gold) is not None and not re.fullmatch(r"\d\d?", gold)):
            yield Remark(RemarkKind.NO_MATCHING_OPTION, f"The gold {quoted(gold)} is none of the options.")
        return
    if not options[marked]:
        yield Remark(RemarkKind.UNREADABLE_GOLD, f"The marked option, {LETTERS[marked]}, is empty.")
    for one, other in combinations(range(len(options)), 2):
        if _are_equal(options[one], options[other]):
            is_marked = marked in (one, other)
            reason = f"Options {LETTERS[one]} and {LETTERS[other]} are both {quoted(options[one])}"
            ending = f", but only {LETTERS[marked]} is marked right." if is_marked else "."
            yield Remark(RemarkKind.EQUAL_OPTIONS, reason + ending, is_marked)
    if remark := _against_rationale(question, options, marked, rationale):
        yield remark


def _against_rationale(question: str, options: Sequence[str], marked: int, rationale: str) -> Remark | None:
    shown = f"the marked option is {LETTERS[marked]}, {quoted(options[marked])}"
    ending = rationale[-_ENDING:]
    if named := _NAMED.search(ending):
        place = LETTERS.index(named[1])
        if place < len(options) and place != marked and not _are_equal(options[place], options[marked]):
            return Remark(RemarkKind.OPTION_MISMATCH, f"The rationale chooses {named[1]}, but {shown}.")
        ending = re.sub(r"(?i)\b(?:the |correct )+\Z", "", ending[: named.start()])
    stated, value = _RESULT.search(ending), plain_value(options[marked])
    result = plain_value(stated[1]) if stated else None
    if (
        not stated
        or result is None
        or value is None
        or is_restated(result, value)
        or is_restated(value, result)
    ):
        return None
    values = [plain_value(option) for option in options]
    # The rationale may have passed the answer on its way, or have left a last step to the reader.
    is_sure = value not in values_in(rationale) and not _is_a_step_away(result, value, question)
    if result in values:
        reason = f"The rationale ends on {stated[1]}, which is option {LETTERS[values.index(result)]}"
        return Remark(RemarkKind.OPTION_MISMATCH, f"{reason}, but {shown}.", is_sure)
    if value in values_in(rationale):
        return None
    reason = f"The rationale ends on {stated[1]}, which is no option; {shown}."
    return Remark(
        RemarkKind.NO_MATCHING_OPTION,
        reason,
        is_sure and not re.search(r"\b[a-z] ?$", ending[: stated.start()]),
    )


def _is_a_step_away(result: mpq, value: mpq, question: str) -> bool:
    """Whether one operation, with a whole or a number of the question, takes the result to the value."""
    terms = {abs(value - result), value + result}
    if value and result:
        terms |= {value / result, result / value, value * result}
    return not terms.isdisjoint({mpq(1), mpq(100), *values_in(question)})
