"""Is the answer key right?"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from mathaudit.report.part import Part, Tables

_WRONG = "PRINTED_STEP_WRONG"


def _headlines(tables: Tables) -> Iterator[str]:
    rows = tables.rows
    classes = rows("full_item_classes")
    with_findings = Counter(
        split for split, _ in {(row["split"], row["item"]) for row in rows("findings", "split", "item")}
    )
    items = sum(row["items"] for row in classes)
    wrong = sum(row["items"] for row in classes if row["class"] == _WRONG)
    yield (
        f"Of {items:,} keys, {wrong:,} print a step that is wrong, "
        f"and {with_findings.total():,} miscopy a number or contradict their own working."
    )
    for split in dict.fromkeys(row["split"] for row in classes):
        counts = {row["class"]: row["items"] for row in classes if row["split"] == split}
        wrong = counts.get(_WRONG, 0)
        yield (
            f"Keys that print a wrong step, in {split}: {wrong:,} of {sum(counts.values()):,}. "
            f"Keys with a finding, such as a miscopied number: {with_findings[split]:,}."
        )
    yield f"Steps left unread: {_unread(rows('full_step_verdicts'))}."
    if safe := tables.count("safe_shots"):
        offered = sum(row["items"] for row in classes if row["split"] != "test")
        yield f"Keys outside the test split that are safe to use as shots: {safe:,} of {offered:,}."
    if doubted := [row for row in rows("full_label_classes") if row["label"] in ("revised", "removed")]:
        yield (
            f"Items that the labels revise or remove: {sum(row['items'] for row in doubted):,}. "
            f"Those among them with a wrong step or a finding: {sum(row['faulty'] for row in doubted):,}."
        )
    for row in rows("full_shot_exposure"):
        yield (
            f"Faulty train keys that {row['harness']} shows by default: {row['faulty_items_shown']:,} "
            f"of {row['items_shown']:,}, in {row['faulty_showings']:,} showings."
        )
    wrong = sum(row["items"] for row in rows("item_classes") if row["class"] == _WRONG)
    changes = Counter(row["change"] for row in rows("accusation_changes", "change"))
    yield (
        f"The figures above are the full reader's. "
        f"Keys with a wrong step by the conservative reader: {wrong:,}; "
        f"steps that it leaves unread: {_unread(rows('step_verdicts'))}. "
        f"The full reader clears {changes['cleared']:,} and accuses {changes['accused']:,} more."
    )


def _unread(verdicts: list[dict[str, Any]]) -> str:
    unread = sum(row["unread"] + row["refused"] for row in verdicts)
    return f"{unread:,} of {sum(row['steps'] for row in verdicts):,}"


KEYS = Part(
    "Is the answer key right?",
    {
        "The keys, by the full reader": [
            "full_step_verdicts",
            "full_item_classes",
            "full_wrong_steps",
            "findings",
        ],
        "Acting on the audit": ["corrections", "review", "safe_shots"],
        "The keys, by the conservative reader": ["step_verdicts", "item_classes", "wrong_steps"],
        "What changed between the readers": ["class_changes", "accusation_changes"],
        "Beside the labels": ["full_label_classes", "label_classes", "revised_items"],
        "Answer forms and graders": ["answer_forms", "harness_readings"],
        "Faulty keys in prompts": [
            "full_shot_exposure",
            "full_faulty_shots",
            "shot_exposure",
            "faulty_shots",
        ],
    },
    _headlines,
    [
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
        "a label, such as a day or a range of weeks, for arithmetic. Such steps are listed with the rest.",
        "The full reader reads words, units, algebra and LaTeX. Tables of labels and shots are the "
        "conservative reader's unless their title names the full one.",
        "Harness rules and shots are those of the named versions, with default settings, in a single "
        "process.",
    ],
)
