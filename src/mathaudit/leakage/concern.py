"""The summary's answer on leaks."""

from mathaudit.grading.points import Row, grouped
from mathaudit.report.concern import SHIFTS, Advice, Concern, Level, bound, concern_of, numbers, shift
from mathaudit.report.part import Tables
from mathaudit.text.phrases import counted, listed, percent

_SCAN_MORE = Advice(
    "Search the rest of the text that your model was trained on. This audit did not see it.",
    "mathaudit scan CORPUS --against FILE",
)


def _documents(tables: Tables, test: Row) -> dict[str, int]:
    scans = (row for row in tables.rows("scanned_corpora") if row["split"] == test["split"])
    return {row["corpus"]: row["documents"] for row in scans}


def finding(tables: Tables) -> str:
    (test,) = tables.rows("test_exposure")
    items, sizes = counted(test["items"], "test item"), _documents(tables, test)
    names = listed(f"“{name}”" for name in sizes) if 0 < len(sizes) <= 3 else f"{len(sizes):,} corpora"
    searched = f"The only training text searched is {names}, with {counted(sum(sizes.values()), 'document')}."
    if not test["leaked"]:
        return f"{searched} It holds none of the {items}."
    verbatim, sure, likely = (_or_none(test[column]) for column in ("verbatim", "sure", "likely"))
    share = percent(test["leaked"] / test["items"])
    return (
        f"{searched} It holds a copy or near copy of {test['leaked']:,} of the {items} ({share}), "
        f"{verbatim} of them word for word. The match is sure for {sure} and, on weaker evidence, "
        f"likely for {likely}.{_same_answers(tables)}"
    )


def _or_none(count: int) -> str:
    return f"{count:,}" if count else "none"


def _leaks(tables: Tables) -> list[Row]:
    pairs = tables.rows("found_pairs", "item", "counts_as", "same_answer")
    return [row for row in pairs if row["counts_as"] == "leak"]


def _same_answers(tables: Tables) -> str:
    if not (compared := [row for row in _leaks(tables) if row["same_answer"] is not None]):
        return ""
    same = len({row["item"] for row in compared if row["same_answer"]})
    return f" The text is seen to give the same answer for {_or_none(same)} of them."


def concern(tables: Tables) -> Concern:
    (test,) = tables.rows("test_exposure")
    if not sum(_documents(tables, test).values()):
        return Concern(Level.NOT_CHECKED, advice=[_SCAN_MORE])
    if not test["leaked"]:
        return concern_of([], [_SCAN_MORE], found=False)
    sure = f" The sure ones alone are worth {100 * test['sure'] / test['items']:.2f}."
    said = "From those items, a model trained on that text gains {}: that is if it would miss them all."
    stake = bound(test["leaked"], test["items"], said + sure * bool(test["sure"] and test["likely"]))
    # The bound decides: the models at hand may never have seen this text.
    measured = grouped([row for row in tables.rows(SHIFTS) if row["change"] == "without leaks"], "benchmark")
    moves = [
        shift(rows, f"Leaving all the leaked items out{tables.naming('of', name)}").sentence
        for name, rows in measured.items()
    ]
    leaked = sorted({row["item"] for row in _leaks(tables)})
    drop = Advice(
        f"Read each beside its match, and drop those that you accept: {test['split']} {numbers(leaked)}. "
        "To score logs of that split without them all:",
        "mathaudit grade LOGS --items clean_items.csv",
        "clean_items",
    )
    stake = stake._replace(sentence=" ".join([stake.sentence, *moves]))
    return concern_of([stake], [drop, _SCAN_MORE], found=True)
