"""Collect weak signals of a faulty key, which rank items for review."""

from collections.abc import Iterator
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.answers import answer_value
from mathaudit.keys.calculations import Chain, Source, calculations_of, unused_results
from mathaudit.keys.check import SolutionCheck, is_word_problem
from mathaudit.keys.findings import TextNumbers, is_restated, may_have_unused_result, near_misses
from mathaudit.text.arithmetic.steps import style_of_result

# Each kind's weight and the opening of its reason. docs/keys.md says how the weights were set.
KINDS = {
    "near_miss": (2, "an operand resembles an unused result"),
    "unsourced_operand": (3, "an operand has no source"),
    "unused_result": (3, "a result is never used"),
    "unused_question_number": (3, "a number of the question is never used"),
    "underived_answer": (3, "no step gives the answer"),
    "answer_before_last_step": (3, "the steps go on past the answer"),
    "negative_result": (5, "a result is negative"),
    "endless_answer": (5, "the answer is a fraction that whole cents cannot hold"),
}
_SHOWN = 5

_Occurrence = tuple[str, int | None, mpq]


class Signal(NamedTuple):
    kind: str
    step: int | None
    weight: int
    reason: str


def signals_of(question: str, solution: str, check: SolutionCheck) -> list[Signal]:
    """At most one signal of each kind, at its first step, so that length alone does not raise a rank."""
    if not is_word_problem(question, solution, check.steps):
        return []
    chain = Chain(question, calculations_of(check.steps), answer_value(check.answer))
    numbers = TextNumbers(question, solution)
    reported = {finding.printed for finding in check.findings}
    steps: dict[str, int | None] = {}
    values: dict[str, dict[mpq, None]] = {}
    maybe_unused = check.steps and may_have_unused_result(check.steps, chain.answer)
    occurrences = (
        *(_of_unused_results(chain, numbers) if maybe_unused else ()),
        *_of_question(chain, numbers),
    )
    for kind, step, value in (*occurrences, *_of_results(chain), *_of_answer(chain)):
        if kind != "near_miss" or value not in reported:
            steps.setdefault(kind, step)
            values.setdefault(kind, {})[value] = None
    return [
        Signal(kind, steps[kind], weight, f"{opening}: {_listed(list(values[kind]), check)}")
        for kind, (weight, opening) in KINDS.items()
        if kind in steps
    ]


def _of_unused_results(chain: Chain, numbers: TextNumbers) -> Iterator[_Occurrence]:
    calculations = chain.calculations
    for miss in near_misses(chain):
        if not numbers.is_worked_out(miss.printed, calculations[miss.user].start):
            yield "near_miss", calculations[miss.user].number, miss.printed
    for index in unused_results(calculations, chain.answer):
        calculation, result = calculations[index], calculations[index].result
        if result is not None and index < len(calculations) - 1 and numbers.last(result) <= calculation.end:
            yield "unused_result", calculation.number, result


def _of_results(chain: Chain) -> Iterator[_Occurrence]:
    for calculation in chain.calculations:
        if calculation.result is not None and calculation.result < 0:
            yield "negative_result", calculation.number, calculation.result


def _of_question(chain: Chain, numbers: TextNumbers) -> Iterator[_Occurrence]:
    if not chain.question or not chain.calculations:
        return
    for calculation, links in zip(chain.calculations, chain.links, strict=True):
        for link in links if len(links) > 1 else ():
            if link.source is Source.NONE and not numbers.is_worked_out(link.value, calculation.start):
                yield "unsourced_operand", calculation.number, link.value
    used = {mention.start for links in chain.links for link in links for mention in link.mentions}
    for mention in chain.given:
        # The operands settle most numbers, and then the solution's words need not be read.
        if mention.start in used or mention.value == 1:
            continue
        if all(numbers.last(form) < 0 for form in mention.forms):
            yield "unused_question_number", None, mention.value


def _of_answer(chain: Chain) -> Iterator[_Occurrence]:
    answer = chain.answer
    if answer is None:
        return
    if (answer * 100).denominator > 1:
        yield "endless_answer", None, answer
    if not chain.calculations:
        return
    last = chain.calculations[-1]
    if not any(is_restated(value, answer) for value in last.results):
        held = any(answer in calculation.results for calculation in chain.calculations)
        yield "answer_before_last_step" if held else "underived_answer", last.number, answer


def _listed(values: list[mpq], check: SolutionCheck) -> str:
    more = f" and {len(values) - _SHOWN} more" if len(values) > _SHOWN else ""
    shown = (style_of_result(value, check.steps, check.solution).shown(value) for value in values[:_SHOWN])
    return ", ".join(shown) + more
