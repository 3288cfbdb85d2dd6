"""What the words of a key say about a number, beyond the steps that were read."""

import re
from bisect import bisect_right
from functools import cached_property

from gmpy2 import mpq

from mathaudit.keys.mentions import Mention, mentions_in, values_in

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
