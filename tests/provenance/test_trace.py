import json
from pathlib import Path

import pytest


def test_the_tree_ends_at_the_pins_that_the_table_needs(mathaudit, sample_build):
    tree = mathaudit("trace", sample_build.results / "tables/wrong_steps.md").stdout
    assert "└─ raw/sample/local/train.jsonl" in tree and "licence: MIT" in tree and "rule evaluate" in tree
    assert "labels.jsonl" not in tree and "CHANGED" not in tree


@pytest.mark.parametrize(
    ("table", "last_row"),
    [
        ("wrong_steps.csv", {"printed_step": "150 - 108 = 52", "exact_value": "42"}),
        ("item_classes.parquet", {"split": "test", "class": "PRINTED_STEP_WRONG", "items": 2}),
    ],
)
def test_an_item_is_followed_from_its_raw_row(mathaudit, sample_build, table, last_row):
    done = mathaudit(
        "trace", sample_build.results / "tables" / table, "--item", "test:13", "--format", "jsonl"
    )
    first, *between, last = map(json.loads, done.stdout.splitlines())
    assert first["note"].startswith("line 14") and first["rows"][0]["question"].startswith("Greta")
    assert between[0]["artifact"] == "data/items/test.parquet"
    assert "data/classes/test.0.parquet" in [stop["artifact"] for stop in between]
    (row,) = last["rows"]
    assert row.items() >= last_row.items()


def test_an_item_is_not_mixed_up_with_the_same_row_of_a_log_or_a_twin(mathaudit, sample_build):
    item = sample_build.table("matched_items")[0]["item"]
    done = mathaudit("trace", sample_build.results / "report.md", "--item", item, "--format", "jsonl")
    passed = {Path(json.loads(stop)["artifact"]).parent.name for stop in done.stdout.splitlines()}
    assert {"items", "problems"} <= passed and not passed & {"replies", "grades", "twin_draws"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report.md", "--item", "99"], "there is no item 99"),
        (["run.json"], "not an artifact"),
        (["tables/finding.csv"], "the nearest is tables/findings.csv"),
        (["tables/accuracy.csv", "--item", "3"], "Without --item"),
    ],
)
def test_what_cannot_be_traced(mathaudit, sample_build, arguments, cause):
    done = mathaudit("trace", *arguments, cwd=sample_build.results)
    assert done.returncode == 2 and cause in done.stderr
