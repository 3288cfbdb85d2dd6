"""The answer that a key would reach, had one of its values been different."""

from collections.abc import Sequence
from functools import cached_property

from gmpy2 import mpq

from mathaudit.keys.calculations import Calculation, Link, Source, links_of
from mathaudit.text.arithmetic.expression import evaluate
from mathaudit.text.arithmetic.steps import Verdict
from mathaudit.text.mentions import Mention, mentions_in
from mathaudit.text.numbers import MAX_DIGITS, Unreadable

# One replay may visit every later calculation, so a key with thousands of faults gets only this many.
MAX_REPLAYS = 20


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

    def goes_on_with(self, index: int, value: mpq | None) -> bool:
        """Whether `value` is the answer, or an operand after calculation `index`."""
        return value is not None and (value == self.answer or self._last_uses.get(value, -1) > index)

    @cached_property
    def _last_uses(self) -> dict[mpq, int]:
        return {value: index for index, found in enumerate(self.calculations) for value in found.operands}

    def with_operand(self, index: int, printed: mpq, expected: mpq) -> mpq | None:
        """The answer if the key had `expected` for the operand `printed`, from calculation `index` on."""
        return self._replay(index - 1, printed, expected)

    def with_result(self, index: int, value: mpq, carried: mpq) -> mpq | None:
        """The answer if calculation `index` had given `value`, where the key goes on with `carried`."""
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
        # A changed result that nothing takes up may have been used in words, where no replay can follow.
        ends = [changed[index] for index, count in uses.items() if not count]
        if any(old != self.answer or new != ends[0][1] for old, new in ends):
            return None
        return ends[0][1]

    def _has_other_source(self, link: Link) -> bool:
        return link.is_ambiguous or (link.result is not None and link.value in self._met_twice)

    @cached_property
    def _met_twice(self) -> set[mpq]:
        """Results whose value the key had already met."""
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
