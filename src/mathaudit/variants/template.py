"""Lift a problem and its key into a template: texts with slots, a program, and what must hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from gmpy2 import mpq

from mathaudit.arithmetic.steps import Step
from mathaudit.keys.calculations import calculations_of
from mathaudit.variants.doubts import Doubts
from mathaudit.variants.facts import bounds_of, words_of
from mathaudit.variants.givens import Given, givens_of
from mathaudit.variants.placing import placed_slots
from mathaudit.variants.program import Program, Value
from mathaudit.variants.slots import Slot, is_plain, rewritten
from mathaudit.variants.tracing import Trace

MAX_NUMBERS = 40
"""Of a question, and also the most calculations of its key."""
_CHOOSING = frozenset(
    """cheaper cheapest best better most least highest lowest largest smallest maximum minimum exceed whichever
    which enough limit qualify choose option oldest youngest faster fastest tallest shortest""".split()
)
_SPACED_GROUPS = re.compile(r"\d \d{3}\b")
_PROBE = mpq(1009, 997)


class Skip(Exception):
    """An item has no variants of the kind asked for. The message says why."""


@dataclass(frozen=True)
class Template:
    """Values are named by their place in the program."""

    question: str
    solution: str
    program: Program
    question_slots: list[tuple[Slot, int]]
    solution_slots: list[tuple[Slot, int]]
    free: dict[int, Slot]
    equal: list[tuple[int, int]]
    less: list[tuple[int, int]]
    at_most: list[tuple[int, int]]
    answer: int

    def filled(self, values: Sequence[mpq]) -> tuple[str, str]:
        question = rewritten(self.question, ((slot, values[at]) for slot, at in self.question_slots))
        return question, rewritten(self.solution, ((slot, values[at]) for slot, at in self.solution_slots))


def lifted(question: str, solution: str, steps: Sequence[Step]) -> Template:
    program, calculations = Program(), calculations_of(steps)
    givens = list(givens_of(question, program))
    if max(len(givens), len(calculations)) > MAX_NUMBERS:
        raise Skip(f"it has over {MAX_NUMBERS} numbers or calculations")
    if _SPACED_GROUPS.search(solution):
        raise Skip("its key groups digits with spaces, so that one number looks like two")
    trace = Trace(program, givens, calculations)
    placed = list(placed_slots(solution, trace))
    if not placed or not (answer := placed[-1].value) or placed[-1].slot.start < solution.rfind("####"):
        raise Skip("no printed arithmetic gives its answer")
    doubts = Doubts(question, solution, trace, placed)
    demands = [(value, program.constant(value.number), reason) for value, reason in doubts]
    demands += [
        (one, other, "equals another number, and their roles cannot be told apart")
        for one, other in trace.tied
    ]
    plain = [given for given in givens if is_plain(given.slot)]
    reasons = {given.value.place: _why_fixed(given.value, demands) for given in plain}
    if not (free := {given.value.place: given.slot for given in plain if not reasons[given.value.place]}):
        said = dict.fromkeys(f"{given.slot.text} {reasons[given.value.place]}" for given in plain)
        raise Skip("no number can be changed: " + ("; ".join(said) or "none is a plain number"))
    asked = [(given.slot, given.value) for given in plain]
    worked = [(one.slot, one.value) for one in placed if one.value]
    words, results = words_of(question), [one.result for one in trace.calculations]
    bounds = [
        (value, program.constant(bound)) for slot, value in asked + worked for bound in bounds_of(slot, words)
    ]
    ordered = [*_orderings(plain, doubts.unused, worked, results, words), *_percent_totals(plain)]
    return Template(
        question,
        solution,
        program,
        [(slot, value.place) for slot, value in asked],
        [(slot, value.place) for slot, value in worked],
        free,
        _places(
            [(one, other) for one, other, _ in demands]
            + [p for p in ordered if p[0].number == p[1].number and p[1].number == 100]
        ),
        _places(
            [
                sorted(pair, key=lambda value: value.number)
                for pair in ordered
                if pair[0].number != pair[1].number
            ]
            + [pair for pair in bounds if pair[0].number < pair[1].number == 100]
        ),
        _places([pair for pair in bounds if pair[0].number <= pair[1].number]),
        answer.place,
    )


def _places(pairs: Sequence[Sequence[Value]]) -> list[tuple[int, int]]:
    return sorted({(one.place, other.place) for one, other in pairs if one != other})


def _why_fixed(given: Value, demands: Sequence[tuple[Value, Value, str]]) -> str | None:
    """The first demand for equality that a change of this number would break, its own before others."""
    try:
        values = given.program.run({given.place: given.number * _PROBE + _PROBE})
    except ZeroDivisionError:
        return "cannot change without a division by zero"
    broken = [
        (one != given, reason) for one, other, reason in demands if values[one.place] != values[other.place]
    ]
    if not broken:
        return None
    is_indirect, reason = min(broken, key=lambda demand: demand[0])
    return f"leads to a result that {reason}" if is_indirect else reason


def _orderings(
    givens: Sequence[Given],
    unused: Sequence[Given],
    worked: Sequence[tuple[Slot, Value]],
    results: Sequence[Value],
    words: set[str],
) -> Iterator[tuple[Value, Value]]:
    """Pairs whose order may matter to the story, though no step subtracts one from the other."""
    for one, other in combinations(givens, 2):
        low, high = sorted((one.value.number, other.value.number))
        is_comparable = "%" not in (one.slot.unit, other.slot.unit) and (one.slot.unit == "$") == (
            other.slot.unit == "$"
        )
        if one.slot.unit == other.slot.unit or (is_comparable and 4 * low <= high):
            yield one.value, other.value
    for given, (slot, value) in product(unused, worked):
        if given.slot.unit == slot.unit or given.slot.number > 12:
            yield given.value, value
    if words & _CHOOSING:
        yield from combinations(results, 2)


def _percent_totals(givens: Sequence[Given]) -> Iterator[tuple[Value, Value]]:
    if len(shares := [given.value for given in givens if given.slot.unit == "%"]) > 1:
        total = sum(shares[1:], shares[0])
        if total.number <= 100:
            yield total, total.program.constant(100)
