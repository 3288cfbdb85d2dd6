"""Is the answer key right?"""

from collections import Counter
from collections.abc import Iterator

from mathaudit.keys.concern import concern, finding, on_split, scored_splits
from mathaudit.keys.tallies import Split, items_of, rows_of, splits_of
from mathaudit.report.concern import Advice
from mathaudit.report.part import Figure, Part, Tables
from mathaudit.text.phrases import counted, listed, some


def _details(tables: Tables) -> Iterator[str]:
    yield from _suspects(tables)
    scored = [split.name for split in scored_splits(tables)]
    for split in splits_of(tables):
        found = [] if split.name in scored else on_split(tables, split)
        if said := " ".join([*found, *_extent(split), *_readers(tables, split)]):
            yield said
    if shots := " ".join(_shots(tables)):
        yield shots


def _suspects(tables: Tables) -> Iterator[str]:
    labelled = {
        r["benchmark"]: r for r in tables.rows("suspect_labels") if r["suspects_of_kind"] == "wrong_key"
    }
    for row in tables.rows("suspect_counts"):
        name = row["benchmark"]
        if row["warning"]:
            yield f"The replies{tables.naming('to', name)} accuse no key: {row['warning']}."
            continue
        where = tables.naming("of", name)
        said = (
            f"Able models split between the key's answer and one other on {counted(row['ambiguous'], 'item')}"
            f"{where}, which may have two fair readings. Those are not counted as likely wrong."
            if row["ambiguous"]
            else f"On no item{where} do able models split between the key's answer and one other."
        )
        if both := labelled.get(name):
            said += (
                f" Of the {counted(both['suspects'], 'likely wrong key')} with a label, the labels correct "
                f"{both['revised']:,} and remove {both['removed']:,}."
            )
        yield said


def _extent(split: Split) -> Iterator[str]:
    if split.decided:
        keys, partly = counted(split.items, f"{split.name} key"), split.items - split.fully - split.unchecked
        yield (
            f"The arithmetic was checked fully in {split.fully:,} of the {keys}, partly in {partly:,} and "
            f"not at all in {split.unchecked:,}."
        )


def _readers(tables: Tables, split: Split) -> Iterator[str]:
    if not (steps := rows_of(tables, "full_step_verdicts", split.name)):
        return
    unread = sum(row["unread"] + row["refused"] for row in steps)
    total = counted(sum(row["steps"] for row in steps), "step")
    yield f"Of {total} in {split.name}, {some(unread, 'is', 'are')} unread or refused by the full reader."
    changes = Counter(row["change"] for row in rows_of(tables, "accusation_changes", split.name, "change"))
    if accused := len(items_of(tables, "wrong_steps", split.name)):
        yield (
            f"The conservative reader finds a wrong step in {counted(accused, 'key')}; the full reader "
            f"clears {changes['cleared'] or 'none'} of those, "
            f"and calls {changes['accused'] or 'no'} more faulty."
        )


def _shots(tables: Tables) -> Iterator[str]:
    safe = Counter(row["split"] for row in tables.rows("safe_shots", "split"))
    for split in (split for split in splits_of(tables) if safe[split.name]):
        yield (
            f"Of the {counted(split.items, f'{split.name} key')}, {some(safe[split.name], 'is', 'are')} safe "
            "to show as a shot, as far as arithmetic can tell."
        )
    if exposure := tables.rows("full_shot_exposure"):
        shown = (
            f"{row['harness']} shows {counted(row['faulty_items_shown'], 'faulty key')} "
            f"among the {counted(row['items_shown'], 'item')} that it takes as shots"
            for row in exposure
        )
        yield f"By default, {listed(shown)}."


_CAVEATS = {
    "checked_keys": "True arithmetic does not make a key right: it cannot show that a question is unclear or "
    "was misread. An unread step is neither right nor wrong.",
    "suspects": "A suspect rests on models' agreement, and models can share a trap: read it before you "
    "change a key. A wrong key that the models agree with is not found.",
    "suspect_labels": "Labels that were themselves sought where models disagree flatter the list of "
    "suspects. Its weights were also fitted to GSM8K-Platinum's labels, so agreement with those is no test.",
    "labelled_items": "The labels are reported as given, and never decided again.",
    "full_wrong_steps": "A wrong step is a fact about a key's text, and the answer may still be right. SymPy "
    "confirms the arithmetic as it was read, not that its words and units were read rightly.",
    "findings": "A finding is a likely fault, not a proven one: it rests on a guess at where a number came "
    "from. A corrected answer follows the key's own method, which may itself be wrong.",
    "review": "A place among the items to review is no accusation.",
    "wrong_steps": "The conservative reader does not see an equation with a word inside it, and can take a "
    "number in a heading, such as a day or a range of weeks, for arithmetic.",
    "full_shot_exposure": "Harnesses' rules and shots are those of the named versions, with default "
    "settings, in a single process.",
}


KEYS = Part(
    "Is the answer key right?",
    "An item is one problem of the benchmark, and its key is the answer and working that come with it. "
    "A key is faulty if its own text shows an error. Scores are taken on the test items, which count "
    "from 0. A log holds a model's replies to them.",
    Advice("Give the benchmark's own file, with its answers.", "mathaudit audit FILE"),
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
    finding,
    concern,
    _details,
    {
        "split": "A part of a benchmark: test, on which scores are taken, or train.",
        "step": "One equation that a key's working prints.",
        "gold": "The answer that a reply is graded against.",
        "suspect": "An item whose key the models' replies put in doubt. Its rival is their answer.",
        "able": "An able model solves at least half of the items.",
        "finding": "A likely fault that true equations hide, such as a miscopied number.",
        "faulty": "A faulty key has a wrong step or a finding.",
        "full reader": "Our reader of steps with words, units, algebra and LaTeX. The summary uses it.",
        "conservative reader": "A second reader, which takes only bare arithmetic.",
        "annotation": "A calculator's note inside a key, written as <<2*3=6>>.",
        "shot": "A solved item that a prompt shows as an example.",
        "harness": "A program that runs and scores models, such as lm-eval or Inspect.",
    },
    _CAVEATS,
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
        Figure(
            "keys_by_support",
            "How far the steps support each answer",
            "For each split, a bar for the keys of each class. It judges printed arithmetic alone",
            "full_item_classes",
            "keys.plots:by_support",
        ),
    ],
)
