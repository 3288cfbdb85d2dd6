"""Detect faults that true equations can hide: a miscopied operand, annotation or answer."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.calculations import Chain, Source, calculations_of, has_latex, unused_results
from mathaudit.text.arithmetic.steps import Kind, Step, Verdict, style_of
from mathaudit.text.mentions import Mention, mention_at, mentions_in, values_in
from mathaudit.text.numbers import MAX_DIGITS, NUMBER, value_of, written

# Cents and percentages, thousands and millions, minutes, and dozens or inches.
_SCALES = (100, 1000, 10**6, 10**9, 60, 12)

_EQUALS = re.compile(r"(?:=|>>|≈|\\approx|\bequals?(?: to)?)[\s\\$€£(*]*\Z")
_LIST_NUMBER = re.compile(r"^[ \t*#]{0,12}(?:step [0-9]+|[0-9]+[.)] )", re.IGNORECASE | re.MULTILINE)
_FACTORS = frozenset(map(mpq, (2, 3, 4, 7, 12, 24, 60)))

_REPEATED_RESULT = re.compile(r"=([^=<>]*)>>\1(?![.,]?[0-9])")
_NUMBER = re.compile(NUMBER)
_DIGITS = re.compile(r"[0-9]++(?:[.,][0-9]++)*+")
# Comparing rationals is many times quicker than hashing them, so lists beat sets up to about here.
_FEW_STEPS = 30

_LEAD = re.compile(r" ?[$€£]?[-−]?[$€£]?")
# The number after an annotation may open an expression, a time or a remainder, or be abbreviated.
_CONTINUES = re.compile(r" ?[-–−+*/×÷=^:x] ?[$(]?\.?[0-9]|,[0-9]|[kKMB]\b| ?(?:[rR]|remainder) ?[0-9]")
_BARE_ANSWER = re.compile(
    r"(?:step [0-9]+|therefore|thus|so|hence|the|final|answer|is|a(?=:)|boxed|text|[\W_])*+", re.IGNORECASE
)


def _typo_patterns(value: mpq) -> Iterator[str]:
    """Two values share a pattern when one digit differs, or two neighbours are swapped."""
    text = written(value)
    if "/" in text or not 2 <= len(text) <= 20:
        return
    for place, digit in enumerate(text):
        if digit.isdigit():
            yield f"{text[:place]}?{text[place + 1 :]}"
            if (pair := text[place : place + 2]).isdigit() and len(pair) == 2:
                yield f"{text[:place]}[{min(pair)}{max(pair)}]{text[place + 2 :]}"


def mistypings(value: mpq) -> Iterator[mpq]:
    """The values that one changed digit, or one lost decimal place, would turn into `value`."""
    text = written(abs(value))
    if "/" in text or len(text) > 20:
        return
    for digit in "0123456789":
        yield mpq(text + digit if "." in text else f"{text}.{digit}")
        yield from (mpq(text[:at] + digit + text[at + 1 :]) for at, old in enumerate(text) if old != ".")


def is_typo(one: mpq, other: mpq) -> bool:
    return one != other and not set(_typo_patterns(one)).isdisjoint(_typo_patterns(other))


def _shared_digits(one: mpq, other: mpq) -> int:
    """How many digits other than 0 two values share. The more, the less likely a chance resemblance."""
    first, second = written(one), written(other)
    return sum(min(first.count(digit), second.count(digit)) for digit in "123456789")


def is_restated(value: mpq, shown: mpq) -> bool:
    """Whether `shown` may be `value` rounded either way, unsigned, or in another measure."""
    value, shown = abs(value), abs(shown)
    if _is_rounded(value, shown):
        return True
    return any(_is_rounded(value * scale, shown) or shown * scale == value for scale in _SCALES)


def _is_rounded(value: mpq, shown: mpq) -> bool:
    text = written(shown)
    gap = abs(value - shown)
    if "/" in text:
        return bool(gap * 100 < 1 and value.denominator > 1)
    if "." in text:
        # Places past the twelfth are a calculator's floating-point noise.
        return bool(gap * 10 ** min(len(text.partition(".")[2]), 12) < 1)
    zeros = len(text) - len(text.rstrip("0")) if shown else 0
    return bool(gap < 1 or 2 * gap <= 10**zeros <= value)


class TextNumbers:
    """The numbers of a question and its solution. Neither is read until it is needed."""

    def __init__(self, question: str, solution: str) -> None:
        self.question = question
        self.solution = solution

    @cached_property
    def given(self) -> set[mpq]:
        return values_in(self.question)

    @cached_property
    def mentions(self) -> list[Mention]:
        """The solution's numbers, without those that count its steps."""
        return list(mentions_in(_LIST_NUMBER.sub(lambda label: " " * len(label[0]), self.solution)))

    def first(self, value: mpq) -> int:
        """Where the solution first mentions a value, or its length."""
        return self._places.get(value, [len(self.solution)])[0]

    def last(self, value: mpq) -> int:
        return self._places.get(value, [-1])[-1]

    def line_start(self, position: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, position) - 1]

    def is_worked_out(self, value: mpq, before: int) -> bool:
        """Whether the value follows an equals sign, read or not."""
        return self._worked_out.get(value, before) < before

    def leads_to(self, start: mpq, value: mpq, before: int) -> bool:
        """Whether one unprinted operation, with a number known by then, takes `start` to `value`."""
        terms = [abs(value - start), value + start]
        factors = [value / start, start / value, value * start] if value and start else []
        return not _FACTORS.isdisjoint(factors) or any(
            other in self.given or self._named.get(other, before) < before for other in terms + factors
        )

    @cached_property
    def _places(self) -> dict[mpq, list[int]]:
        places: dict[mpq, list[int]] = {}
        for mention in self.mentions:
            for form in mention.forms:
                places.setdefault(form, []).append(mention.start)
        return places

    @cached_property
    def _named(self) -> dict[mpq, int]:
        return {mention.value: mention.start for mention in reversed(self.mentions)}

    @cached_property
    def _worked_out(self) -> dict[mpq, int]:
        return {
            form: mention.start
            for mention in reversed(self.mentions)
            if _EQUALS.search(self.solution, max(mention.start - 20, 0), mention.start)
            for form in mention.forms
        }

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.solution))]


