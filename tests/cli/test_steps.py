import csv
import io
import json

import pytest

ROWS = [{"answer": "2 + 2 = <<2+2=4>>4\n#### 4"}, {"answer": "3 * 3 = 10\n#### 10"}]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)
CONTRADICTED = {
    "question": "A crate holds 30 pears. How many pears are in 4 crates?",
    "answer": "They hold 4 * 30 = <<4*30=120>>120 pears.\n#### 140",
}


def test_rows_hold_the_public_fields(mathaudit):
    done = mathaudit("steps", "-", "--reader", "conservative", "--format", "jsonl", stdin=LINES)
    first, second = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first["item"], first["class"]) == (0, 0, "REPRODUCED")
    assert (second["item"], second["class"], second["findings"]) == (1, "PRINTED_STEP_WRONG", [])
    (step,) = second["steps"]
    assert step.items() >= {"kind": "prose", "text": "3 * 3 = 10", "verdict": "WRONG", "exact": "9"}.items()


@pytest.mark.parametrize(
    ("flags", "start"),
    [([], "item,"), (["--format", "jsonl"], '{"item"'), (["--format", "table"], "class ")],
)
def test_the_format_follows_the_outputs_ending_unless_given(mathaudit, tmp_path, flags, start):
    (tmp_path / "rows.jsonl").write_text(LINES)
    mathaudit("steps", "rows.jsonl", *flags, "--output", "OUT.CSV", cwd=tmp_path)
    assert (tmp_path / "OUT.CSV").read_text().startswith(start)


def test_bad_input_is_one_message_and_keeps_the_old_output(mathaudit, tmp_path):
    (tmp_path / "rows.jsonl").write_text(LINES + "{broken\n")
    (tmp_path / "out.csv").write_text("earlier")
    done = mathaudit("steps", "rows.jsonl", "--format", "csv", "--output", "out.csv", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith("mathaudit: rows.jsonl, line 3: broken JSON")
    assert (tmp_path / "out.csv").read_text() == "earlier"


@pytest.fixture
def steps(mathaudit, tmp_path):
    def run(rows, *flags):
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        (tmp_path / "rows.jsonl").write_text("\n".join(lines))
        return mathaudit("steps", "rows.jsonl", *flags, cwd=tmp_path)

    return run


def test_a_finding_comes_with_its_fields(steps):
    (finding,) = json.loads(steps([CONTRADICTED], "--format", "jsonl").stdout)["findings"]
    assert (finding["kind"], finding["printed"]) == ("answer_contradicts_last_step", "140")
    assert finding["corrected_answer"] == "120"
    assert "answer contradicts last step" in steps([CONTRADICTED]).stdout


def test_the_summary_shows_a_fault_in_its_line(steps):
    done = steps([ROWS[0], {"answer": "First this.\nSo 7 / 2 = 5, \x1b[31m she says.\n#### 5"}])
    assert done.returncode == 0 and "\x1b" not in done.stdout and not done.stderr
    assert (
        "item 1, line 2: wrong step; the exact value is 3.5\n"
        "    So 7 / 2 = 5, \\x1b[31m she says.\n"
        "       ^^^^^^^^^\n"
    ) in done.stdout
    assert done.stdout.endswith(
        "2 items: 1 faulty, with 1 wrong step and 0 findings; 1 safe to use as shots.\n"
    )


def test_the_summary_is_bounded(steps):
    text = steps([{"answer": "Well, " * 300 + "3 * 3 = 10. " + "Yes, " * 300}] * 5, "--show", "2").stdout
    assert text.count("3 * 3 = 10") == 2 and "Not shown: 3 more faults" in text
    assert max(map(len, text.splitlines())) < 200


def test_csv_has_counts_and_runs_no_formula(steps):
    text = steps([*ROWS, {"answer": "#### =SUM(A1)"}], "--format", "csv", "--reader", "conservative").stdout
    _, wrong, formula = csv.DictReader(io.StringIO(text))
    assert wrong["checked"] == "partly"
    assert (wrong["wrong_steps"], wrong["safe"], wrong["faults"]) == ("1", "false", "3 * 3 = 10 (exactly 9)")
    assert formula["answer"] == "'=SUM(A1)"


def test_strict_fails_only_on_a_fault(steps):
    assert [steps(rows, "--strict").returncode for rows in (ROWS[:1], ROWS)] == [0, 1]


def test_exports_keep_whole_rows(steps, tmp_path):
    sound = '{"answer":"2 + 2 = 4\\n#### 4","score":0.10,"id":"007","tags":["a"]}'
    bare = '{"answer":"It is four.\\n#### 4"}'
    flags = "--clean-rows", "clean.jsonl", "--safe-rows", "safe.jsonl", "--corrections", "fixes.csv"
    assert steps([sound, ROWS[1], bare], *flags).returncode == 0
    assert (tmp_path / "clean.jsonl").read_text().splitlines() == [sound, bare]
    assert (tmp_path / "safe.jsonl").read_text().splitlines() == [sound]
    (fix,) = csv.DictReader(io.StringIO((tmp_path / "fixes.csv").read_text()))
    assert (fix["item"], fix["printed"], fix["suggested"]) == ("1", "3 * 3 = 10", "3 * 3 = 9")


def test_workers_give_the_same_bytes_in_order(steps):
    rows = [{"answer": f"{n} + 1 = {n + 1 + n % 2}\n#### {n + 1}"} for n in range(3000)]
    alone, together = (steps(rows, "--format", "jsonl", "--jobs", jobs).stdout for jobs in (1, 3))
    assert alone == together
    assert [json.loads(line)["item"] for line in together.splitlines()] == list(range(3000))
    assert "3,000 items: 1,500 faulty" in steps(rows, "--jobs", 2).stdout


def test_a_row_over_a_limit_costs_only_itself(steps):
    deep = '{"answer": ' + "[" * 5000 + "]" * 5000 + "}"
    done = steps([deep, ROWS[0]], "--format", "jsonl")
    refused, sound = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, refused["class"], sound["class"]) == (0, "REFUSED", "REPRODUCED")
    assert "nested" in refused["problem"] and "warning: rows.jsonl, line 1" in done.stderr
    assert steps([deep]).returncode == 0


