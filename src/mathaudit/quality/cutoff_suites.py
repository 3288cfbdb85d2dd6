"""The expectations on the cutoff test."""

from mathaudit.quality.suite import NOT_EMPTY, Suite, among

CUTOFF_SUITES = [
    Suite(
        "frames/cutoff_totals.sql",
        "Tasks add up on each side of the cutoff, and just models with both sides have a test, in range",
        [
            NOT_EMPTY,
            among("repeats", [0]),
            among("adds_up", [True]),
            among("wrongly_tested", [0]),
            among("impossible", [0]),
        ],
        needs="cutoff_sides",
    ),
]
