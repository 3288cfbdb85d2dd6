"""The expectations on a scan's data."""

from pathlib import Path

from mathaudit.io.expectations import NOT_EMPTY, Suite, among, equal
from mathaudit.leakage.benchmark import METHODS
from mathaudit.leakage.matcher.hits import Confidence, Kind

_HERE = Path(__file__).parent

SUITES = [
    Suite(
        _HERE / "frames/scan_sizes.sql",
        "Every corpus has documents, and every split has problems",
        [NOT_EMPTY, among("has_documents", [True]), among("has_problems", [True])],
    ),
    Suite(
        _HERE / "frames/hit_values.sql",
        "Each hit has a known kind and confidence, a span and a score from 0 to 1. No related one is a leak",
        [
            among("kind", map(str, Kind)),
            among("confidence", map(str, Confidence)),
            equal("is_leak", "is_copy"),
            among("score_in_range", [True]),
            among("has_span", [True]),
        ],
    ),
    Suite(
        _HERE / "frames/hit_totals.sql",
        "Hits name real items and documents, and add up to the scan's own counts",
        [
            among("unknown_items", [0]),
            among("unknown_docs", [0]),
            among("methods", [len(METHODS)]),
            among("agree", [True]),
        ],
    ),
    Suite(
        _HERE / "frames/shard_totals.sql",
        "The shards add up to their corpus, and each hit lies in a row of its shard",
        [NOT_EMPTY, among("agree", [True]), among("strays", [0])],
        needs="shards",
    ),
    Suite(
        _HERE / "frames/shown_pairs.sql",
        "Each pair that is shown is a hit, and has both its texts",
        [among("strays", [0]), among("blanks", [0])],
    ),
    Suite(
        _HERE / "frames/trial_totals.sql",
        "Every method judged every row of a probe, and only a flagged copy has the right item",
        [
            NOT_EMPTY,
            equal("verdicts", "documents"),
            among("methods", [len(METHODS)]),
            among("impossible", [0]),
        ],
        needs="trials",
    ),
]
