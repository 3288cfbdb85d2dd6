"""Which value of the program each number printed in a solution stands for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.variants.program import Value
from mathaudit.variants.roles import FEW
from mathaudit.variants.slots import Slot, digit_slots, is_plain, word_slots
from mathaudit.variants.tracing import Trace, Traced

_FRACTION = re.compile(r"(?<![\d.,])([1-9]\d?) ?/ ?([1-9]\d?)(?![\d]|[.,]\d)")
_RESULT_FOLLOWS = re.compile(r"(?:=|>>)[ $€£]*\Z")
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\b|:\d")
_COUNTED_OUT = re.compile(r"(?i)\b(?:the|these|those|all|both) \Z")


class Placed(NamedTuple):
    slot: Slot
    value: Value | None
    """None if nothing in the program has its number."""
    is_sure: bool = True


def placed_slots(solution: str, trace: Trace) -> Iterator[Placed]:
    fractions = {given.value.number for given in trace.givens}
    fixed = {
        at
        for found in _FRACTION.finditer(solution)
        if (number := mpq(int(found[1]), int(found[2]))) in fractions
        and number.numerator == int(found[1]) < int(found[2])
        for at in range(*found.span())
    }
    words = {given.slot.text.lower() for given in trace.givens if not is_plain(given.slot)}
    seen: Counter[tuple[int, mpq]] = Counter()
    for slot in sorted([*digit_slots(solution), *word_slots(solution)]):
        if slot.start not in fixed and slot.text.lower() not in {"one", *words}:
            yield from _placed(solution, slot, trace, seen)


def _placed(solution: str, slot: Slot, trace: Trace, seen: Counter[tuple[int, mpq]]) -> Iterator[Placed]:
    start, end = solution.rfind("\n", 0, slot.start) + 1, (solution + "\n").index("\n", slot.end)
    before = solution[start : slot.start]
    in_line = [one for one in trace.calculations if one.start < end and one.end > start]
    around = [one for one in in_line if one.start <= slot.start <= one.end + 1]
    if before.startswith("####"):
        in_line = around = trace.calculations[-1:]
    if _RESULT_FOLLOWS.search(before) or before.startswith("####"):
        for one in around:
            if found := _as_printed([one.result], slot):
                yield Placed(slot, found[0])
                return
    for one in reversed(around):
        if found := _as_printed([value for values in one.operands.values() for value in values], slot):
            yield Placed(slot, found[seen[one.start, slot.number] % len(found)])
            seen[one.start, slot.number] += 1
            return
    named = [
        given.value
        for given in trace.givens
        if (given.slot.number, given.slot.unit) == (slot.number, slot.unit)
    ]
    if not named and slot.text[0].isalpha() and _COUNTED_OUT.search(before):
        return  # `the two shops`
    near = _as_printed(_values_of(in_line), slot)
    found = [value for value in near if value in named] or near or named
    found = found or trace.sources(slot.number) or trace.parts(slot.number)
    is_sure = bool(near or named) or slot.number > FEW or _was_printed(solution, slot)
    is_sure &= is_plain(slot) and not _ORDINAL.match(solution, slot.end) and not before.endswith(":")
    is_sure &= bool(in_line) or "=" not in solution[start:end]
    yield Placed(slot, trace.tie(found) if found else None, is_sure)


def _values_of(calculations: Sequence[Traced]) -> list[Value]:
    operands = [value for one in calculations for values in one.operands.values() for value in values]
    return list(dict.fromkeys([one.result for one in calculations] + operands))


def _as_printed(values: Sequence[Value], slot: Slot) -> list[Value]:
    """Those that the slot may show, as they are or as a percentage."""
    found = [value for value in values if value.number == slot.number]
    if slot.unit == "%":
        return [value * 100 for value in values if value.number * 100 == slot.number] or found
    return found


def _was_printed(solution: str, slot: Slot) -> bool:
    """Whether an earlier result had this number and unit."""
    return bool(slot.unit) and any(
        (other.number, other.unit) == (slot.number, slot.unit)
        for other in digit_slots(solution[: slot.start])
    )
