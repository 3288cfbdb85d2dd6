"""A solution's calculations: where each operand comes from, and what a changed value does to the answer."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.arithmetic.markup import FOREIGN, plain_math
from mathaudit.text.arithmetic.steps import Kind, Step, Verdict
from mathaudit.text.mentions import Mention, mentions_in
from mathaudit.text.numbers import MAX_DIGITS, Unreadable

# Small counts; the calendar and the clock; coins, percentages and measures.
CONSTANTS = frozenset(
    map(
        mpq,
        (
            *(0, 1, 2, 3, 4, 5, 10, "1/2"),
            *(7, 12, 14, 24, 30, 31, 52, 60, 365, 3600),
            *("0.01", "0.05", "0.1", "0.25", 16, 25, 100, 1000, 2000, 5280),
        ),
    )
)

# One replay may visit every later calculation, so a key with thousands of faults gets only this many.
MAX_REPLAYS = 20

# A command, or a dollar sign that closes a formula or opens one that is no amount.
_LATEX = re.compile(r"\\[a-zA-Z(\[]|[0-9)}]\$(?![0-9<])|\$[a-zA-Z(]")
# What is left of a formula that is more than arithmetic, and digits that markup has parted.
_BEYOND_ARITHMETIC = re.compile(rf"[{FOREIGN}{{}}^_|√≡…]|[0-9)]!|[0-9] +[0-9]")


def has_latex(text: str) -> bool:
    return _LATEX.search(text) is not None


def is_read_whole(question: str, solution: str, steps: Sequence[Step]) -> bool:
    """Whether no step can have been cut out of a formula: there is no LaTeX, or only arithmetic in it."""
    if not has_latex(solution):
        return True
    if any(_BEYOND_ARITHMETIC.search(plain_math(text)) for text in (question, solution)):
        return False
    return all(step.tokens and not step.reason for step in steps)


class Calculation(NamedTuple):
    """One calculation, which a key may print twice: in prose and as an annotation.

    `step`, which has the step number `number`, is the more informative of the two, and `duplicate` is the
    other. A calculation `restates` the one before when it is the second half of `a = b = c`.
    """

    number: int
    step: Step
    duplicate: Step | None
    restates: bool

    @property
    def printed_steps(self) -> tuple[Step, ...]:
        return (self.step, self.duplicate) if self.duplicate else (self.step,)

    @property
    def start(self) -> int:
        return min(step.start for step in self.printed_steps)

    @property
    def end(self) -> int:
        return max(step.end for step in self.printed_steps)

    @property
    def result(self) -> mpq | None:
        """The result that later steps would use, even if it is wrong."""
        step = self.step
        return step.printed if step.printed is not None and step.tokens else step.exact

    @property
    def results(self) -> list[mpq]:
        """Every value that either printed step gives."""
        return [
            value for step in self.printed_steps for value in (step.printed, step.exact) if value is not None
        ]

    @property
    def operands(self) -> list[mpq]:
        """The operands of both printed steps."""
        return [token for step in self.printed_steps for token in step.tokens if not isinstance(token, str)]

    @property
    def is_sound(self) -> bool:
        return (
            all(step.verdict is not Verdict.WRONG for step in self.printed_steps) and self.result is not None
        )


def calculations_of(steps: Sequence[Step]) -> list[Calculation]:
    found: list[Calculation] = []
    for number, step in enumerate(steps):
        last = found[-1] if found else None
        if last is None or step.start >= last.end:
            found.append(Calculation(number, step, None, False))
        elif step.kind is Kind.ANNOTATION and last.step.kind is Kind.PROSE and not last.duplicate:
            if step.exact is None or (len(step.tokens) == 1 and last.step.exact is not None):
                found[-1] = last._replace(duplicate=step)
            else:
                found[-1] = Calculation(number, step, last.step, last.restates)
        else:
            found.append(Calculation(number, step, None, True))
    return found


class Source(StrEnum):
    RESULT = "result"
    QUESTION = "question"
    CONSTANT = "constant"
    RESTATED = "restated"
    NONE = "none"


class Link(NamedTuple):
    """The operand `tokens[position]` of a calculation, and everything it may come from.

    `result` is the index of the latest earlier calculation with this value, and `mentions` are the
    question's numbers that may take it. An operand of the second half of `a = b = c` is `restated`.
    """

    position: int
    value: mpq
    result: int | None
    mentions: Sequence[Mention]
    constant: bool
    restated: bool

    @property
    def source(self) -> Source:
        """The likeliest source."""
        if self.result is not None:
            return Source.RESULT
        if self.mentions:
            return Source.QUESTION
        if self.constant:
            return Source.CONSTANT
        return Source.RESTATED if self.restated else Source.NONE

    @property
    def is_vouched(self) -> bool:
        """Whether the question or an earlier result gives the operand."""
        return self.result is not None or bool(self.mentions)

    @property
    def is_ambiguous(self) -> bool:
        return (self.result is not None) + len(self.mentions) + self.constant > 1


def links_of(given: Sequence[Mention], calculations: Sequence[Calculation]) -> list[list[Link]]:
    """For each calculation, a link for each of its operands. `given` are the question's numbers."""
    mentions: dict[mpq, list[Mention]] = {}
    for mention in given:
        for form in set(mention.forms) if len(mention.forms) > 1 else mention.forms:
            mentions.setdefault(form, []).append(mention)
    results: dict[mpq, int] = {}
    links = []
    for index, calculation in enumerate(calculations):
        restated = calculation.restates
        links.append(
            [
                Link(at, value, results.get(value), mentions.get(value, ()), value in CONSTANTS, restated)
                for at, value in _operands(calculation.step.tokens)
            ]
        )
        results.update(dict.fromkeys(calculation.results, index))
    return links


