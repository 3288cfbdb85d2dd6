"""Lift a problem and its key into a template: texts with slots, a program, and what must hold."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gmpy2 import mpq

from mathaudit.keys.calculations import calculations_of
from mathaudit.robustness.variants.doubts import Doubts
from mathaudit.robustness.variants.facts import words_of
from mathaudit.robustness.variants.program import Given, Program, Value, givens_of
from mathaudit.robustness.variants.roles import orderings
from mathaudit.robustness.variants.slots import Slot, is_plain, rewritten
from mathaudit.robustness.variants.tracing import Trace, placed_slots
from mathaudit.text.arithmetic.steps import Step
from mathaudit.text.numbers import Unreadable

MAX_NUMBERS = 40
"""Of a question, and also the most calculations of its key."""
_SPACED_GROUPS = re.compile(r"\d \d{3}\b")
_PROBE = mpq(1009, 997)

Demand = tuple[Value, Value, str]
"""Two values that must stay equal, and why."""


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
    trace = _traced(question, solution, steps)
    program, placed = trace.program, list(placed_slots(solution, trace))
    if not placed or not (answer := placed[-1].value) or placed[-1].slot.start < solution.rfind("####"):
        raise Skip("no printed arithmetic gives its answer")
    doubts = Doubts(question, solution, trace, placed)
    demands = [(value, program.constant(value.number), reason) for value, reason in doubts]
    demands += [(one, other, "equals another number with another role") for one, other in trace.tied]
    plain = [given for given in trace.givens if is_plain(given.slot)]
    worked = [(one.slot, one.value) for one in placed if one.value]
    results = [one.result for one in trace.calculations]
    orders = list(orderings(plain, doubts.unused, worked, results, words_of(question)))
    return Template(
        question,
        solution,
        program,
        question_slots=[(given.slot, given.value.place) for given in plain],
        solution_slots=[(slot, value.place) for slot, value in worked],
        free=_free(plain, demands),
        equal=_places((one, other) for one, other, _ in demands),
        less=_places((low, high) for low, high, may_be_equal in orders if not may_be_equal),
        at_most=_places((low, high) for low, high, may_be_equal in orders if may_be_equal),
        answer=answer.place,
    )


def _traced(question: str, solution: str, steps: Sequence[Step]) -> Trace:
    program, calculations, words = Program(), calculations_of(steps), words_of(question)
    givens = list(givens_of(question, program))
    if max(len(givens), len(calculations)) > MAX_NUMBERS:
        raise Skip(f"it has over {MAX_NUMBERS} numbers or calculations")
    if _SPACED_GROUPS.search(solution):
        raise Skip("its key groups digits with spaces, so that one number looks like two")
    if words & {"pattern", "sequence", "consecutive"} or {"triangle", "side"} <= words:
        raise Skip("its numbers follow a rule that no step prints")
    try:
        return Trace(program, givens, calculations)
    except Unreadable:
        raise Skip("a step of its key cannot be run again") from None


def _free(givens: Sequence[Given], demands: Sequence[Demand]) -> dict[int, Slot]:
    reasons = {given.value.place: _why_fixed(given.value, demands) for given in givens}
    if free := {given.value.place: given.slot for given in givens if not reasons[given.value.place]}:
        return free
    said = dict.fromkeys(f"{given.slot.text} {reasons[given.value.place]}" for given in givens)
    raise Skip("no number can be changed: " + ("; ".join(said) or "none is a plain number"))


def _places(pairs: Iterable[tuple[Value, Value]]) -> list[tuple[int, int]]:
    return sorted({(one.place, other.place) for one, other in pairs if one != other})


def _why_fixed(given: Value, demands: Sequence[Demand]) -> str | None:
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
