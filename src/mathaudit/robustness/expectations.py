"""The expectations on gaps, twins and cutoffs."""

from pathlib import Path

from mathaudit.io.expectations import NOT_EMPTY, Suite, among, equal
from mathaudit.robustness.schemas import VERDICTS

_HERE = Path(__file__).parent

GAP_SUITES = [
    Suite(
        _HERE / "frames/gap_totals.sql",
        "Each model has one gap of at most 100 points in a comparison, and one family",
        [NOT_EMPTY, equal("rows", "models"), equal("models", "in_families"), among("gaps_in_range", [True])],
        needs="model_gaps",
    ),
    Suite(
        _HERE / "frames/variant_gap_values.sql",
        "A gap to variants is the difference of its accuracies, has all its sets, and a p that fits its "
        "interval and that Holm never lowers",
        [
            NOT_EMPTY,
            equal("sets", "sets_listed"),
            among("is_difference", [True]),
            among("interval_agrees", [True]),
            among("p_in_order", [True]),
        ],
        needs="variant_gaps",
    ),
    Suite(
        _HERE / "frames/twin_gap_values.sql",
        "A gap to a twin is the difference of its accuracies, is in its interval, and has a p that fits that "
        "interval and that Holm never lowers",
        [
            NOT_EMPTY,
            *(
                among(check, [True])
                for check in ("is_difference", "in_interval", "interval_agrees", "p_in_order")
            ),
        ],
        needs="twin_gaps",
    ),
    Suite(
        _HERE / "frames/correlation_values.sql",
        "A correlation is from -1 to 1, and counts each model that has a log-likelihood once",
        [NOT_EMPTY, equal("models", "with_loglikelihood"), among("rho_in_range", [True])],
        needs="gap_correlations",
    ),
]


TWIN_SUITES = [
    Suite(
        _HERE / "frames/twin_values.sql",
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
        _HERE / "frames/twin_draw_sizes.sql",
        "The candidates drawn are distinct, and as many as were compared",
        [NOT_EMPTY, equal("drawn", "compared")],
        needs="twin_draws",
    ),
]


CUTOFF_SUITES = [
    Suite(
        _HERE / "frames/cutoff_totals.sql",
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


PROBE_SUITE = Suite(
    _HERE / "frames/probe_values.sql",
    "Each model has one row of probes, and each probe is in range, or empty for want of items",
    [NOT_EMPTY, among("copies", [1]), among("in_range", [True])],
    needs="model_probes",
)


# Any section of the config may be absent, so each suite says what it `needs`.
SUITES: list[Suite] = [
    *GAP_SUITES,
    *TWIN_SUITES,
    *CUTOFF_SUITES,
    PROBE_SUITE,
]
