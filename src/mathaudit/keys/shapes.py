"""Check a key of any shape: a worked solution, an equation, a marked option, or an answer alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mathaudit.grading.equivalence import compare
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.values import plain_value
from mathaudit.keys.answers import answer_value, given_answer, is_derived
from mathaudit.keys.check import ItemClass, Reader, SolutionCheck, check_solution, classify_fully
from mathaudit.keys.choices import choice_remarks, marked_option, without_letters
from mathaudit.keys.duplicates import Earlier, differ, duplicate_remark
from mathaudit.keys.golds import gold_remarks, question_remarks
from mathaudit.keys.remarks import Remark, RemarkKind, quoted
from mathaudit.text.arithmetic.steps import Verdict
from mathaudit.text.latex import last_boxes

_UNIT = re.compile(r"(?<=\d) \([A-Za-z][^()]+\)\Z")
_EXPRESSION = re.compile(r"[\d\s.+*/^()×÷-]+")
_OPERATION = re.compile(r"[\d)]\s*[-+*/^×÷]")
_MARKED = re.compile(r"####([^\n]*)\s*\Z")


class Key(NamedTuple):
    """An item in the shape that its benchmark gives it. `gold` is None if only the solution states it."""

    question: str
    solution: str
    gold: str | None = None
    options: tuple[str, ...] = ()
    is_equation: bool = False
    """Whether `solution` is an equation that the benchmark gives beside its answer."""


def key_of(
    question: str, solution: str, gold: str | None, equation: str = "", options: tuple[str, ...] = ()
) -> Key:
    """An equation stands in for a missing solution. A bare expression is set equal to the gold."""
    if gold is not None:
        gold = _UNIT.sub("", gold.strip())
    if solution or not equation.strip() or gold is None:
        return Key(question, solution, gold, options)
    if _EXPRESSION.fullmatch(equation) and plain_value(gold) is not None:
        equation = f"{equation.strip()} = {gold}"
    return Key(question, equation, gold, options, is_equation=True)


def final_answer(key: Key) -> str | None:
    """The marked option, the gold, or the answer that the solution marks or boxes."""
    if key.gold is None:
        return _solution_answer(key.solution)
    place = marked_option(key.gold, key.options)
    return (key.gold if place is None else key.options[place]) or None


def _solution_answer(solution: str) -> str | None:
    marked = _MARKED.match(solution, max(0, solution.rfind("####")))
    if marked and plain_value(marked[1].strip()) is not None:
        return marked[1].strip()
    return boxes[2] if solution.count("\\boxed") == 1 and (boxes := last_boxes(solution)) else None


def check_key(key: Key, reader: Reader = "full", earlier: Earlier | None = None) -> SolutionCheck:
    """Check a key's steps, and the item as a whole. `earlier` is the first item with the same question."""
    check = check_solution(key.solution, key.question, reader)
    remarks: list[Remark] = []
    if key.gold is not None:
        check = _against_gold(key, check)
        remarks += _remarks(key, key.gold, check)
    if earlier:
        remarks.append(duplicate_remark(earlier, final_answer(key)))
    return replace(check, remarks=remarks) if remarks else check


def check_item(
    question: str,
    gold: str | int | float | None = None,
    *,
    solution: str = "",
    equation: str = "",
    options: Sequence[str] = (),
) -> SolutionCheck:
    """Check an item whose key is an answer, with any solution, equation or options beside it.

    `gold` may be an option's letter. The result's `remarks` are those on the item as a whole.
    """
    answer = None if gold is None else str(gold)
    return check_key(key_of(question, solution, answer, equation, without_letters(options)))


def _against_gold(key: Key, check: SolutionCheck) -> SolutionCheck:
    """Class the steps by the gold, which the solution itself need not state."""
    answer = given_answer(final_answer(key))
    if answer.value is not None and answer.value == answer_value(check.answer) and not key.is_equation:
        return check
    held = is_derived(answer, check.steps, key.question, key.solution)
    item_class = classify_fully(check.steps, answer, held)
    if key.is_equation and item_class is ItemClass.ANSWER_IN_PROSE:
        item_class = ItemClass.REPRODUCED
    return replace(check, item_class=item_class, answer=answer.text, answer_held=held)


def _remarks(key: Key, gold: str, check: SolutionCheck) -> Iterator[Remark]:
    if key.options and gold:
        yield from choice_remarks(key.question, key.options, gold, key.solution)
        return
    yield from gold_remarks(key.question, gold)
    yield from question_remarks(key.question)
    if key.is_equation:
        yield from _equation_remarks(key.solution, gold, check)
    elif (stated := _solution_answer(key.solution)) and _are_different_numbers(stated, gold):
        reason = f"The solution answers {quoted(stated)}, but the gold is {quoted(gold)}."
        yield Remark(RemarkKind.SOLUTION_MISMATCH, reason)


def _are_different_numbers(one: str, other: str) -> bool:
    return None not in (plain_value(one), plain_value(other)) and differ(one, other)


def _equation_remarks(equation: str, gold: str, check: SolutionCheck) -> Iterator[Remark]:
    """Only plain arithmetic is compared: a remainder, a ratio or an unknown leaves the answer open."""
    expression, _, printed = equation.partition("=")
    if not _EXPRESSION.fullmatch(expression) or plain_value(printed.strip()) is None:
        return
    if not _OPERATION.search(expression):
        result, exact = expression.strip("() "), plain_value(expression.strip("() "))
    elif len(check.steps) == 1 and check.steps[0].verdict in (Verdict.EXACT, Verdict.WRONG):
        exact = check.steps[0].exact
        result = str(exact)
    else:
        return
    value = plain_value(gold)
    if exact is None or value is None or compare(gold, result).outcome is not Outcome.WRONG:
        return
    # A count of whole things is a quotient rounded up or down.
    is_rounded = exact.denominator > 1 and value.denominator == 1 and abs(exact - value) < 1
    if not is_rounded and _are_different_numbers(result, gold):
        reason = f"The equation gives {quoted(result)}, but the gold is {quoted(gold)}."
        yield Remark(RemarkKind.EQUATION_MISMATCH, reason)
