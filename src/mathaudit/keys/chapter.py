"""Is the answer key right?"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from mathaudit.report.part import Figure, Part, Tables
from mathaudit.text.phrases import counted, listed, some


def _finding(tables: Tables) -> str:
    return " ".join([*_suspects(tables), *_arithmetic(tables)])


def _suspects(tables: Tables) -> Iterator[str]:
    """A sentence for each benchmark whose models can accuse a key."""
    for row in tables.rows("suspect_counts"):
        if not row["warning"]:
            yield (
                f"By the replies of {counted(row['models'], 'model')} to {counted(row['items'], 'item')} "
                f"of {row['benchmark']}, {counted(row['wrong_key'], 'key is', 'keys are')} likely wrong, "
                f"and able models split between two answers on {row['ambiguous'] or 'none'}."
            )


def _suspect_details(tables: Tables) -> Iterator[str]:
    for row in tables.rows("suspect_counts"):
        if row["warning"]:
            yield f"The replies to {row['benchmark']} accuse no key: {row['warning']}."
    for row in tables.rows("suspect_labels"):
        if row["suspects_of_kind"] == "wrong_key":
            yield (
                f"Of the {counted(row['suspects'], 'likely wrong key')} of {row['benchmark']}, "
                f"the labels revise {row['revised']:,} and remove {row['removed']:,}. The ranking never "
                "reads the labels."
            )


def _arithmetic(tables: Tables) -> Iterator[str]:
    """A sentence for each split."""
    wrong, findings = _listed_in(tables, "full_wrong_steps"), _listed_in(tables, "findings")
    whole_items, sizes = (
        _listed_in(tables, "item_findings"),
        _sum_by_split(tables, "full_item_classes", "items"),
    )
    decided = _sum_by_split(tables, "full_step_verdicts", "exact", "rounded", "wrong")
    for split, size in sizes.items():
        keys = counted(size, f"{split} key")
        if decided[split]:
            found = some(
                findings[split],
                "miscopies a number or contradicts its own working",
                "miscopy a number or contradict their own working",
            )
            yield f"Of {keys}, {some(wrong[split], 'prints', 'print')} a wrong step and {found}."
        else:
            yield f"No step could be read in the {keys}, so no arithmetic was checked."
        if faulty := whole_items[split]:
            yield f"In {counted(faulty, f'{split} item')}, the question, gold or options are at fault."


def _sum_by_split(tables: Tables, name: str, *columns: str) -> Counter[str]:
    sums: Counter[str] = Counter()
    for row in tables.rows(name):
        sums[row["split"]] += sum(row[column] for column in columns)
    return sums


def _details(tables: Tables) -> Iterator[str]:
    yield from _suspect_details(tables)
    yield "A finding is a likely fault that true equations hide, such as a miscopied number."
    if checked := tables.rows("checked_keys"):
        extents = (
            f"In {row['split']}, the arithmetic was checked fully in {counted(row['fully'], 'key')}, "
            f"partly in {row['partly']:,} and not at all in {row['not_at_all']:,}."
            for row in checked
        )
        yield f"{' '.join(extents)} Even a full check cannot tell whether a key answers its question."
    if doubted := [
        row for row in tables.rows("full_label_classes") if row["label"] in ("revised", "removed")
    ]:
        faulty = some(sum(row["faulty"] for row in doubted), "has", "have")
        yield (
            f"The labels revise or remove {counted(_items(doubted), 'item')}, "
            f"of which {faulty} a wrong step or a finding."
        )
    if shots := list(_shots(tables)):
        yield " ".join(shots)
    changes = Counter(row["change"] for row in tables.rows("accusation_changes", "change"))
    yield (
        f"These figures are the full reader's, which leaves {_unread(tables.rows('full_step_verdicts'))} "
        f"unread. The conservative reader leaves {_unread(tables.rows('step_verdicts'))} unread, and finds a "
        f"wrong step in {counted(_listed_in(tables, 'wrong_steps').total(), 'key')}. "
        f"The full reader drops {changes['cleared']:,} of those and accuses {changes['accused']:,} more."
    )


def _shots(tables: Tables) -> Iterator[str]:
    if safe := tables.count("safe_shots"):
        offered = _items([row for row in tables.rows("full_item_classes") if row["split"] != "test"])
        yield (
            f"Of the {counted(offered, 'key')} outside the test split, "
            f"{some(safe, 'is', 'are')} safe to show in a prompt, as far as arithmetic can tell."
        )
    if exposure := tables.rows("full_shot_exposure"):
        shown = (
            f"{row['harness']} shows {counted(row['faulty_items_shown'], 'faulty key')} "
            f"among {row['items_shown']:,}"
            for row in exposure
        )
        yield f"By default, {listed(shown)}."


def _items(rows: list[dict[str, Any]]) -> int:
    return sum(row["items"] for row in rows)


def _listed_in(tables: Tables, name: str) -> Counter[str]:
    """Items by split. Classes would miss a wrong step in a key that is refused for another cause."""
    items = {(row["split"], row["item"]) for row in tables.rows(name, "split", "item")}
    return Counter(split for split, _ in items)


def _unread(verdicts: list[dict[str, Any]]) -> str:
    unread = sum(row["unread"] + row["refused"] for row in verdicts)
    return f"{unread:,} of {counted(sum(row['steps'] for row in verdicts), 'step')}"


KEYS = Part(
    "Is the answer key right?",
    {
        "Keys that the replies put in doubt": ["suspect_counts", "suspects", "suspect_labels", "voters"],
        "The keys, by the full reader": [
            "full_step_verdicts",
            "full_item_classes",
            "checked_keys",
            "faulty_keys",
            "full_wrong_steps",
            "findings",
        ],
        "Answers, options and duplicates": ["item_findings", "item_notes"],
        "Acting on the audit": ["corrections", "review", "safe_shots"],
        "The keys, by the conservative reader": ["step_verdicts", "item_classes", "wrong_steps"],
        "What changed between the readers": ["class_changes", "accusation_changes"],
        "Beside the labels": ["full_label_classes", "label_classes", "revised_items", "labelled_items"],
        "Answer forms and graders": ["answer_forms", "harness_readings"],
        "Faulty keys in prompts": [
            "full_shot_exposure",
            "full_faulty_shots",
            "shot_exposure",
            "faulty_shots",
        ],
    },
    _finding,
    _details,
    [
        "A suspect rests on models' agreement, and models can share a trap: read it before you change a key. "
        "Labels that were themselves sought where models disagree, as GSM8K-Platinum's were, flatter it.",
        "A wrong step is a fact about a key's text. The answer may still be right, and often is.",
        "True arithmetic does not make a key right. It cannot show that a question is ambiguous or was "
        "misread, so labels that judge this are reported, never decided again.",
        "An unread step is neither right nor wrong, and an underived answer is not a wrong one.",
        "A finding is a likely fault, not a proven one: it rests on a guess at where a number came from. "
        "A corrected answer follows the key's own method, which may itself be wrong.",
        "SymPy confirms the arithmetic of a wrong step as it was read, not that its words and units were "
        "read rightly.",
        "A place in the review table is no accusation, and a key that is safe as a shot is only free of "
        "the faults sought here.",
        "The conservative reader does not see an equation with a word inside it, and can take a number in "
        "a label, such as a day or a range of weeks, for arithmetic. Such steps are listed with the rest. "
        "In a key with LaTeX it calls a step wrong only if the full reader does.",
        "The full reader reads words, units, algebra and LaTeX. Tables of labels and shots are the "
        "conservative reader's unless their title names the full one.",
        "Harness rules and shots are those of the named versions, with default settings, in a single "
        "process.",
    ],
    [
        Figure(
            "items_by_label",
            "The items, by their label",
            "A square for each item, in order. The labels judge whether a question is clear and its answer "
            "fits it. A ring marks a key whose arithmetic is faulty",
            "labelled_items",
            "keys.plots:by_label",
        ),
        Figure(
            "items_by_class",
            "The same items, by their arithmetic",
            "Each item in the same place as before. A key is faulty if it prints a wrong step, miscopies a "
            "number or contradicts its own working",
            "labelled_items",
            "keys.plots:by_class",
        ),
    ],
)
