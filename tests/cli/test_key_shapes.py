import csv
import io
import json

import pyarrow.parquet as pq
import pytest

from mathaudit.keys.stages import ingest, read_fully

ASKED = "Ann has 40 figs and buys 7. How many has she?"
COPIES = [
    {"question": ASKED, "answer": "47"},
    {"question": "What is half of one?", "answer": "0.5"},
    {"question": "What is  half of one?", "answer": r"\frac{1}{2}"},
    {"question": ASKED, "answer": "48"},
]


def saved(folder, rows):
    (folder / "rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return folder / "rows.jsonl"


@pytest.mark.parametrize(
    ("row", "flags", "kind"),
    [
        ({"Equation": "( 40.0 + 7.0 )", "Answer": 33.0}, [], "equation_mismatch"),
        ({"sum": "40+7=47", "answer": "33 (figs)"}, ["--equation-column", "sum"], "equation_mismatch"),
        (
            {"options": ["A)47", "B)90"], "rationale": "40 + 7 = 47\nA", "correct": "B"},
            ["--answer-column", "rationale"],
            "option_mismatch",
        ),
        ({"A": 47, "B": 47, "C": 33, "answer": "A"}, [], "equal_options"),
        ({"question": f"{ASKED} (A) 47 (B) 33 (C) 47", "answer": "A"}, [], "equal_options"),
        ({"final_answer": ["$x+1$"]}, ["--answer-column", "final_answer"], "unknown_symbol"),
        ({"answer": "40 + 7 = 47\n#### 47", "key": 33}, ["--gold-column", "key"], "solution_mismatch"),
    ],
)
def test_each_shape_is_found_by_its_columns(mathaudit, tmp_path, row, flags, kind):
    file = saved(tmp_path, [{"question": ASKED, **row}])
    done = mathaudit("steps", file, "--format", "jsonl", "--strict", *flags)
    assert [finding["kind"] for finding in json.loads(done.stdout)["findings"]] == [kind]
    assert done.returncode == 1


def test_a_copy_is_faulty_only_with_another_answer(mathaudit, tmp_path):
    file = saved(tmp_path, COPIES)
    rows = list(csv.DictReader(io.StringIO(mathaudit("steps", file, "--format", "csv").stdout)))
    assert [row["findings"] for row in rows] == ["0", "0", "0", "1"]
    assert rows[2]["notes"] == "Item 1 has the same question."
    assert "item 3: conflicting duplicate; Item 0 has" in mathaudit("steps", file).stdout


def test_replies_to_one_question_may_differ(mathaudit, tmp_path):
    file = saved(tmp_path, [{"question": ASKED, "response": f"#### {answer}"} for answer in (47, 48)])
    assert mathaudit("steps", file, "--answer-column", "response", "--strict").returncode == 0


def test_a_refused_item_says_why(mathaudit, tmp_path):
    file = saved(tmp_path, [{"answer": "I do not know how to do this one."}])
    row = json.loads(mathaudit("steps", file, "--format", "jsonl").stdout)
    assert (row["class"], row["reason"]) == ("REFUSED", "no final answer was found")


@pytest.mark.parametrize("shards", [1, 3])
def test_the_audit_finds_copies_across_shards(tmp_path, shards):
    items, parts = tmp_path / "items.parquet", tmp_path / "parts.parquet"
    ingest(saved(tmp_path, COPIES), "test", {}, items, tmp_path / "digests.parquet", parts)
    names = ("steps", "classes", "findings", "signals", "corrections", "standings", "item_remarks")
    outputs = {name: tmp_path / f"{name}.parquet" for name in names}
    found = []
    for shard in range(shards):
        read_fully(items, parts, "test", shard, shards, **outputs)
        found += pq.read_table(outputs["item_remarks"]).to_pylist()
    assert [(row["item"], row["kind"], row["same_question_as"]) for row in found] == [
        (2, "duplicate", 1),
        (3, "conflicting_duplicate", 0),
    ]
