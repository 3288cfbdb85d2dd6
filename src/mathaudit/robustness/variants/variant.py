"""A variant: a question with its worked solution, and what is known of how it differs from its original."""

from typing import Any, NamedTuple, Self


class _Texts(NamedTuple):
    question: str
    answer: str


class Variant(_Texts):
    """A problem with other names, other numbers, a distractor or more steps.

    It unpacks and compares as the pair `(question, answer)`.
    """

    question: str
    answer: str
    """The worked solution, in the original's format."""
    matched: bool = True
    """Whether its numbers are as hard to work with as the original's."""
    bait: str | None = None
    """The answer that comes of using a `noop` clause's number."""
    added_steps: int = 0
    """How many more steps its solution has than the original's."""

    def __new__(
        cls, question: str, answer: str, matched: bool = True, bait: str | None = None, added_steps: int = 0
    ) -> Self:
        variant = super().__new__(cls, question, answer)
        variant.matched, variant.bait, variant.added_steps = matched, bait, added_steps
        return variant

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | vars(self) | changes)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in (self._asdict() | vars(self)).items())
        return f"Variant({fields})"
