"""Suggest what to change in a faulty key, and work out the effect on its answer."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.answers import answer_value
from mathaudit.keys.calculations import (
    CONSTANTS,
    Chain,
    Link,
    Source,
    calculations_of,
    has_latex,
    is_read_whole,
    links_of,
)
from mathaudit.keys.check import SolutionCheck, is_faulty
from mathaudit.keys.findings import Finding, is_restated, is_typo, mistypings, span_of
from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.arithmetic.steps import (
    Step,
    Verdict,
    equation_of,
    explanation_of,
    style_of,
    style_of_result,
)
from mathaudit.text.number_style import Style
from mathaudit.text.numbers import Unreadable, written

WRONG_STEP = "wrong_step"
# How long an expression, and how long a key, the search for a mistyped left side covers.
_MAX_TOKENS = 15
_MAX_CALCULATIONS = 50
_OPERATORS = ("+", "-", "*", "/")
_SOLVED = re.compile(r"[A-Za-z] ?= ?(-?[0-9.,/]+)")
_PARTLY_READ = "the key's formulas were only partly read"


class Effect(StrEnum):
    """What correcting all of a key's faults does to its answer. One that stands may still be wrong."""

    STANDS = auto()
    CHANGES = auto()
    UNKNOWN = auto()


class Correction(NamedTuple):
    """`suggested` is empty unless the key shows what was meant.

    `corrected_answer` is the key's own answer if that is unchanged, and None if it is unknown.
    `effect` is that of all the key's corrections together.
    `span` is where the solution has the text at fault: a wrong step, or the number of a finding.
    """

    step: int
    kind: str
    printed: str
    suggested: str
    corrected_answer: str | None
    reason: str
    effect: Effect
    span: tuple[int, int] | None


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
    solution, steps = check.solution, check.steps
    whole, typeset = is_read_whole(question, solution, steps), has_latex(solution)
    faults: list[tuple[int, str, str, _Repair, tuple[int, int] | None]] = []
    for number, step in enumerate(steps):
        if step.verdict is Verdict.WRONG:
            repair = (
                _of_step(chain, indexes[id(step)], step, solution, typeset)
                if whole
                else _no_repair(_fault(step, solution), _PARTLY_READ)
            )
            faults.append((number, WRONG_STEP, step.text, repair, (step.start, step.end)))
    for finding in check.findings:
        style, span = style_of_result(finding.expected, steps, solution), span_of(finding, solution, steps)
        repair = _no_repair(finding.reason, _PARTLY_READ) if typeset else _of_finding(finding, style)
        faults.append((finding.step, finding.kind.value, style.bare(finding.printed), repair, span))
    faults.sort(key=lambda fault: fault[0])
    style = style_of_result(chain.answer, steps, solution)
    answers = {repair.answer for *_, repair, _ in faults}
    effect = Effect.UNKNOWN if check.item_findings else _joint_effect(chain.answer, answers)
    corrections = []
    for number, kind, printed, (suggested, answer, reason), span in faults:
        corrected = None if answer is None else written(answer)
        said = f"{reason}; {_outcome(chain.answer, answer, effect, style)}" if suggested else reason
        corrections.append(Correction(number, kind, printed, suggested, corrected, said, effect, span))
    return corrections


def effect_of(check: SolutionCheck, corrections: Sequence[Correction]) -> Effect | None:
    """None for a key with no fault."""
    if corrections:
        return corrections[0].effect
    return Effect.UNKNOWN if is_faulty(check) else None


def _joint_effect(answer: mpq | None, corrected: set[mpq | None]) -> Effect:
    """Each fault is corrected alone, so two that lead to different new answers settle nothing."""
    if None in corrected or len(corrected - {answer}) > 1:
        return Effect.UNKNOWN
    return Effect.CHANGES if corrected - {answer} else Effect.STANDS


