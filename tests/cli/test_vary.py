import csv
import json

import pytest

ROWS = [
    {
        "question": f"Nora buys {count} bags of 15 {things}. How many {things} does she have?",
        "answer": f"She has {count} * 15 = <<{count}*15={count * 15}>>{count * 15}.\n#### {count * 15}",
    }
    for count, things in [(6, "figs"), (9, "nuts"), (20, "pins")]
]


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def vary(mathaudit, tmp_path):
    (tmp_path / "rows.jsonl").write_text(lines(ROWS))
    return lambda *flags, file="rows.jsonl": mathaudit("vary", file, *flags, cwd=tmp_path)


def rows_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_rows_hold_the_public_fields_and_do_not_depend_on_the_file(vary, tmp_path):
    done = vary("--count", "2", "--seed", "7")
    rows = rows_of(done)
    assert [(row["original_id"], row["instance"]) for row in rows] == [
        (i, n) for i in range(3) for n in (0, 1)
    ]
    assert all("canary" in row["canary"] and "\n#### " in row["answer"] for row in rows)
    assert done.stderr.startswith("6 variants. 3 of 3 items have 2 each.")
    with (tmp_path / "one.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows([["Question", "Answer"], ROWS[0].values()])
    assert rows_of(vary("--count", "2", "--seed", "7", file="one.csv")) == rows[:2]


def test_rows_and_the_summary_tell_matched_variants_from_wider_ones(vary):
    done = vary("--count", "100", "--kind", "numbers")
    rows = rows_of(done)
    assert list(rows[0])[5:] == ["canary", "matched", "bait", "added_steps"]
    assert (rows[0]["matched"], rows[0]["bait"], rows[0]["added_steps"]) == (True, None, 0)
    wider = sum(row["matched"] is False for row in rows)
    assert f"Matched in difficulty: {len(rows) - wider}. Wider, and often harder: {wider}." in done.stderr


def test_an_output_named_csv_is_csv(vary, tmp_path):
    vary("--count", "1", "--output", "v.csv")
    with (tmp_path / "v.csv").open(newline="") as file:
        assert [row["original_id"] for row in csv.DictReader(file)] == ["0", "1", "2"]


def test_items_that_labels_revise_or_omit_are_skipped_with_the_reason(vary, tmp_path):
    labels = [ROWS[0] | {"cleaning_status": "revised"}, ROWS[2] | {"cleaning_status": "consensus"}]
    (tmp_path / "labels.jsonl").write_text(lines(labels))
    done = vary("--count", "1", "--labels", "labels.jsonl", "--skipped", "why.csv")
    assert [row["original_id"] for row in rows_of(done)] == [2]
    assert (tmp_path / "why.csv").read_text().splitlines()[1:] == [
        "0,0,the labels mark it as revised",
        "1,0,the labels mark it as removed",
    ]


def test_whole_sets_leave_out_items_with_too_few_variants(vary):
    assert 0 < len(rows_of(vary("--kind", "names", "--count", "100"))) < 300
    assert rows_of(vary("--kind", "names", "--count", "100", "--whole-sets")) == []


def test_the_input_is_never_replaced(vary, tmp_path):
    done = vary("--output", "rows.jsonl")
    assert (done.returncode, (tmp_path / "rows.jsonl").read_text()) == (2, lines(ROWS))


def test_gsm8k_is_known_and_what_platinum_faults_is_skipped(mathaudit, mirrored, shared):
    flags, mirror = ("--kind", "noop", "--count", "1"), str(shared / "mirror")
    done = mathaudit("vary", mirrored("gsm8k", "test.jsonl"), *flags, MATHAUDIT_MIRROR=mirror)
    assert "110 with none: the labels mark it as removed" in done.stderr
    assert "10 with none: the labels mark it as revised" in done.stderr