@pytest.mark.parametrize("row_format", ["table", "jsonl", "csv"])
def test_a_lone_surrogate_is_replaced(steps, tmp_path, row_format):
    rows = [{"answer": "Smile \ud83d. So 3 * 3 = 10\n#### 10 \ud83d"}, {**ROWS[0], "note": "\ud83d"}]
    done = steps(rows, "--format", row_format, "--reader", "conservative", "--clean-rows", "clean.jsonl")
    assert done.returncode == 0 and "\ufffd" in done.stdout
    assert json.loads((tmp_path / "clean.jsonl").read_text()) == rows[1]


def test_a_solution_may_be_a_list_of_steps(steps):
    done = steps([{"work": ["2 + 2 = 4", "4 * 2 = 9"]}], "--answer-column", "work")
    assert "item 0, line 2: wrong step; the exact value is 8" in done.stdout


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (["--question-column", "question"], 2, "has no column 'question'"),
        (["--clean-rows", "rows.jsonl"], 2, "is used twice"),
        (["--safe-rows", "safe.parquet"], 2, "writes JSON lines"),
        (["--split", "train"], 2, "for a Hub dataset"),
        (["--sha256", "a" * 64], 1, "does not match its pin"),
    ],
)
def test_a_bad_request_is_one_message(steps, flags, status, cause):
    done = steps(ROWS, *flags)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(("final", "status"), [("Final Answer", 2), ("answer", 0)])
def test_the_wrong_column_gets_the_flags_for_the_right_one(mathaudit, tmp_path, final, status):
    (tmp_path / "a.csv").write_text(
        f"Problem,Worked Solution,{final}\nHow many legs have hens?,2 * 2 = 5,5\n"
    )
    done = mathaudit("steps", "a.csv", cwd=tmp_path)
    assert done.returncode == status and "nearest" not in done.stderr
    assert done.stderr.endswith("Try --answer-column 'Worked Solution' --question-column Problem\n")


def test_an_unread_step_says_why(steps):
    rows = [{"answer": "1 + 1 = 2\n30 * 4 = 2 hours\n#### 2"}]
    row = json.loads(steps(rows, "--format", "jsonl").stdout)
    assert [step["reason"] for step in row["steps"]] == [None, "unstated_unit"]
    assert ["unstated_unit", "3"] in map(str.split, steps(rows * 3).stdout.splitlines())
