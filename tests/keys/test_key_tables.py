"""The key tables on a few keys, with no build."""

import pytest

from mathaudit.io.rendering import Rendered, render_table
from mathaudit.io.tables import table_named
from mathaudit.keys import stages

KEYS = [
    ("14 games of 20 minutes", "So he played 14*20=140 minutes\n#### 280"),
    ("17 rows of 23 seats", "17 * 23 = 381 seats.\nThen 381 / 2 = 190.5\n#### 190.5"),
    ("", "37 / 2 = $28.50 each\n#### 3"),
    ("37 dollars for 2", "37 / 2 = $<<37/2=18.5>>18.5 each\n#### 19.5"),
    (
        "14 games of 20 minutes",
        "Each pays 37 / 2 = 28.5\nHe played 14*20=140 minutes\n#### 280",
    ),
    ("", "2 + 2 = 4\n#### 4"),
]
READ_FULLY = ("full_steps", "full_classes", "findings", "signals", "corrections", "standings", "item_remarks")


@pytest.fixture
def read(saved, tmp_path):
    def run(split, keys):
        def files(*names):
            return [tmp_path / f"{name}.{split}.data" for name in names]

        raw = saved("keys.jsonl", [{"question": question, "answer": key} for question, key in keys])
        stages.ingest(raw, split, {}, *files("items", "digests", "key_parts"))
        stages.evaluate(*files("items"), split, 0, 1, *files("equations", "steps", "classes"))
        stages.read_fully(*files("items", "key_parts"), split, 0, 1, *files(*READ_FULLY))

    return run


@pytest.fixture
def rows(read, tmp_path):
    read("test", KEYS)
    stages.probe_rules(tmp_path / "probes.all.data")

    def rendered(name, *columns):
        made = [tmp_path / f"{name}.{ending}" for ending in ("parquet", "md", "csv")]
        render_table({data: list(tmp_path.glob(f"{data}.*.data")) for data in table_named(name).reads}, *made)
        return [tuple(row.values()) for row in Rendered(made[:1]).rows(name, *columns)]

    return rendered


def test_the_tables_agree_on_whether_an_answer_stands(rows):
    effects = dict(rows("faulty_keys", "item", "answer_if_corrected"))
    assert effects == {0: "stands", 1: "changes", 2: "unknown", 3: "changes", 4: "unknown"}
    for name in ("wrong_steps", "full_wrong_steps", "findings", "corrections"):
        listed = set(rows(name, "item", "answer_if_corrected"))
        assert listed and listed <= effects.items()
    assert rows("full_wrong_steps", "answer_held")[:2] == [(True,), (False,)]


def test_a_correction_speaks_for_the_answer_only_if_no_other_fault_bears_on_it(rows):
    outcomes = [reason.rpartition("; ")[2] for (reason,) in rows("corrections", "reason")]
    assert outcomes[:2] == ["the answer stands", "the answer becomes 195.5"]
    assert outcomes[5] == "the answer depends on the key's other faults"


def test_the_published_sense_of_held_is_in_the_file_and_not_in_the_report(rows, tmp_path):
    assert rows("wrong_steps", "answer_held", "answer_if_corrected")[0] == (False, "stands")
    assert "held" not in (tmp_path / "wrong_steps.md").read_text("utf-8")


def test_money_prints_as_money(rows):
    assert rows("full_wrong_steps", "fault")[2] == ("the exact value is $18.50",)
    assert rows("wrong_steps", "exact_value", "left_side_gives")[2] == ("37/2", "$18.50")
    assert rows("findings", "printed", "expected") == [("19.50", "18.50")]


def test_forms_are_counted_in_one_split(read, rows):
    read("train", KEYS)
    assert set(rows("harness_readings", "key_form", "split", "keys")) >= {
        ("plain", "test", 4),
        ("decimal", "test", 2),
    }
    assert {split for split, rank in rows("review", "split", "rank") if rank == 1} == {"test", "train"}


def test_gsm8ks_rules_are_not_shown_for_boxed_keys(read, rows):
    read("test", [("", r"So $\boxed{7}$."), ("", r"So $\boxed{\sqrt{2}}$.")])
    assert rows("harness_readings", "keys") == []
    assert rows("answer_forms", "form", "items") == [("other", 1), ("plain", 1)]
