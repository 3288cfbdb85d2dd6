"""A key's arithmetic as a straight-line program over exact values, some of them given by the question."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.robustness.variants.slots import Slot, is_plain, slot_at
from mathaudit.text.mentions import Mention, mentions_in
from mathaudit.text.number_words import COUNTS

Operator = Callable[[mpq, mpq], mpq]

_SUFFIX = re.compile(rf"(?i)(?:( ?\\?%| per ?cent)| ({'|'.join(COUNTS)}))\Z")
_GLYPHS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}


class Operation(NamedTuple):
    result: int
    apply: Operator
    left: int
    right: int


class Program:
    """Numbered values and the operations between them. The same operation on the same values is kept once."""

    def __init__(self) -> None:
        self.values: list[mpq] = []
        self.operations: list[Operation] = []
        self._known: dict[object, Value] = {}

    def given(self, number: mpq) -> Value:
        return self._value(("given", number), number)

    def constant(self, number: mpq | int) -> Value:
        return self._value(number, mpq(number))

    def computed(self, apply: Operator, left: Value, right: Value) -> Value:
        indexes = left.index, right.index
        key = apply, tuple(sorted(indexes)) if apply in (operator.add, operator.mul) else indexes
        if key not in self._known:
            number = apply(left.number, right.number)
            self.operations.append(Operation(len(self.values), apply, *indexes))
            self._value(key, number)
        return self._known[key]

    def _value(self, key: object, number: mpq) -> Value:
        if key not in self._known:
            self._known[key] = Value(self, len(self.values), number)
            self.values.append(number)
        return self._known[key]

    def run(self, given: Mapping[int, mpq]) -> list[mpq]:
        """Compute every value, with new numbers at the given indexes. May raise ZeroDivisionError."""
        values = self.values.copy()
        for index, number in given.items():
            values[index] = number
        for result, apply, left, right in self.operations:
            values[result] = apply(values[left], values[right])
        return values

    def operations_for(self, indexes: Iterable[int]) -> list[Operation]:
        """The operations that lead to the values at these indexes."""
        needed, kept = set(indexes), []
        for operation in reversed(self.operations):
            if operation.result in needed:
                needed |= {operation.left, operation.right}
                kept.append(operation)
        return kept[::-1]

    def results_from(self, index: int) -> Iterator[Value]:
        """The computed values from this index on."""
        return (Value(self, at, self.values[at]) for at, *_ in self.operations if at >= index)


@dataclass(frozen=True, slots=True)
class Value:
    """A value of a program, which records arithmetic on it. `number` is what it is in the original key."""

    program: Program
    index: int
    number: mpq

    def __add__(self, other: Value | int) -> Value:
        return self._with(operator.add, other)

    def __sub__(self, other: Value | int) -> Value:
        return self._with(operator.sub, other)

    def __mul__(self, other: Value | int) -> Value:
        return self._with(operator.mul, other)

    def __truediv__(self, other: Value | int) -> Value:
        return self._with(operator.truediv, other)

    def __neg__(self) -> Value:
        return self * -1

    def _with(self, apply: Operator, other: Value | int) -> Value:
        return self.program.computed(
            apply, self, other if isinstance(other, Value) else self.program.constant(other)
        )


class Given(NamedTuple):
    """A number that the question gives."""

    slot: Slot
    value: Value
    """A constant, unless the slot is plain."""
    forms: list[Value]
    """What a step may take for it: 20 or 0.2 for `20%`."""
    complements: list[Value]
    """What a step may have worked out from it without saying so: 0.8 or 120 for `20%`."""


def givens_of(question: str, program: Program) -> Iterator[Given]:
    """Add each number of the question to the program."""
    yield from (_given(question, mention, program) for mention in mentions_in(question))
    for found in re.finditer(f"[{''.join(_GLYPHS)}]", question):
        number = mpq(_GLYPHS[found[0]])
        parts = [program.constant(part) for part in (number.numerator, number.denominator)]
        value = program.constant(number)
        yield Given(slot_at(question, *found.span(), number), value, [value], parts)


def _given(question: str, mention: Mention, program: Program) -> Given:
    suffix = _SUFFIX.search(question, mention.start + 1, mention.end)
    end = suffix.start() if suffix else mention.end
    bare = next(mentions_in(question[mention.start : end]), mention)
    slot = slot_at(question, mention.start, end, bare.value)
    if not is_plain(slot):
        first, *others = map(program.constant, mention.forms)
        return Given(slot_at(question, mention.start, mention.end, mention.value), first, [first], others)
    value = program.given(slot.number)
    if not suffix:
        return Given(slot, value, [value], [value / 100] if slot.unit == "cent" else [])
    if suffix[2]:
        return Given(slot, value, [value, value * int(mention.value / (slot.number or 1))], [])
    share, one, hundred = value / 100, program.constant(1), program.constant(100)
    return Given(slot, value, [value, share], [one - share, one + share, hundred - value, hundred + value])
