"""The expectations on gaps."""

from mathaudit.quality.suite import NOT_EMPTY, Suite, among, equal

GAP_SUITES = [
    Suite(
        "frames/gap_totals.sql",
        "Each model has one gap of at most 100 points in a comparison, and one family",
        [NOT_EMPTY, equal("rows", "models"), equal("models", "in_families"), among("gaps_in_range", [True])],
        needs="model_gaps",
    ),
    Suite(
        "frames/variant_gap_values.sql",
        "A gap to variants is the difference of its accuracies, has all its sets, and Holm never lowers p",
        [
            NOT_EMPTY,
            equal("sets", "sets_listed"),
            among("is_difference", [True]),
            among("p_in_order", [True]),
        ],
        needs="variant_gaps",
    ),
    Suite(
        "frames/twin_gap_values.sql",
        "A gap to a twin is the difference of its accuracies, is in its interval, and Holm never lowers p",
        [NOT_EMPTY, *(among(check, [True]) for check in ("is_difference", "in_interval", "p_in_order"))],
        needs="twin_gaps",
    ),
    Suite(
        "frames/correlation_values.sql",
        "A correlation is from -1 to 1, and counts each model that has a log-likelihood once",
        [NOT_EMPTY, equal("models", "with_loglikelihood"), among("rho_in_range", [True])],
        needs="gap_correlations",
    ),
]