class NearMiss(NamedTuple):
    """Calculation `user` has `printed`, which is one typo away from the result of calculation `origin`."""

    user: int
    origin: int
    printed: mpq
    expected: mpq


def near_misses(chain: Chain) -> Iterator[NearMiss]:
    unused = set(unused_results(chain.calculations, chain.answer))
    waiting: dict[str, tuple[int, mpq]] = {}
    results: set[mpq] = set()
    for index, calculation in enumerate(chain.calculations if unused else ()):
        for position, token in enumerate(calculation.step.tokens if waiting else ()):
            if isinstance(token, str) or token in results:
                continue
            found = [waiting[pattern] for pattern in _typo_patterns(token) if pattern in waiting]
            # Links come last, since they read the question.
            if found and _has_no_source(chain, index, position):
                origin, expected = max(found)
                yield NearMiss(index, origin, token, expected)
                for pattern in _typo_patterns(expected):
                    waiting.pop(pattern, None)
        results.update(calculation.results)
        if index in unused and calculation.result is not None:
            waiting.update(dict.fromkeys(_typo_patterns(calculation.result), (index, calculation.result)))


def _is_miscopy(miss: NearMiss, chain: Chain, numbers: TextNumbers) -> bool:
    """Whether nothing in the key's words explains a near miss."""
    origin, user = chain.calculations[miss.origin], chain.calculations[miss.user]
    printed, expected = miss.printed, miss.expected
    if numbers.first(printed) < origin.start or numbers.is_worked_out(printed, user.start):
        return False
    # The result must be printed, which a time of day in minutes is not, and not come up again.
    if not origin.start <= numbers.last(expected) <= user.start:
        return False
    if numbers.leads_to(expected, printed, user.start):
        return False
    shared = _shared_digits(printed, expected)
    mentioned = numbers.first(printed) < numbers.line_start(user.start)
    if chain.question:
        return shared >= 2 or not mentioned
    # The operand may be a number of the unseen question, so the similarity must be beyond chance.
    return shared >= 2 and not mentioned and expected >= 100


def _has_no_source(chain: Chain, index: int, position: int) -> bool:
    return any(link.position == position and link.source is Source.NONE for link in chain.links[index])


