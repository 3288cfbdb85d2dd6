"""The full reader: equations with words, units, markup and unknowns in them."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import partial
from operator import attrgetter, itemgetter

from mathaudit.text.arithmetic.algebra import Algebra
from mathaudit.text.arithmetic.claims import decide_claim
from mathaudit.text.arithmetic.conservative import Prose, find_annotations, judge_annotation
from mathaudit.text.arithmetic.context import reason_in_context
from mathaudit.text.arithmetic.conversion import (
    decide_converted,
    decide_time,
    is_clock,
    is_conversion,
    mixes_measures,
)
from mathaudit.text.arithmetic.expression import AMOUNT, SUM, bare_equation
from mathaudit.text.arithmetic.hundredths import holds_in_hundredths
from mathaudit.text.arithmetic.markup import plain_math
from mathaudit.text.arithmetic.rounding import is_rounding, stated_roundings
from mathaudit.text.arithmetic.scanner import Scanner
from mathaudit.text.arithmetic.sides import Side
from mathaudit.text.arithmetic.steps import (
    EXACT,
    PROSE,
    ROUNDED,
    WRONG,
    Decision,
    Equation,
    Reason,
    Step,
    Verdict,
    unread,
)
from mathaudit.text.arithmetic.typeset.reader import Formulas, Found
from mathaudit.text.arithmetic.typeset.spans import find_formulas, without_dollars
from mathaudit.text.arithmetic.typeset.terms import Term
from mathaudit.text.arithmetic.wording import Worded, has_other_meaning, worded_equations
from mathaudit.text.numbers import Unreadable

MAX_LINE = 50_000
_REST_OF_SENTENCE = 120  # characters

# A line goes on where it ends in an operator, or the next one starts with `=`.
_LINE = re.compile(r"\S[^\n]*+(?:(?:\s++(?=[=≈])|(?<=[-+*/×])\n)[^\n]++)*+")
# A bare equation, with no sign or number beside it that could belong to it.
_BARE = re.compile(
    rf"(?=[0-9$])(?:^|(?<=[a-z:,] )(?<![ 0-9][a-z] )(?<! and )(?<! of )(?<![0-9], ))({SUM} ?+= ?+{AMOUNT})"
    r"(?=[.,]?+(?: ++[A-Za-z]{2}|\s*+$))"
)
_SPOKEN = re.compile(
    r" (?:equals|makes|yields|gives(?: us)?|is(?: equal to| about| approximately)?) \$?[0-9]"
)
_OPERATION = re.compile(
    r"[0-9%] ?[-+*/x×÷] ?\$?[0-9]|times|plus|minus|divided|multiplied|[%0-9fdhrs] of|wice"
)
# `Cost = 3 * 4`, and on the next line `Cost = 12`.
_NAMED_AGAIN = re.compile(
    r"\n[ \t*-]*+([A-Za-z]{2}[^=!\n]{0,80}+)=[^=\n]++\n\s*+([ *-]*+\1)(?==[^-+*/×÷=(\n]++$)", re.MULTILINE
)
_WORDS_AFTER = re.compile(r"[ ]*+(?:[A-Za-z]{2,}+ ?){1,4}")
_START = attrgetter("start")


def read_steps(solution: str, question: str = "") -> list[Step]:
    """Every annotation and prose equation with its verdict, in the order in which they start."""
    prose = Prose(solution)
    if spans := find_formulas(prose.text):
        text = _without_repeated_names(plain_math(without_dollars(prose.text, spans)))
        formulas = Formulas(prose.text, spans, question)
        words = formulas.hide(text)
        decisions = [*_decisions(text, words), *formulas.decisions(partial(_read_plain, text))]
        decisions.sort(key=itemgetter(0))
    else:
        text = words = _without_repeated_names(plain_math(prose.text))
        decisions = list(_decisions(text, words))
    for worded in worded_equations(words):
        start, end = worded.start, worded.end
        at = bisect(decisions, start, key=itemgetter(1))
        is_free = at == len(decisions) or end <= decisions[at][0]
        if is_free and (decision := _decide_worded(worded, text)):
            decisions.insert(at, (start, end, " ".join(text[start:end].split()), decision))
    if "round" in text or "Round" in text:
        values = [(end, decision.exact) for _, end, _, decision in decisions if decision.exact is not None]
        decisions += [
            (start, end, f"{value} ≈ {printed}", Decision(Verdict.ROUNDED, value, None, [value], printed))
            for start, end, value, printed in stated_roundings(text, values)
        ]
    steps = list(map(_judge_annotation, find_annotations(solution)))
    for start, end, shown, decision in decisions:
        if decision.verdict is WRONG and decision.tokens and decision.exact is not None:
            reason = reason_in_context(text, start, end, question, decision.exact - decision.printed)
            decision = unread(reason) if reason else decision
        start, end = prose.span(start, end)
        steps.append(Step(PROSE, start, end, shown, *decision))
    for at, step in enumerate(steps):
        if step.verdict is WRONG and holds_in_hundredths(step, solution, question):
            steps[at] = Step(step.kind, step.start, step.end, step.text, *unread(Reason.UNSTATED_UNIT))
    return sorted(steps, key=_START)


def _without_repeated_names(text: str) -> str:
    """A line that names its quantity again goes on from the line before."""
    return _NAMED_AGAIN.sub(lambda found: found[0][: -len(found[2])].ljust(len(found[0])), f"\n{text}")[1:]


def _read_plain(text: str, start: int, ours: Term, theirs: Term) -> Found | None:
    """The step that two sides of a formula make as plain arithmetic, unless it leaves out a number."""
    words = _WORDS_AFTER.match(text, theirs.end)
    for left, right in Scanner(text).equations(start, words.end() if words else theirs.end)[-1:]:
        if left.unknowns or right.unknowns or not left.end <= theirs.start < right.end:
            return None
        decision = _decide(left, right, text, Algebra(text))
        left_out = text[ours.start : left.start] + text[right.end : theirs.end].partition("^")[0]
        has_label = decision and decision.verdict is EXACT and "text" in ours.kinds | theirs.kinds
        if decision and (has_label or not any(map(str.isdigit, left_out))):
            return left.start, right.end, " ".join(text[left.start : right.end].split()), decision
    return None


def _decisions(text: str, prose: str) -> Iterator[Found]:
    """The steps of `prose`, which is `text` without the formulas that are read apart."""
    scanner, algebra = Scanner(prose), Algebra(text)
    for found in _LINE.finditer(prose):
        line = found[0]
        relations = line.count("=") + 2 * ("≈" in line)
        if len(line) > MAX_LINE:
            yield from [(*found.span(), f"{line[:40]}...", unread(Reason.LINE_TOO_LONG))] if relations else []
        elif relations == 1 and (bare := _BARE.search(line)) and (true := _if_true(bare[1])):
            start = found.start() + bare.start()
            yield start, start + len(bare[1]), bare[1], true
        elif relations or (_SPOKEN.search(line) and _OPERATION.search(line)):
            for left, right in scanner.equations(*found.span()):
                if (left.operands or right.operands) and (decision := _decide(left, right, text, algebra)):
                    yield left.start, right.end, " ".join(text[left.start : right.end].split()), decision


def _if_true(equation: str) -> Decision | None:
    bare = bare_equation(equation)
    return Decision(EXACT, bare[1], None, bare[0], bare[2]) if bare and bare[1] == bare[2] else None


def _decide(left: Side, right: Side, text: str, algebra: Algebra) -> Decision | None:
    """None where the sides make no claim of arithmetic, as in `1 box = 12 eggs`."""
    if left.unknowns or right.unknowns:
        return algebra.decide(left, right)
    if left.operations:
        decision = _decide_numbers(left, right, text)
        return None if decision.reason and right.relation == "is" else decision
    if is_conversion(left, right) and (decision := _decide_numbers(left, right, text)).verdict is EXACT:
        return decision
    if right.operations and left.operands and not (left.is_result or left.unreadable):  # 48 = 12 * 4
        decision = _decide_numbers(right, left, text)
        return decision if decision.verdict is EXACT else None
    return None


def _decide_worded(worded: Worded, text: str) -> Decision | None:
    """Decide the equation that the words stand for. As with `is`, one that is in doubt is no step."""
    rest = text[worded.end : worded.end + _REST_OF_SENTENCE]
    decisions = []
    for equation in worded.equations:
        line = equation + rest
        decisions += [_decide_numbers(*sides, line) for sides in Scanner(line).equations(0, len(line))[:1]]
    if unaccused := [decision for decision in decisions if decision.verdict is not Verdict.WRONG]:
        return next((decision for decision in unaccused if not decision.reason), None)
    decision = max(decisions, key=attrgetter("exact"), default=None)
    if (
        decision
        and worded.is_whole
        and not (decision.tokens and has_other_meaning(decision.tokens, decision.printed))
    ):
        return decision
    return None


def _decide_numbers(left: Side, right: Side, text: str) -> Decision:
    if not left.operands or not right.operands:
        return unread(Reason.UNKNOWN_NOTATION)
    operands = left.operands + right.operands
    try:
        if any(map(is_clock, operands)):
            return decide_time(left, right)
        if (left.has_words or right.has_words) and mixes_measures(operands):
            return decide_converted(left, right, text)
        return decide_claim(left, right, text)
    except Unreadable:
        return unread(Reason.NOT_COMPUTABLE)


def _judge_annotation(equation: Equation) -> Step:
    """Judge an annotation as the conservative reader does, and if it fails, by the wider grammar of prose."""
    step = judge_annotation(equation)
    if step.verdict is EXACT or step.verdict is ROUNDED:
        return step
    if step.verdict is WRONG and "%" not in step.text:
        is_close = "/" not in equation.right and is_rounding(
            step.exact, step.printed, equation.right.strip(" $-−")
        )
        return step._replace(verdict=Verdict.ROUNDED, witness=None) if is_close else step
    text = plain_math(step.text)
    for left, right in Scanner(text).equations(0, len(text))[:1]:
        is_whole = not text[: left.start].strip() and not text[right.end :].strip()
        if is_whole and not (left.unknowns or left.has_words or right.unknowns):
            decision = _decide_numbers(left, right, text)
            return step if decision.reason else step._replace(**decision._asdict())
    return step
