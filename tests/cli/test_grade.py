import json

import pytest

TABLE = "id,gold,response,score\np,7,#### 6,0.1\np,7,It is 7.,0.9\nq,0.5,,\n"


def rows_of(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def lm_eval_lines(strict_verdict):
    row = {"doc_id": 3, "target": "4 + 4\n#### 8", "resps": [["So it is 8."]]}
    verdicts = {"strict-match": strict_verdict, "flexible-extract": 1}
    return "".join(
        json.dumps(row | {"filter": name, "exact_match": v}) + "\n" for name, v in verdicts.items()
    )


@pytest.fixture
def grade(mathaudit, tmp_path):
    def run(table, *flags):
        (tmp_path / "t.csv").write_text(table)
        return mathaudit("grade", "t.csv", *flags, cwd=tmp_path)

    return run


def test_rows_hold_the_public_fields(grade):
    rows = rows_of(grade(TABLE, "--format", "jsonl"))
    assert [[row[name] for name in ("item", "correct", "outcome", "extracted", "id")] for row in rows] == [
        [0, False, "wrong", "6", "p"],
        [0, True, "correct", "7", "p"],
        [1, False, "no_answer", None, "q"],
    ]


def test_a_piped_log_gives_a_row_a_reply(mathaudit):
    done = mathaudit("grade", "-", "--format", "jsonl", stdin=lm_eval_lines(0))
    (row,) = rows_of(done)
    assert (row["item"], row["correct"], row["model"]) == (3, True, "stdin")
    (said,) = done.stderr.splitlines()
    assert "strict): the log records 0.00%, and our grader gives 100.00%" in said


def test_a_recorded_score_that_differs_is_said_in_every_format(mathaudit):
    done = mathaudit("grade", "-", "--format", "jsonl", stdin=lm_eval_lines(1))
    assert "the rule lm-eval-0.4.13-strict does not reproduce 1 recorded verdict" in done.stderr
    *_, scores, changed, _ = mathaudit("grade", "-", stdin=lm_eval_lines(1)).stdout.split("\n\n")
    assert "reproduce 1 of 2 recorded verdicts" in scores
    assert changed.splitlines()[2].split() == ["lm-eval-0.4.13-strict", "3", "0", "yes", "no", "8", "-"]


@pytest.mark.parametrize(
    ("table", "flags", "message"),
    [
        (TABLE + "q,1\n", ["--format", "csv"], "t.csv, line 5: the header has 4 cells"),
        (TABLE + "q,2,2,\n", [], "have different golds, '0.5' and '2'"),
        ("task,item,gold,response\na,0,1,1\nb,0,1,1\n", ["--benchmark", "c"], "--benchmark cannot join"),
        (TABLE, ["--rule", "strikt"], "Did you mean 'strict'?"),
        (TABLE, ["absent.jsonl"], "absent.jsonl: no such file"),
    ],
)
def test_bad_input_is_one_message_and_keeps_the_old_output(grade, tmp_path, table, flags, message):
    (tmp_path / "out.txt").write_text("earlier")
    done = grade(table, *flags, "--output", "out.txt")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert (tmp_path / "out.txt").read_text() == "earlier"


@pytest.mark.parametrize("file", ["t.csv", "."])
def test_a_log_is_never_overwritten(mathaudit, tmp_path, file):
    (tmp_path / "t.csv").write_text(TABLE)
    done = mathaudit("grade", file, "--format", "csv", "--output", "t.csv", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "t.csv").read_text()) == (2, TABLE)


def test_a_folder_can_hold_its_own_results(mathaudit, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    for _ in range(2):
        flags = "--tables", "tables", "--format", "jsonl", "--output", "out.jsonl"
        assert mathaudit("grade", ".", *flags, cwd=tmp_path).returncode == 0
        assert len((tmp_path / "out.jsonl").read_text().splitlines()) == 3


def test_published_logs_are_read_and_reproduced(mathaudit, shared, mirrored):
    logs = shared / "samples/lm-eval/gsm8k", shared / "samples/inspect", shared / "cases/grading.jsonl"
    done = mathaudit(
        "grade", *logs, mirrored("gsm8k", "example_model_solutions.jsonl"), "--max-difference", "0"
    )
    assert "reproduce 6 of 6 recorded verdicts" in done.stdout
    assert done.returncode == 0, done.stderr


def test_the_end_of_reasoning_can_be_named_and_required(grade):
    table = "gold,response\n7,It is 7.\n7,#### 6 END It is 7.\n"
    rows = rows_of(grade(table, "--reasoning-end", "END", "--require-reasoning-end", "--format", "jsonl"))
    assert [row["outcome"] for row in rows] == ["cut_off", "correct"]
