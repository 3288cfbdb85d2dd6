"""Did the test set leak?"""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from mathaudit.leakage.concern import concern, finding
from mathaudit.provenance.layout import PAIRS, REPORT_PAGE
from mathaudit.report.concern import Advice
from mathaudit.report.part import Figure, Part, Tables
from mathaudit.text.phrases import counted, listed, percent

_TRIALS = (
    "The scan was also tried on text whose truth is known. It was tuned on the even rows of some such sets, "
    "so only the odd rows are counted."
)


def _details(tables: Tables) -> Iterator[str]:
    (test,) = tables.rows("test_exposure")
    if test["leaked"]:
        yield (
            f"Of the {counted(test['leaked'], 'item')} found, a 13-gram check misses "
            f"{test['missed_by_13_gram'] or 'none'}. A match that is not word for word may have other "
            "numbers, and so another answer: it then teaches a model the method, and not the answer."
        )
    for row in tables.rows("hit_kinds"):
        if row["counts_as"] == "no leak" and row["split"] == test["split"]:
            yield (
                f"In “{row['corpus']}”, {counted(row['items'], 'test item has', 'test items have')} a "
                "related problem: it looks alike, but the scan does not take it for a copy. Such a pair is "
                "not counted as a leak, though it may be the same problem with other numbers."
            )
    scans = tables.rows("scanned_corpora")
    if others := [row for row in scans if row["counts_as"] != "leak" and row["items_found"]]:
        counts = (f"{counted(r['items_found'], 'item')} of {r['split']} in “{r['corpus']}”" for r in others)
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
        yield f"{_TRIALS} {' '.join(trials)}"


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
    rows_used = f"the odd rows of the {ours['documents']:,} {kind} in “{ours['probe']}”"
    return f"Of {rows_used}, our scan {verb} {_share(ours)}{against}."


def _share(row: dict[str, Any]) -> str:
    return percent((row["odd_percent"] or 0) / 100)


LEAKAGE = Part(
    "Did the test set leak?",
    "A test item has leaked if training text holds it, word for word or with other names, numbers or words. "
    "A model may then recall the answer and not work it out.",
    Advice("Name the text that your model was trained on.", "mathaudit audit LOGS --corpus CORPUS"),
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
    finding,
    concern,
    _details,
    {
        "corpus": "A body of training text, of which each row is a document.",
        "scan": "Our search of a corpus for the benchmark's items. A hit is a document that holds one.",
        "13-gram": "The usual check for leaks: 13 words in a row that two texts share. An 8-gram is 8 words.",
        "task contamination": "Training text holds items of another split than test, such as train.",
        "recall": "The share of known copies that a method finds.",
    },
    {
        "test_exposure": "A clean item is one that this scan did not find in these corpora. A model may "
        "have met it elsewhere, and a hit does not show that a model learnt from it.",
        "found_pairs": "A hit can be a false alarm, so read the pairs side by side. They quote problems, "
        f"and are only in {REPORT_PAGE} and {PAIRS}, which each build writes.",
        "scanned_corpora": "The scan compares formulas by their structure, not by their value. A copy with "
        "an equal formula may be missed, and a likely hit may be another problem of the same shape.",
        "scan_methods": "Recall on one set of copies need not hold for copies made in another way.",
    },
    [
        Figure(
            "test_exposure",
            "Test items in the corpora",
            "A bar for the items that the scan found, surely or only likely, and one for the rest",
            "test_exposure",
            "leakage.plots:exposure",
        ),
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
