"""Turn a problem and its key into a template: texts with slots, a program, and what must hold."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gmpy2 import mpq

from mathaudit.keys.calculations import calculations_of
from mathaudit.robustness.variants.constraints import FixedValues, orderings
from mathaudit.robustness.variants.facts import words_of
from mathaudit.robustness.variants.program import Given, Program, Value, givens_of
from mathaudit.robustness.variants.scope import is_typeset, unknown_role
from mathaudit.robustness.variants.slots import Slot, is_plain, rewritten
from mathaudit.robustness.variants.tracing import Trace, printed_values
from mathaudit.text.arithmetic.steps import Step
from mathaudit.text.numbers import Unreadable

MAX_NUMBERS = 40
"""Of a question, and also the most calculations of its key."""
_SPACED_GROUPS = re.compile(r"\d \d{3}\b")
_PROBE = mpq(1009, 997)

Equality = tuple[Value, Value, str]
"""Two values that must stay equal, and why."""


class Skip(Exception):
    """An item has no variants of the kind asked for. The message says why."""


@dataclass(frozen=True)
class Template:
    """A problem whose `free` numbers may change. Values are named by their index in the program."""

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


def template_of(question: str, solution: str, steps: Sequence[Step]) -> Template:
    """Build the template of a problem. Raises Skip if none of its numbers can change."""
    trace = _traced(question, solution, steps)
    program, printed = trace.program, list(printed_values(solution, trace))
    if not printed or not (answer := printed[-1].value) or printed[-1].slot.start < solution.rfind("####"):
        raise Skip("no printed arithmetic gives its answer")
    fixed = FixedValues(question, solution, trace, printed)
    if is_typeset(question, solution) and (unknown := next(fixed.unexplained(), None)):
        raise Skip(f"the role of {unknown.text} is not known")
    equalities = [(value, program.constant(value.number), reason) for value, reason in fixed]
    equalities += [(one, other, "equals another number with another role") for one, other in trace.tied]
    plain = [given for given in trace.givens if is_plain(given.slot)]
    worked = [(one.slot, one.value) for one in printed if one.value]
    results = [one.result for one in trace.calculations]
    orders = list(orderings(plain, fixed.unused, worked, results, question))
    return Template(
        question,
        solution,
        program,
        question_slots=[(given.slot, given.value.index) for given in plain],
        solution_slots=[(slot, value.index) for slot, value in worked],
        free=_free(plain, equalities),
        equal=_index_pairs((one, other) for one, other, _ in equalities),
        less=_index_pairs((low, high) for low, high, may_be_equal in orders if not may_be_equal),
        at_most=_index_pairs((low, high) for low, high, may_be_equal in orders if may_be_equal),
        answer=answer.index,
    )


def _traced(question: str, solution: str, steps: Sequence[Step]) -> Trace:
    if reason := unknown_role(question, solution):
        raise Skip(reason)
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


def _free(givens: Sequence[Given], equalities: Sequence[Equality]) -> dict[int, Slot]:
    reasons = {given.value.index: _why_fixed(given.value, equalities) for given in givens}
    if free := {given.value.index: given.slot for given in givens if not reasons[given.value.index]}:
        return free
    said = dict.fromkeys(f"{given.slot.text} {reasons[given.value.index]}" for given in givens)
    raise Skip("no number can be changed: " + ("; ".join(said) or "none is a plain number"))


def _index_pairs(pairs: Iterable[tuple[Value, Value]]) -> list[tuple[int, int]]:
    return sorted({(one.index, other.index) for one, other in pairs if one != other})


def _why_fixed(given: Value, equalities: Sequence[Equality]) -> str | None:
    """The reason of the first equality that a change of this number would break, its own before others."""
    try:
        values = given.program.run({given.index: given.number * _PROBE + _PROBE})
    except ZeroDivisionError:
        return "cannot change without a division by zero"
    broken = [
        (one != given, reason)
        for one, other, reason in equalities
        if values[one.index] != values[other.index]
    ]
    if not broken:
        return None
    is_indirect, reason = min(broken, key=lambda equality: equality[0])
    return f"leads to a result that {reason}" if is_indirect else reason