def _outcome(answer: mpq | None, corrected: mpq | None, effect: Effect, style: Style) -> str:
    if corrected is None:
        return "the effect on the answer is unknown"
    if effect is Effect.STANDS:
        return "the answer stands"
    if effect is Effect.CHANGES and corrected != answer:
        return f"the answer becomes {style.shown(corrected)}"
    return "the answer depends on the key's other faults"


def _of_finding(finding: Finding, style: Style) -> _Repair:
    if finding.corrected_answer is None:
        return _no_repair(finding.reason, "the key does not show which is meant")
    return _Repair(style.bare(finding.expected), finding.corrected_answer, finding.reason)


def _no_repair(fault: str, why: str) -> _Repair:
    return _Repair("", None, f"{fault}; nothing is suggested, as {why}")


def _of_step(chain: Chain, index: int, step: Step, solution: str, typeset: bool) -> _Repair:
    """Repair the side of a wrong step that the rest of the key shows to be at fault."""
    exact, printed = step.exact, step.printed
    if exact is None or printed is None or not step.tokens:
        return _of_algebra(chain, index, step, solution)
    calculation, style = chain.calculations[index], style_of(step, solution)
    for other in calculation.printed_steps:
        if other.verdict is not Verdict.WRONG and len(other.tokens) > 1 and other.printed == printed:
            suggested = _equation(other.tokens, printed, style)
            return _Repair(suggested, chain.answer, f"the {other.kind} has {suggested}, which is true")
    fault, new_result = _fault(step, solution), _equation(step.tokens, exact, style)
    printed_used, exact_used = (chain.is_used_after(index, value) for value in (printed, exact))
    if exact_used and not printed_used and exact not in calculation.operands:
        return _Repair(new_result, chain.answer, f"{fault}, and the key goes on with {style.shown(exact)}")
    if len(step.tokens) > _MAX_TOKENS or len(chain.calculations) > _MAX_CALCULATIONS:
        return _no_repair(fault, "the working is too long to tell which side is meant")
    left = _LeftSide(chain, index, step.tokens, printed, style)
    if len(likely := left.likely()) == 1 and (printed_used or not exact_used):
        [(suggested, why)] = likely.items()
        return _Repair(suggested, chain.answer, f"{fault}, but {why}")
    if possible := next(iter(likely), None) or left.possible():
        return _no_repair(fault, f"a slip on the left may explain it (say {possible})")
    if exact_used:
        return _no_repair(fault, f"{style.shown(exact)} comes up too")
    if is_restated(exact, printed):
        return _no_repair(fault, "the result may be rounded or in another measure")
    # A miscalculated result has about the right size. With less to go on, it must look mistyped.
    is_close = bool(chain.question) and not typeset and 3 * abs(exact - printed) <= abs(exact)
    if not (left.is_near or is_close) or (chain.question and not left.is_traced()):
        return _no_repair(fault, "nothing shows which side is meant")
    answer = chain.with_result(index, exact, carried=printed) if printed_used else None
    return _Repair(new_result, answer, f"{fault}, and no slip on the left explains that")


def _of_algebra(chain: Chain, index: int, step: Step, solution: str) -> _Repair:
    """Of two equations that disagree, either may hold the slip. Only a solution used later settles it."""
    _, expected, fault = explanation_of(step, solution)
    printed, meant = (_SOLVED.fullmatch(text) for text in (step.text, expected))
    if printed and meant:
        old, new = answer_value(printed[1]), answer_value(meant[1])
        if chain.is_used_after(index, new) and not chain.is_used_after(index, old):
            return _Repair(expected, chain.answer, f"{fault}, and the key goes on with {meant[1]}")
    return _no_repair(fault, "the slip may lie before this step")


