"""Tie each operand of a key, and each number that it prints, to a value of its program."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from gmpy2 import mpq

from mathaudit.keys.calculations import Calculation
from mathaudit.robustness.variants.program import Given, Program, Value
from mathaudit.robustness.variants.slots import Slot, digit_slots, is_plain, word_slots
from mathaudit.text.arithmetic.expression import evaluate
from mathaudit.text.arithmetic.steps import Step, Verdict

FEW = 12
"""Up to this many things may be listed one by one."""

_SIGNS = frozenset("+-*/()")

_FRACTION = re.compile(r"(?<![\d.,])([1-9]\d?) ?/ ?([1-9]\d?)(?![\d]|[.,]\d)")
_RESULT_FOLLOWS = re.compile(r"(?:=|>>)[ $€£]*\Z")
_BECAUSE = re.compile(r"%?(?: [a-z]+)? because\b")
_RESTATED = re.compile(r"[A-Za-z'’ ]*[A-Za-z]{3} ?= ?\$?[\d,.]+[A-Za-z ]*")
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\b|:\d")
_COUNTED_OUT = re.compile(r"(?i)\b(?:the|these|those|all|both) \Z")


class TracedStep(NamedTuple):
    """A calculation of the key, with its operands and its result as values of the program."""

    start: int
    end: int
    operands: dict[mpq, list[Value]]
    """By their number, in the order in which they are printed."""
    result: Value


class Trace:
    """The source of each operand of a key: a number of the question, an earlier result or a constant.

    Where an operand has several likely sources, they are `tied`: a variant must keep them equal.
    """

    def __init__(
        self, program: Program, givens: Sequence[Given], calculations: Sequence[Calculation]
    ) -> None:
        self.program, self.givens = program, givens
        self.calculations: list[TracedStep] = []
        self.tied: list[tuple[Value, Value]] = []
        self.uses: Counter[Value] = Counter()
        self.underived: dict[mpq, int] = {}
        """Each operand with no source, and where its first calculation starts."""
        self._parts: dict[mpq, list[Value]] = defaultdict(list)
        steps = [
            (one, told)
            for one in calculations
            if (told := [s for s in one.printed_steps if _is_arithmetic(s)])
        ]
        self._fractions = {given.value.number for given in givens if given.value.number.denominator > 1}
        self._uses_left = Counter(number for _, told in steps for number in self._operands(told[0]).values())
        self.operand_counts = self._uses_left.copy()
        self.printed_fractions = self._fractions_in([step for _, told in steps for step in told])
        self._printed = set(self._uses_left) | self.printed_fractions
        for calculation, told in steps:
            self._trace(calculation, told)

    def sources(self, number: mpq) -> list[Value]:
        """The givens and the results so far that have this number; or else the less likely ones."""
        given = [form for one in self.givens for form in self._forms(one) if form.number == number]
        results = [one.result for one in self.calculations if one.result.number == number]
        # A step such as `100% - 40%` gives 0.6, which the next one may take as 60.
        results += [
            one.result * 100
            for one in self.calculations
            if one.result.number * 100 == number and one.result.number not in self._printed
        ]
        if found := given + results:
            return list(dict.fromkeys(found))
        found = [form for one in self.givens for form in one.complements if form.number == number]
        for result in (one.result for one in self.calculations):
            if number in (result.number * 100, result.number / 100):
                found.append(result * 100 if number > result.number else result / 100)
                if result.number in self._printed:  # It has its use, so this may be a constant.
                    found.append(self.program.constant(number))
        return list(dict.fromkeys(found))

    def parts(self, number: mpq) -> list[Value]:
        """The intermediate results that have this number."""
        return self._parts[number]

    def tie(self, values: Sequence[Value]) -> Value:
        """Require these values to stay equal, and return the first."""
        self.tied += [(values[0], other) for other in values[1:]]
        return values[0]

    def _forms(self, given: Given) -> list[Value]:
        is_printed = any(form.number in self._printed for form in given.forms)
        return given.forms if is_printed else given.forms + given.complements

    def _fractions_in(self, steps: Sequence[Step]) -> set[mpq]:
        return {number for step in steps for number in self._fraction_positions(step).values()}

    def _fraction_positions(self, step: Step) -> dict[int, mpq]:
        """Where a fraction of the question, such as `2/5`, is printed whole."""
        return {
            at: top / bottom
            for at, (top, sign, bottom) in enumerate(
                zip(step.tokens, step.tokens[1:], step.tokens[2:], strict=False)
            )
            if isinstance(sign, str) and sign == "/" and not (isinstance(top, str) or isinstance(bottom, str))
            if 0 < top < bottom <= 20 and top / bottom in self._fractions and (top / bottom).numerator == top
        }

    def _operands(self, step: Step) -> dict[int, mpq]:
        taken = {at + part for at in self._fraction_positions(step) for part in (0, 2)}
        return {
            at: token
            for at, token in enumerate(step.tokens)
            if not isinstance(token, str) and at not in taken
        }

    def _trace(self, calculation: Calculation, tellings: Sequence[Step]) -> None:
        main, *others = tellings
        counts = Counter(self._operands(main).values())
        operands = {
            number: self._operand_sources(number, count, main, calculation)
            for number, count in counts.items()
        }
        self._uses_left -= counts
        first = len(self.program.values)
        result = self._evaluated(main, operands)
        for other in others:
            for number in set(self._operands(other).values()) - operands.keys():
                operands[number] = self._operand_sources(number, 1, other, calculation)
            if (retold := self._evaluated(other, operands)).number == result.number:
                self.tie([result, retold])
        if (
            calculation.restates
            and self.calculations
            and self.calculations[-1].result.number == result.number
        ):
            result = self.tie([self.calculations[-1].result, result])
        for part in self.program.results_from(first):
            self._parts[part.number].append(part)
        self.calculations.append(TracedStep(calculation.start, calculation.end, operands, result))

    def _operand_sources(self, number: mpq, count: int, step: Step, calculation: Calculation) -> list[Value]:
        """The source of each of `count` operands with this number."""
        parts = self._parts[number]
        sources = (parts[-1:] if calculation.restates else []) or self.sources(number)
        fresh = [source for source in sources if not self.uses[source]]
        signs = {token for token in step.tokens if isinstance(token, str)}
        is_any_order = count == 1 or signs in ({"+"}, {"*"})
        # Each source is there to be used: if these are the last uses, they are of the sources still unused.
        if len(fresh) == count == self._uses_left[number] and is_any_order:
            self.uses.update(fresh)
            return fresh
        if not sources:
            self.underived.setdefault(number, calculation.start)
        for source in sources:
            self.uses[source] += count
        return [self.tie(sources or [self.program.constant(number)])]

    def _evaluated(self, step: Step, operands: dict[mpq, list[Value]]) -> Value:
        positions, seen = self._operands(step), Counter[mpq]()
        tokens: list[object] = []
        for at, token in enumerate(step.tokens):
            if at in positions:
                tokens.append(operands[positions[at]][seen[positions[at]] % len(operands[positions[at]])])
                seen[positions[at]] += 1
            else:
                tokens.append(token if isinstance(token, str) else self.program.constant(token))
        return cast(Value, evaluate(tokens))


def _is_arithmetic(step: Step) -> bool:
    signs = {token for token in step.tokens if isinstance(token, str)}
    return step.verdict is Verdict.EXACT and bool(signs) and signs <= _SIGNS


class PrintedValue(NamedTuple):
    """A number that the solution prints, and the value of the program that it shows."""

    slot: Slot
    value: Value | None
    """None if nothing in the program has its number."""
    is_sure: bool = True


def printed_values(solution: str, trace: Trace) -> Iterator[PrintedValue]:
    """Match each number printed in the solution to a value of the program."""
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
            yield from _printed_value(solution, slot, trace, seen)


def _printed_value(
    solution: str, slot: Slot, trace: Trace, seen: Counter[tuple[int, mpq]]
) -> Iterator[PrintedValue]:
    start, end = solution.rfind("\n", 0, slot.start) + 1, (solution + "\n").index("\n", slot.end)
    before = solution[start : slot.start]
    in_line = [one for one in trace.calculations if one.start < end and one.end > start]
    around = [one for one in in_line if one.start <= slot.start <= one.end + 1]
    if before.startswith("####"):
        in_line = around = trace.calculations[-1:]
    if _RESULT_FOLLOWS.search(before) or before.startswith("####"):
        for one in around:
            if found := _as_printed([one.result], slot):
                yield PrintedValue(slot, found[0])
                return
            if before.startswith("####") and one.result.number * 100 == slot.number:
                yield PrintedValue(slot, one.result * 100)
                return
    if _BECAUSE.match(solution, slot.end) and (found := _as_printed([one.result for one in in_line], slot)):
        yield PrintedValue(slot, trace.tie(found))
        return
    named = [
        given.value
        for given in trace.givens
        if (given.slot.number, given.slot.unit) == (slot.number, slot.unit)
    ]
    for one in reversed(around):
        if found := _as_printed([value for values in one.operands.values() for value in values], slot):
            value = found[seen[one.start, slot.number] % len(found)]
            if named and set(named).isdisjoint(found) and _is_only_a_given(solution, slot):
                trace.tie([value, *named])
            yield PrintedValue(slot, value)
            seen[one.start, slot.number] += 1
            return
    is_counted_out = _COUNTED_OUT.search(before) and not solution.startswith("-", slot.end)
    if not named and slot.text[0].isalpha() and is_counted_out:
        return  # `the two shops`
    near = _as_printed(_values_of(in_line), slot)
    found = [value for value in near if value in named] or near or named
    found = found or trace.sources(slot.number) or trace.parts(slot.number)
    is_sure = bool(near or named) or slot.number > FEW or _was_printed(solution, slot)
    is_sure &= is_plain(slot) and not _ORDINAL.match(solution, slot.end) and not before.endswith(":")
    line = solution[start:end]
    is_sure &= bool(in_line) or "=" not in line or bool(named and _RESTATED.fullmatch(line))
    yield PrintedValue(slot, trace.tie(found) if found else None, is_sure)


def _is_only_a_given(solution: str, slot: Slot) -> bool:
    """Whether its noun speaks for the question's `15 men`, since no result so far was called that."""
    result = rf"(?:=|>>) ?{re.escape(slot.text)} {slot.unit}"
    return len(slot.unit) > 2 and not re.search(result, solution[: slot.start])


def _values_of(calculations: Sequence[TracedStep]) -> list[Value]:
    operands = [value for one in calculations for values in one.operands.values() for value in values]
    return list(dict.fromkeys([one.result for one in calculations] + operands))


def _as_printed(values: Sequence[Value], slot: Slot) -> list[Value]:
    """The values that the slot may show, as they are or as a percentage."""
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
