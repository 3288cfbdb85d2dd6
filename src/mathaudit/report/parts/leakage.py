"""Did the test set leak?"""

from collections import defaultdict
from collections.abc import Iterator

from mathaudit.provenance.layout import PAIRS
from mathaudit.report.part import Part, Tables


def _headlines(tables: Tables) -> Iterator[str]:
    scans = tables.rows("scanned_corpora")
    yield _answer(tables)
    if others := [row for row in scans if row["counts_as"] != "leak"]:
        counts = (f"{row['items_found']:,} of {row['split']} in {row['corpus']}" for row in others)
        yield f"Items of other splits found, which is task contamination and no leak: {', '.join(counts)}."
    if unread := sum({row["corpus"]: row["unread"] for row in scans}.values()):
        yield f"Rows that could not be read, and so were not scanned: {unread:,}."
    figures: defaultdict[str, list[str]] = defaultdict(list)
    for row in tables.rows("scan_methods"):
        subject = (
            f"{row['measure'].capitalize()} on {row['probe']} ({row['documents']:,} rows, {row['text']})"
        )
        figures[subject].append(f"{row['method']} {row['percent']:.1f}%")
    for subject, by_method in figures.items():
        yield f"{subject}: {', '.join(by_method)}."


def _answer(tables: Tables) -> str:
    (test,) = tables.rows("test_exposure")
    sizes = {
        row["corpus"]: row["documents"]
        for row in tables.rows("scanned_corpora")
        if row["split"] == test["split"]
    }
    place = f"the {sum(sizes.values()):,} documents of {', '.join(sizes)}"
    if not test["leaked"]:
        return f"None of the {test['items']:,} test items was found in {place}."
    return (
        f"The scan finds {test['leaked']:,} of the {test['items']:,} test items "
        f"({test['leaked'] / test['items']:.1%}) in {place}: {test['verbatim']:,} verbatim and "
        f"{test['leaked'] - test['verbatim']:,} renamed, reworded or translated; "
        f"a 13-gram check misses {test['missed_by_13_gram']:,} of these."
    )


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
        "Scan methods compared": ["scan_methods", "corpus_methods"],
    },
    _headlines,
    [
        f"A hit can be a false alarm. Read the pairs side by side in [{PAIRS}]({PAIRS}), which each build "
        "writes. It quotes the problems, so it is not published with the tables.",
        "A clean item is one that this scan did not find in these corpora. A model may have met it "
        "elsewhere, and a hit does not show that a model learnt from it.",
        "Recall on one set of copies need not hold for copies made in another way.",
    ],
)
