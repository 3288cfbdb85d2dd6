import json

ROWS = [{"answer": "2 + 2 = <<2+2=4>>4\n#### 4"}, {"answer": "3 * 3 = 10\n#### 10"}]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


def test_rows_hold_the_public_fields(mathaudit):
    done = mathaudit("steps", "-", "--reader", "conservative", "--format", "jsonl", stdin=LINES)
    first, second = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first["item"], first["class"]) == (0, 0, "REPRODUCED")
    assert (second["item"], second["class"], second["findings"]) == (1, "PRINTED_STEP_WRONG", [])
    (step,) = second["steps"]
    assert step.items() >= {"kind": "prose", "text": "3 * 3 = 10", "verdict": "WRONG", "exact": "9"}.items()


def test_bad_input_is_one_message_and_keeps_the_old_output(mathaudit, tmp_path):
    (tmp_path / "rows.jsonl").write_text(LINES + "{broken\n")
    (tmp_path / "out.csv").write_text("earlier")
    done = mathaudit("steps", "rows.jsonl", "--format", "csv", "--output", "out.csv", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith("mathaudit: rows.jsonl, line 3: broken JSON")
    assert (tmp_path / "out.csv").read_text() == "earlier"
