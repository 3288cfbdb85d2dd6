"""What `compare` returns. Scores and differences are in points."""

from typing import NamedTuple

from mathaudit.robustness.comparison.paired import Test


class Difference(NamedTuple):
    """Run `a` less run `b`, under one check. docs/scores.md explains each field."""

    check: str
    a: str
    b: str
    items: int
    only_a: int
    only_b: int
    score_a: float
    score_b: float
    difference: float
    low: float
    high: float
    p: float
    p_holm: float
    significant: bool
    test: Test
    fits: bool
    items_needed: int | None
    only_a_items: list[int]
    only_b_items: list[int]

    @property
    def better(self) -> str | None:
        """The run that is significantly better, if one is."""
        return (self.a if self.difference > 0 else self.b) if self.significant else None


class Rank(NamedTuple):
    """A run's place by our grader. All runs' true ranks lie within their bounds at the stated level."""

    run: str
    score: float
    rank: int
    rank_low: int
    rank_high: int
    unshared: int
    """Its items that some other run lacks, which count nowhere."""


class RunComparison(NamedTuple):
    """Runs compared item by item. `rows` has each pair under each check, with our grader's first."""

    rows: list[Difference]
    ranks: list[Rank]
    benchmark: str
    alpha: float
    survives: bool
    """Whether every check that fits finds the same runs to be significantly better."""
    conclusion: str