def unused_results(calculations: Sequence[Calculation], answer: mpq | None) -> list[int]:
    """The calculations whose result is neither a later operand nor the answer, even as a percentage."""
    needed = set() if answer is None else {answer}
    unused = []
    restated = False
    for index in reversed(range(len(calculations))):
        calculation = calculations[index]
        forms = (form for value in calculation.results for form in (value, value / 100, value * 100, -value))
        if calculation.result is not None and not restated and needed.isdisjoint(forms):
            unused.append(index)
        needed.update(calculation.operands)
        restated = calculation.restates
    return unused[::-1]


def _operands(tokens: Sequence[Token]) -> Iterator[tuple[int, mpq]]:
    for position, token in enumerate(tokens):
        # The 0 that opens a fraction, as in `(0 + 3/4)`, was not printed.
        if not isinstance(token, str) and (token or not _opens_fraction(tokens, position)):
            yield position, token


def _opens_fraction(tokens: Sequence[Token], position: int) -> bool:
    around = tokens[max(position - 1, 0) : position + 6]
    return "".join(token if isinstance(token, str) else "n" for token in around) == "(n+n/n)"


class Chain:
    """A key's calculations, ready to be run again. A replay gives None rather than a guess."""

    def __init__(self, question: str, calculations: Sequence[Calculation], answer: mpq | None) -> None:
        self.question = question
        self.calculations = calculations
        self.answer = answer
        self._replays = 0

    @cached_property
    def given(self) -> list[Mention]:
        return list(mentions_in(self.question))

    @cached_property
    def links(self) -> list[list[Link]]:
        return links_of(self.given, self.calculations)

    def is_used_after(self, index: int, value: mpq | None) -> bool:
        """Whether `value` is the answer, or an operand after calculation `index`."""
        return value is not None and (value == self.answer or self._last_uses.get(value, -1) > index)

    @cached_property
    def _last_uses(self) -> dict[mpq, int]:
        return {value: index for index, found in enumerate(self.calculations) for value in found.operands}

    def with_operand(self, index: int, printed: mpq, expected: mpq) -> mpq | None:
        """The answer if the key had `expected` for the operand `printed`, from calculation `index` on."""
        return self._replay(index - 1, printed, expected)

    def with_result(self, index: int, value: mpq, carried: mpq) -> mpq | None:
        """The answer if calculation `index` had given `value`, where later steps use `carried`."""
        return self._replay(index, carried, value)

    def _replay(self, index: int, old: mpq, new: mpq) -> mpq | None:
        """Run the calculations after `index` with `new` for `old`."""
        self._replays += 1
        if self._replays > MAX_REPLAYS:
            return None
        changed = {index: (old, new)}
        uses = {index: 0}
        for later in range(index + 1, len(self.calculations)):
            calculation = self.calculations[later]
            if calculation.restates and later - 1 in changed:
                if not calculation.step.exact == calculation.result == changed[later - 1][0]:
                    return None
                changed[later], uses[later], uses[later - 1] = changed[later - 1], 0, 1
                continue
            if not calculation.step.tokens or calculation.result is None:
                return None
            changes = {}
            for link in self.links[later]:
                origin = index if link.result is None else link.result
                if origin in changed and link.value == changed[origin][0]:
                    uses[origin] += 1
                    if uses[origin] > 1 and self._has_other_source(link):
                        return None
                    changes[link.position] = changed[origin][1]
                elif self.question and link.source is Source.NONE:
                    return None  # It may have been worked out in words, from a changed value.
            if changes:
                if (result := self._evaluate(later, changes)) is None:
                    return None
                changed[later], uses[later] = (calculation.result, result), 0
        return self._answer(changed, uses)

    def _answer(self, changed: dict[int, tuple[mpq, mpq]], uses: dict[int, int]) -> mpq | None:
        # A changed result that no later step uses may have been used in words, where no replay can follow.
        ends = [changed[index] for index, count in uses.items() if not count]
        if any(old != self.answer or new != ends[0][1] for old, new in ends):
            return None
        return ends[0][1]

    def _has_other_source(self, link: Link) -> bool:
        return link.is_ambiguous or (link.result is not None and link.value in self._repeated_results)

    @cached_property
    def _repeated_results(self) -> set[mpq]:
        """Results whose value already appeared earlier in the key."""
        met: set[mpq] = set()
        twice = set()
        for calculation in self.calculations:
            met.update(calculation.operands)
            twice.update(met.intersection(calculation.results))
            met.update(calculation.results)
        return twice

    def _evaluate(self, index: int, changes: dict[int, mpq]) -> mpq | None:
        step = self.calculations[index].step
        if step.verdict is not Verdict.EXACT or step.exact != step.printed:
            return None
        try:
            value = evaluate([changes.get(position, token) for position, token in enumerate(step.tokens)])
        except Unreadable:
            return None
        return value if max(abs(value.numerator), value.denominator) < 10**MAX_DIGITS else None