class _LeftSide:
    """The slips on the left of a wrong step that would explain its printed result."""

    def __init__(self, chain: Chain, index: int, tokens: Sequence[Token], printed: mpq, style: Style) -> None:
        self.chain, self.tokens, self.printed, self.style = chain, tokens, printed, style
        step = chain.calculations[index].step._replace(tokens=tokens)
        own = chain.calculations[index]._replace(step=step)
        self.links = links_of(chain.given, [*chain.calculations[:index], own])[-1]
        results = [found.result for found in chain.calculations[:index] if found.result is not None]
        sources = [*(mention.forms for mention in chain.given), *((result,) for result in results)]
        self.uses = Counter(link.value for links in chain.links for link in links)
        self.is_near = _is_near(evaluate(tokens), printed)
        used = {value for found in chain.calculations for value in found.operands}
        self.known = sorted({value for forms in sources for value in forms})
        self.unused = {value for forms in sources if used.isdisjoint(forms) for value in forms}

    def is_traced(self) -> bool:
        return all(link.source is not Source.NONE for link in self.links)

    def likely(self) -> dict[str, str]:
        """The true equations that the question or the key bears out, each with its evidence."""
        found = {}
        for link in self.links:
            for value in self.known:
                if self._is_better(value, link) and (equation := self._with(link, value)):
                    found[equation] = f"{written(value)} is known by then and makes the step true"
        # The stroke of a fraction such as 1/2 is no operator.
        has_fraction = (1, "/") in pairwise(self.tokens)
        if self.chain.question and self.is_traced() and not (self.is_near or has_fraction):
            for equation in filter(None, map(self._if_true, _rearranged(self.tokens))):
                found[equation] = "the same operands give that result in another operation"
        return found

    def possible(self) -> str | None:
        """A true equation that is one slip away, whether or not anything bears it out."""
        retyped = (self._with(link, value) for link in self.links for value in self._stand_ins(link))
        longer = ([*self.tokens, sign, value] for value in sorted(self.unused) for sign in "+-*/")
        others = map(self._if_true, (*_rearranged(self.tokens), *longer))
        return next(filter(None, (*retyped, *others)), None)

    def _is_better(self, value: mpq, link: Link) -> bool:
        """Whether `value` has a better claim to an operand's place than the operand has."""
        if link.is_vouched:
            return value in self.unused and is_typo(link.value, value)
        # Where the result itself looks mistyped, a number that fits by chance is no evidence.
        return value in self.unused or (not self.is_near and _is_near(link.value, value))

    def _stand_ins(self, link: Link) -> Iterator[mpq]:
        yield from self.known
        yield from (link.value * mpq(10) ** power for power in (1, -1, 2, -2, 3, -3))
        # A source that also serves another operand, or a mere "one", may vouch for this one by chance.
        if not link.is_vouched or self.uses[link.value] > 1 or link.value == 1:
            yield from (*sorted(CONSTANTS), *mistypings(link.value))

    def _with(self, link: Link, value: mpq) -> str | None:
        return self._if_true([*self.tokens[: link.position], value, *self.tokens[link.position + 1 :]])

    def _if_true(self, tokens: Sequence[Token]) -> str | None:
        try:
            return _equation(tokens, self.printed, self.style) if evaluate(tokens) == self.printed else None
        except Unreadable:
            return None


def _rearranged(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The expression with another operator, or with two operands the other way round."""
    for position, token in enumerate(tokens):
        before, after = tokens[:position], tokens[position + 1 :]
        if token in _OPERATORS and before and after:
            yield from ([*before, operator, *after] for operator in _OPERATORS)
            yield [*before[:-1], after[0], token, before[-1], *after[1:]]


def _is_near(exact: mpq, printed: mpq) -> bool:
    """Whether a printed number is one digit, one swap or one unit away from the true one."""
    digits = all(len(written(value)) == 1 for value in (exact, printed))
    return digits or abs(exact - printed) == 1 or is_typo(exact, printed)


def _fault(step: Step, solution: str) -> str:
    if step.exact is None or step.printed is None or not step.tokens:
        return explanation_of(step, solution).fault
    style = style_of(step, solution)
    return f"the left side is {style.shown(step.exact)}, not {style.shown(step.printed)}"


def _equation(tokens: Sequence[Token], value: mpq, style: Style) -> str:
    return equation_of(tokens, [style.bare(value)])