def _unrepeated_annotations(solution: str, steps: Sequence[Step]) -> dict[int, int]:
    """The start and step number of each annotation that is not followed by the very digits of its result."""
    if solution.count(">>") == len(_REPEATED_RESULT.findall(solution)):
        return {}
    return {
        step.start: number
        for number, step in enumerate(steps)
        if step.kind is Kind.ANNOTATION and not _is_repeated(solution, step)
    }


def may_have_unused_result(steps: Sequence[Step], answer: mpq | None) -> bool:
    """Whether some result before the last may be neither a later operand nor the answer."""
    if len(steps) > _FEW_STEPS:
        return True
    needed = [] if answer is None else [answer]
    last = steps[-1]
    for step in reversed(steps):
        result = step.printed if step.witness else step.exact  # Later steps go on from a wrong result.
        if step.end <= last.start and result is not None and result not in needed:
            return True
        for token in step.tokens:
            if type(token) is not str:
                needed.append(token)
    return False


def _is_repeated(solution: str, step: Step) -> bool:
    right = step.text.rpartition("=")[2]
    shown = _DIGITS.match(solution, step.end)
    return shown is not None and shown[0].replace(",", "") == right


class FindingKind(StrEnum):
    """The faults that a key can have though its equations are true. docs/keys.md defines each."""

    ANSWER_CONTRADICTS_LAST_STEP = "answer_contradicts_last_step"
    MISCOPIED_OPERAND = "miscopied_operand"
    ANNOTATION_MISMATCH = "annotation_mismatch"


class Finding(NamedTuple):
    """At step number `step`, the key has `printed` where `expected` belongs."""

    kind: FindingKind
    step: int
    printed: mpq
    expected: mpq
    corrected_answer: mpq | None
    reason: str


def findings_of(question: str, solution: str, steps: Sequence[Step], answer: mpq | None) -> list[Finding]:
    """The key's likely faults, in order of step. Without a question, fewer are certain enough."""
    if not steps:
        return []
    unrepeated = _unrepeated_annotations(solution, steps)
    answer_differs = answer is not None and answer not in {steps[-1].exact, steps[-1].printed}
    maybe_unused = may_have_unused_result(steps, answer)
    if not (unrepeated or answer_differs or maybe_unused):
        return []
    chain = Chain(question, calculations_of(steps), answer)
    numbers = TextNumbers(question, solution)
    findings: list[Finding] = []
    if unrepeated:
        findings += _annotation_mismatches(chain, numbers, unrepeated)
    if maybe_unused:
        findings += _miscopied_operands(chain, numbers)
    if answer_differs and not any(finding.printed == answer for finding in findings):
        findings += _contradicted_answer(chain, numbers)
    if findings and has_latex(solution):  # Such a key does much of its work in words and symbols.
        unprinted = FindingKind.ANSWER_CONTRADICTS_LAST_STEP  # Its last step is often not printed.
        findings = [
            found._replace(corrected_answer=None) for found in findings if found.kind is not unprinted
        ]
    return sorted(findings, key=lambda finding: finding.step)


def span_of(finding: Finding, solution: str, steps: Sequence[Step]) -> tuple[int, int] | None:
    """Where the solution prints the number at fault."""
    step, size = steps[finding.step], abs(finding.printed)
    if finding.kind is FindingKind.MISCOPIED_OPERAND:
        # The prose around an annotation is the step before it, and is what a reader sees first.
        around = [
            other for other in steps[max(finding.step - 1, 0) : finding.step + 1] if other.end > step.start
        ]
        return next(_spans(size, solution, around[0].start, step.end), None)
    if finding.kind is FindingKind.ANNOTATION_MISMATCH:
        return next(_spans(size, solution, step.end, len(solution)), None)
    return max(_spans(size, solution, step.end, len(solution)), default=None)


