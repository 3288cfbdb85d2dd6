"""The expectations on a re-grading's data."""

from pathlib import Path
from typing import get_args

from mathaudit.grading.labels import LABELS
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.rules import RULE_NAMES, Cause
from mathaudit.io.expectations import NOT_EMPTY, Suite, among, equal, present
from mathaudit.io.tables import table_named

_HERE = Path(__file__).parent

_ADDS_UP = [among("short_of_ours", [0]), among("short_of_all", [0])]


class _OnPoints(Suite):
    """A suite whose frame reads a table of points, as it will be rendered."""

    @property
    def query(self) -> str:
        name = "revised_points" if self.needs else "points"
        return f"WITH {name} AS ({table_named(name).query})\n{super().query}"


SUITES = [
    Suite(_HERE / "frames/log_sizes.sql", "Every log has replies", [NOT_EMPTY, among("has_replies", [True])]),
    Suite(
        _HERE / "frames/reply_copies.sql",
        "No reply appears twice, as it would if two logs gave one model's name to the same items",
        [NOT_EMPTY, among("copies", [1])],
    ),
    Suite(
        _HERE / "frames/grade_values.sql",
        "Rules, outcomes and causes are known ones, and only a correct outcome scores",
        [
            present("rule"),
            among("rule", RULE_NAMES),
            present("outcome"),
            among("outcome", map(str, Outcome)),
            among("cause", get_args(Cause)),
            equal("correct", "outcome_is_correct"),
        ],
    ),
    Suite(
        _HERE / "frames/grade_totals.sql",
        "Our grader judged every reply, and a verdict has a cause exactly if it differs from ours",
        [equal("replies", "graded_by_us"), among("strays", [0]), among("misplaced_causes", [0])],
    ),
    Suite(
        _HERE / "frames/relabelled_values.sql",
        "Each labelled reply exists once, and has a verdict unless its item was removed",
        [among("label", LABELS), among("matches", [1]), equal("kept", "has_verdict")],
        needs="relabelled",
    ),
    _OnPoints(
        _HERE / "frames/point_sums.sql",
        "The points lead from each recorded score to ours, and on to 100",
        [NOT_EMPTY, *_ADDS_UP],
    ),
    _OnPoints(
        _HERE / "frames/revised_point_sums.sql",
        "The points lead from our score to that on the revised key, and on to 100",
        _ADDS_UP,
        needs="relabelled",
    ),
    Suite(
        _HERE / "frames/published_values.sql",
        "Each leaderboard names a benchmark that was graded",
        [NOT_EMPTY, among("graded", [True])],
        needs="published",
    ),
]
