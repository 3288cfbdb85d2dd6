"""A solution's calculations, and where each of their operands comes from."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token
from mathaudit.text.arithmetic.steps import Kind, Step, Verdict
from mathaudit.text.mentions import Mention


class Calculation(NamedTuple):
    """One printed calculation, as told by step number `number`: the annotation, if that tells more.

    `twin` is the other telling, if there are two. A calculation `restates` the one before when it is
    the second half of `a = b = c`.
    """

    number: int
    step: Step
    twin: Step | None
    restates: bool

    @property
    def tellings(self) -> tuple[Step, ...]:
        return (self.step, self.twin) if self.twin else (self.step,)

    @property
    def start(self) -> int:
        return min(step.start for step in self.tellings)

    @property
    def end(self) -> int:
        return max(step.end for step in self.tellings)

    @property
    def result(self) -> mpq | None:
        """The value that the key goes on with, true or not."""
        step = self.step
        return step.printed if step.printed is not None and step.tokens else step.exact

    @property
    def results(self) -> list[mpq]:
        """Every value that either telling gives."""
        return [value for step in self.tellings for value in (step.printed, step.exact) if value is not None]

    @property
    def operands(self) -> list[mpq]:
        """The operands of both tellings."""
        return [token for step in self.tellings for token in step.tokens if not isinstance(token, str)]

    @property
    def is_sound(self) -> bool:
        return all(step.verdict is not Verdict.WRONG for step in self.tellings) and self.result is not None


def calculations_of(steps: Sequence[Step]) -> list[Calculation]:
    found: list[Calculation] = []
    for number, step in enumerate(steps):
        last = found[-1] if found else None
        if last is None or step.start >= last.end:
            found.append(Calculation(number, step, None, False))
        elif step.kind is Kind.ANNOTATION and last.step.kind is Kind.PROSE and not last.twin:
            if step.exact is None or (len(step.tokens) == 1 and last.step.exact is not None):
                found[-1] = last._replace(twin=step)
            else:
                found[-1] = Calculation(number, step, last.step, last.restates)
        else:
            found.append(Calculation(number, step, None, True))
    return found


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
