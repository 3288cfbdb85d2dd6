"""Why a number of a question must stay, and the order that the other values must keep."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from mathaudit.robustness.variants.facts import MEASURES, WEEKDAYS, bounds_of, words_of
from mathaudit.robustness.variants.program import Given, Value
from mathaudit.robustness.variants.slots import Slot
from mathaudit.text.number_words import ORDINALS

FEW = 12
"""Up to this many things may be listed one by one."""

_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_LABEL_BEFORE = re.compile(
    rf"(?:[#:/^]|\d ?[-–x] ?\$?|[A-Za-z]|(?:{_MONTHS}) |[a-z,] [A-Z][a-z]+ (?=\d+[,.?])"
    r"|(?i:\b(?:grade|room|floor|chapter|page|level|size|number|no\.|channel|round|route|age of|top)) )\Z"
)
_LABEL_AFTER = re.compile(
    r"(?i)[:/^]\d|[-–] ?\$?\d|(?:st|nd|rd|th)\b| ?(?:[ap]\.?m\b|o.clock|noon|[¼-¾⅓-⅞])"
    r"| (?:and (?:a|one)[ -](?:half|third|quarter)|\d/\d)"
    r"|[ -](?:(?:dollar|cent)s? )?(?:bill|note|coin|sided)\b|[ -]dollars? (?:bill|note)s"
    r"| in the (?:morning|afternoon|evening)"
)
_BODY = frozenset("leg wheel side wing eye ear hand finger toe arm paw tire corner parent".split())
_DEFINITION = re.compile(
    rf"(?i)\b(?:in|to|is|are|equals?|make) (?:an?|one|1|each|every) (?:{'|'.join(sorted(MEASURES))})\b"
    rf"|\b(?:an?|one|1|each) (?:{'|'.join(sorted(MEASURES))}) (?:is|has|equals|contains|=)"
)
_DETERMINER = re.compile(r"(?i)\b(?:the|these|those|all|both|other|remaining|last|final)\s+\$?\Z")
_LIST = re.compile(r"(?:, [^,.?:;]{1,40})+?,? (?:and|or) ")
_COMPARING = re.compile(r"(?: \w+)? (?:more|less|fewer|older|younger)\b")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|[A-Z][a-z]+(?=,| and )")
_PEOPLE = frozenset(
    "people person friend kid children boy girl sibling brother sister son daughter them".split()
)
_SENTENCE_END = re.compile(r"[.?!](?:\s|$)")


def fixed_role(question: str, slot: Slot) -> str | None:
    before, words = question[max(0, slot.start - 20) : slot.start], words_of(question)
    is_name = slot.text[0].isupper() and before.rstrip()[-1:].isalpha()
    is_year = (
        slot.text.isdigit()
        and 1800 < slot.number < 2100
        and re.search(r"(?i)\b(in|of|since|year|to|by) \Z", before)
    )
    if is_name or is_year or _LABEL_BEFORE.search(before) or _LABEL_AFTER.match(question, slot.end):
        return "is a label, a time or a part of another number"
    if slot.unit == "$" and re.match(" (?:bill|note)s", question[slot.end :]):
        return "is a fact"
    if slot.number in (0, 1) or (slot.unit == "%" and slot.number == 50):
        return "could stand for several things"
    if slot.unit in _BODY or slot.number in bounds_of(slot, words):
        return "is a fact"
    if slot.unit in MEASURES and _DEFINITION.search(_sentence_of(question, slot)):
        return "is a fact"
    return None


def is_known_already(question: str, slot: Slot, earlier: Sequence[Slot]) -> bool:
    """As in `the other 3 days`: the number follows from something else in the question."""
    is_repeat = any((other.number, other.unit) == (slot.number, slot.unit) for other in earlier)
    return not is_repeat and bool(_DETERMINER.search(question, max(0, slot.start - 12), slot.start))


def is_listed(question: str, slot: Slot) -> bool:
    """Whether the question goes through that many things one by one, as in `3 tests: 70, 80 and 90`."""
    if slot.unit in ("$", "%", "time") or _COMPARING.match(question, slot.end):
        return False
    if slot.unit == "day" and slot.number == len(words_of(question).intersection(WEEKDAYS.split())):
        return True
    names = len(set(_NAME.findall(question)))
    if slot.unit in _PEOPLE and 1 < names <= slot.number + 1 <= names + 1:
        return True
    is_numbered = re.search(rf"(?i)\b(?:first|next|last|{'|'.join(ORDINALS)}) {slot.unit}", question)
    return slot.number in listed_counts(question) and (slot.unit not in MEASURES or bool(is_numbered))


def listed_counts(question: str) -> set[int]:
    words = words_of(question)
    counts = {
        place
        for ordinal, place in ORDINALS.items()
        if re.search(rf"(?i)\b(?:the|her|his|their|a) (?:{ordinal}|{place}[a-z]{{2}})\b(?! of| as)", question)
    }
    if words & {"last", "final", "other", "another"} and "first" in words:
        counts.add(max(counts, default=1) + 1)
    if "one" in words and (words & {"other", "another"} or "one of each" in question):
        counts.add(2)
    return counts | {found[0].replace(", and ", "").count(",") + 2 for found in _LIST.finditer(question)}


def _sentence_of(question: str, slot: Slot) -> str:
    before = _SENTENCE_END.split(question[: slot.start])[-1]
    return before + _SENTENCE_END.split(question[slot.start :], maxsplit=1)[0]


_CHOOSING = frozenset(
    """cheaper cheapest best better most least highest lowest largest smallest maximum minimum
    exceed whichever which enough limit qualify choose option oldest youngest faster fastest
    tallest shortest""".split()
)
_FAR_APART = 4

Shown = tuple[Slot, Value]


class Order(NamedTuple):
    low: Value
    high: Value
    may_be_equal: bool = False


def orderings(
    givens: Sequence[Given],
    unused: Sequence[Given],
    worked: Sequence[Shown],
    results: Sequence[Value],
    words: set[str],
) -> Iterator[Order]:
    for one, other in _compared(givens, unused, worked, results if words & _CHOOSING else ()):
        if one.number != other.number:
            yield Order(one, other) if one.number < other.number else Order(other, one)
    for slot, value in [*((given.slot, given.value) for given in givens), *worked]:
        for bound in bounds_of(slot, words):
            if value.number <= bound:
                yield Order(value, value.program.constant(bound), slot.unit != "%" or value.number == bound)
    if len(shares := [given.value for given in givens if given.slot.unit == "%"]) > 1:
        total = sum(shares[1:], shares[0])
        whole = total.program.constant(100)
        if total.number < 100:
            yield Order(total, whole)
        elif total.number == 100:
            yield from (Order(total, whole, True), Order(whole, total, True))


def _compared(
    givens: Sequence[Given], unused: Sequence[Given], worked: Sequence[Shown], rivals: Sequence[Value]
) -> Iterator[tuple[Value, Value]]:
    """Like quantities; a part and its likely whole; a result and a limit that no step uses; rival choices."""
    for one, other in combinations(givens, 2):
        low, high = sorted((one.value.number, other.value.number))
        are_counts = {"$", "%"}.isdisjoint([one.slot.unit, other.slot.unit])
        if one.slot.unit == other.slot.unit or (are_counts and _FAR_APART * low <= high):
            yield one.value, other.value
    for given, (slot, value) in product(unused, worked):
        if given.slot.unit == slot.unit or given.slot.number > FEW:
            yield given.value, value
    yield from combinations(rivals, 2)
