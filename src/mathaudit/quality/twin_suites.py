"""The expectations on twin sets."""

from mathaudit.quality.suite import NOT_EMPTY, Suite, among, equal
from mathaudit.stats.twins.schemas import VERDICTS

TWIN_SUITES = [
    Suite(
        "frames/twin_values.sql",
        "Each twin has both classifiers, and each test a verdict, a p in range and an AUC in its interval",
        [
            NOT_EMPTY,
            among("verdict", VERDICTS),
            among("interval_holds", [True]),
            among("p_in_range", [True]),
            among("copies", [1]),
            among("classifiers", [2]),
        ],
        needs="twin_comparisons",
    ),
    Suite(
        "frames/twin_draw_sizes.sql",
        "The candidates drawn are distinct, and as many as were compared",
        [NOT_EMPTY, equal("drawn", "compared")],
        needs="twin_draws",
    ),
]
