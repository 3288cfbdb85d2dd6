"""Values that may have a role that the program does not know, and so must stay as they are."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import truediv

from gmpy2 import mpq

from mathaudit.robustness.variants.facts import cued_constants, words_of
from mathaudit.robustness.variants.program import Given, Value
from mathaudit.robustness.variants.roles import FEW, fixed_role, is_known_already, is_listed, listed_counts
from mathaudit.robustness.variants.slots import is_plain
from mathaudit.robustness.variants.tracing import Placed, Trace

Doubt = tuple[Value, str]
_UNSAID_COUNT = 3
"""Counts up to this often go unsaid: both ways, the three of them."""
_PRONOUNS = "them", "these", "those", "which", "are", "were", "have", "had", "will", ""
_ORDINAL = re.compile("st|nd|rd|th")
_WORKED_OUT = "may be used in arithmetic that the key does not print"


class Doubts:
    def __init__(self, question: str, solution: str, trace: Trace, placed: Sequence[Placed]) -> None:
        self._question, self._trace, self._placed = question, trace, placed
        self._words = words_of(question)
        self._constants = cued_constants(words_of(f"{question} {solution}"))
        self._results = list(dict.fromkeys(one.result for one in trace.calculations))
        self.unused = [one for one in trace.givens if not self._uses(one)]

    def __iter__(self) -> Iterator[Doubt]:
        yield from self._of_givens()
        yield from self._of_reuse()
        yield from self._of_results()
        yield from self._of_underived()

    def _uses(self, given: Given) -> int:
        as_fraction = given.value.number in self._trace.printed_fractions
        return as_fraction + sum(self._trace.uses[form] for form in {*given.forms, *given.complements})

    def _of_givens(self) -> Iterator[Doubt]:
        givens = self._trace.givens
        slots = [given.slot for given in givens]
        for at, given in enumerate(givens):
            slot, value = given.slot, given.value
            units = {other.unit for other in slots if other.number == slot.number}
            is_idle = self._uses(given) < len(units)
            is_known = is_known_already(self._question, slot, slots[:at])
            if role := fixed_role(self._question, slot):
                yield value, role
            elif is_idle:
                yield value, "is not used in a step"
            elif self._is_a_count(given, is_known):
                yield value, "counts things that the problem lists"
            if (is_idle or is_known) and slot.number != 1:
                for other in self._behind(given):
                    yield from ((one, "follows from other numbers of the problem") for one in (value, other))
            if is_idle or "total" in self._words:
                for parts in self._totalled(given):
                    yield from ((one, "follows from other numbers of the problem") for one in (value, *parts))

    def _is_a_count(self, given: Given, is_known: bool) -> bool:
        if given.slot.number > FEW:
            return False
        is_divisor = any(
            (operation.apply, operation.right) == (truediv, given.value.place)
            for operation in self._trace.program.operations
        )
        if is_divisor and self._words & {"average", "mean"}:
            return True
        return is_listed(self._question, given.slot) or (is_known and given.slot.unit not in ("$", "%"))

    def _totalled(self, total: Given) -> Iterator[Sequence[Value]]:
        """Givens of the same unit, or `of them`, that add up to one."""
        units = {total.slot.unit, *_PRONOUNS}
        parts = [one.value for one in self._trace.givens if one is not total and one.slot.unit in units]
        for size in {2, 3, 4, max(2, len(parts))}:
            for some in combinations(parts[:FEW], size):
                if sum(part.number for part in some) == total.value.number:
                    yield some

    def _behind(self, given: Given) -> list[Value]:
        """What a given may have been worked out from."""
        number, unit = given.slot.number, given.slot.unit
        others = [one for one in self._trace.givens if one.slot.number != number]
        pairs = [
            (one.value, other.value)
            for one, other in combinations(others, 2)
            if number > FEW or one.slot.unit == other.slot.unit == unit
        ]
        found = [one for pair in pairs if number in _sums(*pair) for one in pair]
        if _ORDINAL.match(self._question, given.slot.end):  # The 13th day comes after the 12 others.
            found += [one.value for one in others if one.slot.number == number - 1]
        if self._words & {"last", "rest"} and unit in _PRONOUNS:  # 3 groups: 2 of them, and the last.
            found += [one.value for one in others if one.slot.number == number + 1]
        found += [one.value for one in others if one.slot.number == 1 - number]
        return found + [result for result in self._results if result.number == number > FEW]

    def _of_reuse(self) -> Iterator[Doubt]:
        """A second use of a number may be of an equal one that the problem does not print."""
        givens = self._trace.givens
        supply = Counter(form.number for given in givens for form in {*given.forms, *given.complements})
        supply.update(one.result.number for one in self._trace.calculations)
        idle = [given.slot.number for given in self.unused if is_plain(given.slot) and given.slot.number > 1]
        unsaid = self._constants | listed_counts(self._question) | set(range(_UNSAID_COUNT + 1))
        unsaid |= {number + more for number in idle for more in (-1, 1)}
        unsaid |= {
            found
            for number in idle
            if number > FEW
            for given in givens
            for found in _outcomes(number, given.slot.number)
        }
        for value in self._trace.uses:
            if (
                self._trace.operand_counts[value.number] > max(1, supply[value.number])
                and value.number in unsaid
            ):
                yield value, "equals a number that the problem may leave unsaid"

    def _of_results(self) -> Iterator[Doubt]:
        shown = {one.value for one in self._placed}
        answer = self._placed[-1].value
        for result in self._results:
            forms = result, result * 100, result / 100
            if shown.isdisjoint(forms) or not (
                answer in forms or any(self._trace.uses[form] for form in forms)
            ):
                yield result, _WORKED_OUT
        for _, value, is_sure in self._placed:
            if value and not is_sure:
                yield value, "is printed where its role is not clear"

    def _of_underived(self) -> Iterator[Doubt]:
        starts = {one.slot.number: one.slot.start for one in reversed(self._placed) if not one.value}
        for number, start in (starts | self._trace.underived).items():
            if number not in self._constants | {0, 1}:
                known = [form for given in self._trace.givens for form in given.forms]
                known += [one.result for one in self._trace.calculations if one.start < start]
                origins = list(self._origins(number, known))
                if (
                    not origins
                    and (number > FEW or number.denominator > 1)
                    and number in self._trace.underived
                ):
                    origins = known
                yield from ((origin, _WORKED_OUT) for origin in origins)

    def _origins(self, number: mpq, known: Sequence[Value]) -> Iterator[Value]:
        """The values from which one step in the head would give a number."""
        yield from self._trace.parts(number)
        factors = self._constants | {mpq(2)} if number > _UNSAID_COUNT else self._constants
        for value in known:
            near = math.floor(value.number), math.ceil(value.number), value.number + 1, value.number - 1
            if number in near or any(number in (value.number * by, value.number / by) for by in factors):
                yield value
        for one, other in combinations(known, 2):
            if number in _outcomes(one.number, other.number):
                yield from (one, other)


def _sums(one: Value, other: Value) -> tuple[mpq, mpq]:
    return one.number + other.number, abs(one.number - other.number)


def _outcomes(one: mpq, other: mpq) -> list[mpq]:
    return [
        one + other,
        abs(one - other),
        one * other,
        *([one / other, other / one] if one and other else []),
    ]
