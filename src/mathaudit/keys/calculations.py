"""A solution's calculations: its steps, with each annotation joined to the prose around it."""

from collections.abc import Sequence
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.arithmetic.steps import Kind, Step, Verdict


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
