"""Is a twin matched to the original? The command says it in the same words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from mathaudit.report.part import Figure, Tables
from mathaudit.text.phrases import counted, some

TWIN_TABLES = ["twin_measures", "twin_limits", "matched_items"]
TWIN_CAVEAT = (
    "A twin that is matched in size, length and wording can still be harder, and one that differs in them "
    "need not be. The tests take a set's problems to be independent, which variants of one problem are not."
)
TWIN_FIGURES = [
    Figure(
        "twin_measures",
        "Twins against the original",
        "For each twin and measure, the chance that a twin's problem ranks above an original one",
        "twin_measures",
        "robustness.plots:measures",
    )
]


def twin_finding(tables: Tables) -> str | None:
    if not (rows := tables.rows("twin_measures")):
        return None
    twins = counted(len({row["twin"] for row in rows}), "twin set")
    differing = len({row["twin"] for row in rows if row["verdict"] == "differs"})
    return f"of {twins}, {some(differing, 'is', 'are')} shown to differ from the original"


def twin_details(tables: Tables) -> Iterator[str]:
    limits = {(row["twin"], row["measure"]): row for row in tables.rows("twin_limits")}
    for name, rows in groupby(tables.rows("twin_measures"), lambda row: row["twin"]):
        measured = [row | limits.get((name, row["measure"]), {}) for row in rows]
        yield twin_sentences(f"The twin set {name}", measured)


def twin_sentences(name: str, rows: Sequence[Mapping[str, Any]]) -> str:
    return f"{name} {_verdict(rows)}. {_limits(rows)}"


def _verdict(rows: Sequence[Mapping[str, Any]]) -> str:
    def measures(verdict: str) -> str:
        return ", ".join(f"{r['measure']} (AUC {r['auc']:.2f})" for r in rows if r["verdict"] == verdict)

    undecided = measures("undecided")
    if differing := measures("differs"):
        return f"differs from the original, by {differing}"
    if slight := measures("differs slightly"):
        rest = f"; undecided are {undecided}" if undecided else ""
        return f"differs from the original only within the margin, by {slight}{rest}"
    if undecided:
        return f"is not shown to differ from the original, nor to match it: undecided are {undecided}"
    return f"is matched to the original in all {len(rows)} tests"


def _limits(rows: Sequence[Mapping[str, Any]]) -> str:
    fullest = max(rows, key=lambda row: row["twin_items"])
    size = f"{fullest['twin_items']:,} items against {fullest['original_items']:,}"
    if (shift := fullest.get("detectable_shift")) is None:
        return f"With {size}, no difference is large enough to be found reliably."
    return (
        f"With {size}, the smallest differences found four times in five are a shift of {shift:.2f} standard "
        f"deviations in a measure and a gap of {fullest['detectable_gap']:.1f} points in a score near 50%."
    )
