"""Did the test set leak?"""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from mathaudit.provenance.layout import PAIRS, REPORT_PAGE
from mathaudit.report.part import Figure, Part, Tables
from mathaudit.text.phrases import counted, listed, percent


def _finding(tables: Tables) -> str:
    (test,) = tables.rows("test_exposure")
    items = counted(test["items"], "test item")
    scans = [row for row in tables.rows("scanned_corpora") if row["split"] == test["split"]]
    sizes = {row["corpus"]: row["documents"] for row in scans}
    corpora = listed(sizes) if 0 < len(sizes) <= 3 else f"{len(sizes):,} corpora"
    place = f"the {counted(sum(sizes.values()), 'document')} of {corpora}"
    if not test["leaked"]:
        return f"The scan finds none of the {items} in {place}."
    verbatim = f"{test['verbatim']:,}" if test["verbatim"] else "none"
    return (
        f"The scan finds {test['leaked']:,} of the {items} ({percent(test['leaked'] / test['items'])}) "
        f"in {place}: {test['sure']:,} sure, {test['likely']:,} likely. It finds {verbatim} word for word."
    )


def _details(tables: Tables) -> Iterator[str]:
    (test,) = tables.rows("test_exposure")
    if test["leaked"]:
        yield (
            f"Of the {counted(test['leaked'], 'item')} found, a 13-gram check misses "
            f"{test['missed_by_13_gram'] or 'none'}. Beside verbatim copies, the scan counts those that are "
            "renamed, reworded or translated. Read a likely hit beside its item before you act on it."
        )
    scans = tables.rows("scanned_corpora")
    if others := [row for row in scans if row["counts_as"] != "leak" and row["items_found"]]:
        counts = (f"{counted(r['items_found'], 'item')} of {r['split']} in {r['corpus']}" for r in others)
        yield f"The scan also finds {listed(counts)}, which is task contamination and no leak."
    if unread := sum({row["corpus"]: row["unread"] for row in scans}.values()):
        yield f"It could not read {counted(unread, 'row')}, which it therefore did not scan."
    shards = tables.rows("scanned_shards")
    if empty := [row["shard"] for row in shards if not row["documents"] + row["unread"]]:
        yield (
            f"It passed over {len(empty):,} of {counted(len(shards), 'shard')}, such as {empty[0]}, "
            "for having no rows or no column of text."
        )
    if trials := [
        _trial(list(rows)) for _, rows in groupby(tables.rows("scan_methods"), itemgetter("probe"))
    ]:
        yield " ".join(trials)


def _trial(rows: list[dict[str, Any]]) -> str:
    """On one probe, in the first form that its text was tried in."""
    ours, *others = (row for row in rows if row["text"] == rows[0]["text"])
    kind, verb = (
        ("known copies", "finds")
        if ours["measure"] == "recall"
        else ("independent problems", "wrongly flags")
    )
    rivals = [f"{_share(row)} for the {row['method']} check" for row in others]
    against = f", against {listed(rivals)}" if rivals else ""
    return f"Of the {ours['documents']:,} {kind} in {ours['probe']}, our scan {verb} {_share(ours)}{against}."


def _share(row: dict[str, Any]) -> str:
    return percent(row["found"] / row["documents"])


LEAKAGE = Part(
    "Did the test set leak?",
    {
        "Benchmark items in the corpora": [
            "test_exposure",
            "scanned_corpora",
            "hit_kinds",
            "found_pairs",
            "clean_items",
        ],
        "Shard by shard": ["scanned_shards", "shard_hits"],
        "Scan methods compared": ["scan_methods", "corpus_methods"],
    },
    _finding,
    _details,
    [
        f"A hit can be a false alarm, so read the pairs side by side. They quote problems, and are only in "
        f"{REPORT_PAGE} and {PAIRS}, which each build writes.",
        "A clean item is one that this scan did not find in these corpora. A model may have met it "
        "elsewhere, and a hit does not show that a model learnt from it.",
        "The scan compares formulas by their structure, not by their value. A copy with an equal formula "
        "may be missed, and a likely hit may be another problem of the same shape.",
        "Recall on one set of copies need not hold for copies made in another way.",
    ],
    [
        Figure(
            "scan_methods",
            "Recall by scan method",
            "A bar for the share that each method flags: of known copies (recall), or of independent "
            "problems (false alarms)",
            "scan_methods",
            "leakage.plots:methods",
        ),
    ],
)