def _spans(value: mpq, solution: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where a stretch of the solution has a value: in bare digits, and then in any other form."""
    for number in _NUMBER.finditer(solution, start, end):
        if len(number[0]) <= MAX_DIGITS and value_of(number[0]) == value:
            yield number.span()
    for mention in mentions_in(solution[start:end]):
        if mention.value == value:
            yield start + mention.start, start + mention.end


def _annotation_mismatches(
    chain: Chain, numbers: TextNumbers, unrepeated: dict[int, int]
) -> Iterator[Finding]:
    solution = numbers.solution
    for index, calculation in enumerate(chain.calculations):
        for step in calculation.printed_steps:
            if step.kind is not Kind.ANNOTATION or step.start not in unrepeated or step.printed is None:
                continue
            expected, lead = step.printed, _LEAD.match(solution, step.end)
            mention = mention_at(solution, lead.end()) if lead else None
            if not mention or not mention.in_digits or _CONTINUES.match(solution, mention.end):
                continue
            if step.verdict is Verdict.WRONG or any(is_restated(expected, form) for form in mention.forms):
                continue
            shown = mention.value
            if chain.is_used_after(index, expected):
                corrected = None if chain.is_used_after(index, shown) else chain.answer
            elif shown in numbers.given:
                corrected = None
            else:
                corrected = chain.with_result(index, expected, carried=shown)
            ours, theirs = map(style_of(step, solution).shown, (expected, shown))
            reason = f"the annotation gives {ours}, but {theirs} is printed after it"
            yield Finding(
                FindingKind.ANNOTATION_MISMATCH, unrepeated[step.start], shown, expected, corrected, reason
            )


def _miscopied_operands(chain: Chain, numbers: TextNumbers) -> Iterator[Finding]:
    for miss in near_misses(chain):
        user = chain.calculations[miss.user]
        if user.step.verdict is not Verdict.WRONG and _is_miscopy(miss, chain, numbers):
            printed, expected = miss.printed, miss.expected
            corrected = chain.with_operand(miss.user, printed, expected)
            style = style_of(chain.calculations[miss.origin].step, numbers.solution)
            reason = (
                f"{style.shown(expected)} is worked out and never used; {style.shown(printed)} has no source"
            )
            yield Finding(FindingKind.MISCOPIED_OPERAND, user.number, printed, expected, corrected, reason)


def _contradicted_answer(chain: Chain, numbers: TextNumbers) -> Iterator[Finding]:
    last, answer = chain.calculations[-1], chain.answer
    result = last.result
    if answer is None or result is None or not last.is_sound or not last.step.tokens:
        return
    if any(answer in calculation.results for calculation in chain.calculations):
        return
    if any(is_restated(value, answer) for value in last.results):
        return
    if _is_final(result, answer, last.end, numbers) and not _is_reached_earlier(answer, chain, numbers):
        style = style_of(last.step, numbers.solution)
        reason = f"the last step gives {style.shown(result)}, but the answer is {style.bare(answer)}"
        # Unless the answer looks like a mistyped result, the working may be what is wrong or unfinished.
        mistyped = is_typo(result, answer) and answer not in numbers.given
        kind = FindingKind.ANSWER_CONTRADICTS_LAST_STEP
        yield Finding(kind, last.number, answer, result, result if mistyped else None, reason)


def _is_reached_earlier(answer: mpq, chain: Chain, numbers: TextNumbers) -> bool:
    """Whether the answer comes up before the last step ends, other than as a number of the question."""
    last, size = chain.calculations[-1], abs(answer)
    places = [
        mention.start for mention in numbers.mentions if size in mention.forms and mention.start < last.end
    ]
    if not places:
        return False
    if size not in numbers.given or numbers.is_worked_out(size, last.end) or has_latex(numbers.solution):
        return True
    # The last line may try the answer out, or say it and then give the reason.
    return places[-1] >= numbers.line_start(last.start)


def _is_final(result: mpq, answer: mpq, end: int, numbers: TextNumbers) -> bool:
    """Whether the text after the last step, which ends at `end`, holds no further calculation."""
    solution = numbers.solution
    if "=" in solution[end:]:
        return False
    after = [mention for mention in numbers.mentions if mention.start >= end]
    stated = next((mention for mention in after if abs(answer) in mention.forms), None)
    if any(
        numbers.line_start(mention.start) > end and {abs(result), abs(answer)}.isdisjoint(mention.forms)
        for mention in after
    ):
        return False
    if stated is None or _BARE_ANSWER.fullmatch(solution, numbers.line_start(stated.start), stated.start):
        return True
    # A sentence that brings in the answer may hold a last step in words.
    return (
        bool(numbers.question)
        and is_typo(result, answer)
        and not (abs(result - answer) == 1 or numbers.leads_to(result, answer, stated.start))
    )
