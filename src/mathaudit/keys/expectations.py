"""The expectations on the key audit's data."""

from pathlib import Path

from mathaudit.io.expectations import NOT_EMPTY, Suite, among, equal, present
from mathaudit.keys.check import ItemClass
from mathaudit.text.arithmetic.steps import Kind, Verdict

_HERE = Path(__file__).parent

LABELS = ("consensus", "verified", "revised", "removed")


SUITES = [
    Suite(
        _HERE / "frames/counts.sql",
        "Each split has items, as many as its pin says",
        [
            NOT_EMPTY,
            equal("pinned_rows", "items"),
            ("expect_column_values_to_be_between", {"column": "items", "min_value": 1}),
        ],
    ),
    Suite(
        _HERE / "frames/uniqueness.sql", "No item or step appears twice", [NOT_EMPTY, among("copies", [1])]
    ),
    Suite(
        _HERE / "frames/step_values.sql",
        "Kinds and verdicts are known ones, and each step lies inside its solution",
        [
            present("kind"),
            among("kind", map(str, Kind)),
            present("verdict"),
            among("verdict", map(str, Verdict)),
            among("inside_solution", [True]),
        ],
    ),
    Suite(
        _HERE / "frames/class_values.sql",
        "Classes are known ones",
        [NOT_EMPTY, present("class"), among("class", map(str, ItemClass))],
    ),
    Suite(
        _HERE / "frames/totals.sql",
        "Every item has a class and every equation a verdict, and the two agree on what is wrong",
        [
            NOT_EMPTY,
            equal("items", "classed_items"),
            equal("equations", "steps"),
            equal("items_classed_wrong", "items_with_wrong_step"),
        ],
    ),
    Suite(
        _HERE / "frames/full_totals.sql",
        "The full reader classes every item and keeps every step, and the two agree on what is wrong",
        [
            NOT_EMPTY,
            equal("items", "classed_items"),
            equal("steps_read", "steps"),
            equal("items_classed_wrong", "items_with_wrong_step"),
        ],
    ),
    Suite(
        _HERE / "frames/witnesses.sql",
        "SymPy confirms every wrong step of both readers",
        [among("confirmed", [True])],
    ),
    Suite(
        _HERE / "frames/remarks.sql",
        "Findings, corrections and signals name a step that exists, give a reason, and are not void",
        [among(column, [True]) for column in ("known_kind", "step_exists", "has_reason", "has_effect")],
    ),
    Suite(
        _HERE / "frames/standings.sql",
        "An item is faulty exactly if it has a wrong step or a finding, and no doubtful item is called safe",
        [NOT_EMPTY, equal("faulty", "has_fault"), among("safe_only_if_sound", [True])],
    ),
    Suite(
        _HERE / "frames/suspect_values.sql",
        "Suspects are of known kinds, have a rank each, and accuse no key where the models are too few",
        [
            among("kind", ["wrong_key", "ambiguous", "answer_form", "doubtful"]),
            equal("rank", "place"),
            among("may_accuse", [True]),
        ],
        needs="suspects",
    ),
    Suite(
        _HERE / "frames/label_values.sql",
        "Labels are known ones",
        [NOT_EMPTY, present("label"), among("label", LABELS)],
        needs="labels",
    ),
    Suite(
        _HERE / "frames/label_join.sql",
        "Every item has a label, and every row of the labels found its item",
        [NOT_EMPTY, equal("items", "labelled_items"), equal("pinned_rows", "joined_rows")],
        needs="labels",
    ),
]
