"""Suggest what to change in a faulty key, and work out the effect on its answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.calculations import Chain, calculations_of
from mathaudit.keys.check import SolutionCheck, answer_value, is_faulty
from mathaudit.keys.findings import is_typo, mistypings
from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.arithmetic.steps import Step, Verdict, equation_of, explanation_of
from mathaudit.text.numbers import Unreadable, written

WRONG_STEP = "wrong_step"
# How long an expression, and how old a result, the search for a mistyped left side covers.
_MAX_TOKENS = 15
_RECENT = 10


class Correction(NamedTuple):
    """`corrected_answer` is the key's own answer if that is unchanged, and None if it is unknown."""

    step: int
    kind: str
    printed: str
    suggested: str
    corrected_answer: str | None
    reason: str


class _Repair(NamedTuple):
    suggested: str
    answer: mpq | None
    reason: str


def corrections_of(check: SolutionCheck, question: str = "") -> list[Correction]:
    """One correction for each wrong step and each finding, in order of step.

    Each is independent of the others. The question gives operands a source, so more answers can be corrected.
    """
    if not is_faulty(check):
        return []
    chain = Chain(question, calculations_of(check.steps), answer_value(check.answer))
    indexes = {
        id(step): index for index, found in enumerate(chain.calculations) for step in found.printed_steps
    }
    faults: list[tuple[int, str, str, _Repair]] = [
        (number, WRONG_STEP, step.text, _repair(chain, indexes[id(step)], step))
        for number, step in enumerate(check.steps)
        if step.verdict is Verdict.WRONG
    ]
    faults += [
        (number, kind.value, written(printed), _Repair(written(expected), answer, reason))
        for kind, number, printed, expected, answer, reason in check.findings
    ]
    return [
        Correction(
            number,
            kind,
            printed,
            suggested,
            None if answer is None else written(answer),
            f"{reason}; {_outcome(chain.answer, answer)}",
        )
        for number, kind, printed, (suggested, answer, reason) in sorted(faults, key=lambda fault: fault[0])
    ]


def _outcome(answer: mpq | None, corrected: mpq | None) -> str:
    if corrected is None:
        return "the effect on the answer is unknown"
    return "the answer stands" if corrected == answer else f"the answer becomes {written(corrected)}"


def _repair(chain: Chain, index: int, step: Step) -> _Repair:
    exact, printed = step.exact, step.printed
    if exact is None or printed is None or not step.tokens:
        _, expected, fault = explanation_of(step)
        return _Repair(expected, None, fault)
    calculation = chain.calculations[index]
    for other in calculation.printed_steps:
        if other.verdict is not Verdict.WRONG and len(other.tokens) > 1 and other.printed == printed:
            suggested = _equation(other.tokens, printed)
            return _Repair(suggested, chain.answer, f"the {other.kind} has {suggested}, which is true")
    suggested = _equation(step.tokens, exact)
    reason = f"the left side is {written(exact)}, not {written(printed)}"
    if not chain.is_used_after(index, printed):
        if chain.is_used_after(index, exact) and exact not in calculation.operands:
            return _Repair(suggested, chain.answer, f"{reason}, and the key goes on with {written(exact)}")
        return _Repair(suggested, None, reason)
    for tokens in _with_earlier_results(chain, index, step.tokens):
        if _gives(tokens, printed):
            return _Repair(_equation(tokens, printed), chain.answer, "an earlier result makes the step true")
    sourced = {link.value for link in chain.links[index] if link.result is not None or link.mentions}
    for tokens in _retyped(step.tokens, sourced):
        if _gives(tokens, printed):
            return _Repair(suggested, None, f"{reason}, but {_equation(tokens, printed)} may be meant")
    if chain.is_used_after(index, exact):
        return _Repair(suggested, None, f"{reason}, and both come up later")
    answer = chain.with_result(index, exact, carried=printed)
    return _Repair(suggested, answer, f"{reason}, and the key goes on with {written(printed)}")


def _with_earlier_results(chain: Chain, index: int, tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The expression with one operand replaced by an earlier result that resembles it or is unused."""
    for earlier in range(max(index - _RECENT, 0), index if len(tokens) <= _MAX_TOKENS else 0):
        result = chain.calculations[earlier].result
        for position, token in enumerate(tokens):
            if result is None or isinstance(token, str):
                continue
            if is_typo(token, result) or not chain.is_used_after(earlier, result):
                yield [*tokens[:position], result, *tokens[position + 1 :]]


def _retyped(tokens: Sequence[Token], sourced: set[mpq]) -> Iterator[list[Token]]:
    """The expression with another operator, a retyped operand, or two operands the other way round."""
    for position, token in enumerate(tokens if len(tokens) <= _MAX_TOKENS else ()):
        before, after = tokens[:position], tokens[position + 1 :]
        if not isinstance(token, str):
            yield from ([*before, token * mpq(10) ** power, *after] for power in (1, -1, 2, -2, 3, -3))
            yield from ([*before, other, *after] for other in (() if token in sourced else mistypings(token)))
        elif token in "+-*/" and before and after:
            yield from ([*before, operator, *after] for operator in "+-*/")
            yield [*before[:-1], after[0], token, before[-1], *after[1:]]


def _gives(tokens: Sequence[Token], value: mpq) -> bool:
    try:
        return bool(evaluate(tokens) == value)
    except Unreadable:
        return False


def _equation(tokens: Sequence[Token], value: mpq) -> str:
    return equation_of(tokens, [written(value)])
