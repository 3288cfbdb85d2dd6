"""Detect an operand that is a mistyped copy of an earlier result."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.calculations import Source, unused_results
from mathaudit.keys.replay import Chain
from mathaudit.text.mentions import Mention, mentions_in, values_in
from mathaudit.text.numbers import written

# Cents and percentages, thousands and millions, minutes, and dozens or inches.
_SCALES = (100, 1000, 10**6, 10**9, 60, 12)


def slip_patterns(value: mpq) -> Iterator[str]:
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


def is_slip(one: mpq, other: mpq) -> bool:
    return one != other and not set(slip_patterns(one)).isdisjoint(slip_patterns(other))


def shared_digits(one: mpq, other: mpq) -> int:
    """How many digits other than 0 two values have in common: the more, the less a likeness is chance."""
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


_EQUALS = re.compile(r"(?:=|>>|≈|\\approx|\bequals?(?: to)?)[\s\\$€£(*]*\Z")
_LIST_NUMBER = re.compile(r"^[ \t*#]{0,12}(?:step [0-9]+|[0-9]+[.)] )", re.IGNORECASE | re.MULTILINE)
_FACTORS = frozenset(map(mpq, (2, 3, 4, 7, 12, 24, 60)))


class Wording:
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
    """Calculation `user` has `printed`, which is one slip away from the result of calculation `origin`."""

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
            found = [waiting[pattern] for pattern in slip_patterns(token) if pattern in waiting]
            # Links come last, since they read the question.
            if found and _has_no_source(chain, index, position):
                origin, expected = max(found)
                yield NearMiss(index, origin, token, expected)
                for pattern in slip_patterns(expected):
                    waiting.pop(pattern, None)
        results.update(calculation.results)
        if index in unused and calculation.result is not None:
            waiting.update(dict.fromkeys(slip_patterns(calculation.result), (index, calculation.result)))


def is_miscopy(miss: NearMiss, chain: Chain, wording: Wording) -> bool:
    """Whether nothing in the key's words explains a near miss."""
    origin, user = chain.calculations[miss.origin], chain.calculations[miss.user]
    printed, expected = miss.printed, miss.expected
    if wording.first(printed) < origin.start or wording.is_worked_out(printed, user.start):
        return False
    # The result must be printed, which a time of day in minutes is not, and not come up again.
    if not origin.start <= wording.last(expected) <= user.start:
        return False
    if wording.leads_to(expected, printed, user.start):
        return False
    shared = shared_digits(printed, expected)
    mentioned = wording.first(printed) < wording.line_start(user.start)
    if chain.question:
        return shared >= 2 or not mentioned
    # The operand may be a number of the unseen question, so the likeness must be beyond chance.
    return shared >= 2 and not mentioned and expected >= 100


def _has_no_source(chain: Chain, index: int, position: int) -> bool:
    return any(link.position == position and link.source is Source.NONE for link in chain.links[index])
