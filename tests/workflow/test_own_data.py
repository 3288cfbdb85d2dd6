"""A user's audit: own column names, several formats, no questions and no labels."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mathaudit.errors import BadInput
from mathaudit.keys.stages import ingest

SOUND = "Half a smile \ud83d. She has 2 + 2 = 4.\n#### 4"
WORDY = "It takes 90 litres / 3 litres/bucket = 20 buckets.\n#### 20"
CONTRADICTED = "They hold 4 * 30 = <<4*30=120>>120 pears.\n#### 140"
TOO_DEEP = '{"work": ' + "[" * 5000 + "]" * 5000 + "}"


@pytest.fixture(scope="module")
def own(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    lines = [*(json.dumps({"work": work}) for work in (SOUND, WORDY, CONTRADICTED)), TOO_DEEP]
    with pa.output_stream(folder / "train.jsonl.zst") as file:
        file.write("\n".join(lines).encode())
    (folder / "test.csv").write_text('id,work\n1,"3 * 3 = 10\n#### 10"\n')
    pq.write_table(pa.table({"work": ["5 - 1 = 4\n#### 4"]}), folder / "dev.parquet")
    paths = {"train": "train.jsonl.zst", "test": "test.csv", "dev": "dev.parquet"}
    config = {
        "name": "own",
        "sources": {
            "mine": {"folder": ".", "files": {split: {"path": path} for split, path in paths.items()}}
        },
        "keys": {"splits": {split: f"mine/{split}" for split in paths}, "columns": {"answer": "work"}},
    }
    (folder / "audit.yaml").write_text(json.dumps(config))
    return build(folder, "--configfile", folder / "audit.yaml", name="own")


def items_of(build, table):
    return [f"{row['split']} {row['item']}" for row in build.table(table)]


def test_the_readers_are_set_side_by_side(own):
    assert items_of(own, "wrong_steps") == ["test 0"]
    assert items_of(own, "full_wrong_steps") == ["test 0", "train 1"]
    assert items_of(own, "findings") == ["train 2"]
    assert items_of(own, "accusation_changes") == ["train 1", "train 2"]
    assert items_of(own, "corrections") == ["test 0", "train 1", "train 2"]
    assert "clears none of those, and calls no more faulty." in (own.results / "report.md").read_text("utf-8")


def test_only_sound_items_are_offered_as_shots(own):
    assert items_of(own, "safe_shots") == ["dev 0", "train 0"]
    assert {row["checked"] for row in own.table("safe_shots")} <= {"fully", "partly"}
    for row in own.table("checked_keys"):
        assert int(row["items"]) == sum(int(row[extent]) for extent in ("fully", "partly", "not_at_all"))
    assert {"split": "train", "class": "REFUSED", "items": "1"} in own.table("full_item_classes")


def test_tables_hold_no_problem_text(own):
    text = "".join(file.read_text("utf-8") for file in own.results.glob("tables/*.csv"))
    assert "90" in text and "bucket" not in text and "pears" not in text


def test_a_named_question_column_must_exist(tmp_path):
    (tmp_path / "rows.csv").write_text("work\n1 + 1 = 2\n")
    with pytest.raises(BadInput, match="has no column 'problem'"):
        ingest(
            tmp_path / "rows.csv",
            "train",
            {"question": "problem", "answer": "work"},
            tmp_path / "items.parquet",
            tmp_path / "digests.parquet",
            tmp_path / "key_parts.parquet",
        )
