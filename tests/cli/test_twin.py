import json
import math

import pytest
from click.testing import CliRunner

import mathaudit
from mathaudit.cli import commands
from mathaudit.errors import BadInput
from mathaudit.robustness.problem_sets import read_problem_set


def twin(*arguments):
    done = CliRunner().invoke(
        commands, ["twin", *map(str, arguments), "--format", "jsonl"], catch_exceptions=False
    )
    return {row["measure"]: row for row in map(json.loads, done.stdout.splitlines())}, done.stderr


@pytest.fixture
def sample(checkout):
    return checkout / "config" / "sample"


@pytest.mark.parametrize(
    ("key", "magnitude", "steps"),
    [
        ({"answer": "3 * 4 = <<3*4=12>>12\n\n12 - 20 = -8\n#### -8"}, 8, 2),
        ({"answer": "1 200,5"}, 1200.5, math.nan),
        ({"answer": 1.234}, 1.234, math.nan),
        ({"answer": "1.2E+03"}, 1200, math.nan),
        ({"answer": "$1,200"}, 1200, math.nan),
        ({"answer": 7.5, "solution": ["Halve 15.", "That is 7.5."]}, 7.5, 2),
        ({"solution": "There are 3 * 4 = 12 eggs. Half of them is $\\boxed{6}$."}, 6, 2),
        ({"answer": "3 * 4 = 12\nThe answer is 12."}, 12, 1),
        ({"answer": "x + 1"}, math.nan, math.nan),
    ],
)
def test_what_is_measured(tmp_path, key, magnitude, steps):
    row = {"Body": "Ann's 3 hens cost $ 1,200.50", "Question": "How many?", **key}
    (file := tmp_path / "set.jsonl").write_text(f"{json.dumps(row)}\n" * 5)
    assert read_problem_set(file).measures[0].tolist() == pytest.approx([magnitude, 7, 2, steps], nan_ok=True)


def test_a_set_against_itself_shows_no_difference_and_its_copies(sample):
    rows, said = twin(sample / "test.jsonl", sample / "test.jsonl")
    assert rows["solution steps"]["auc"] == pytest.approx(0.5)
    assert not any(row["verdict"].startswith("differs") for row in rows.values())
    assert "copies of the original's: 28 of 28" in said


def test_a_draw_is_written_whole_and_leaves_out_copies(sample, tmp_path):
    candidates = (sample / "candidates.jsonl").read_text().splitlines()
    pool, matched, plot = (tmp_path / name for name in ("pool.jsonl", "matched.jsonl", "plot.svg"))
    pool.write_text("\n".join([*candidates, (sample / "test.jsonl").read_text()]))
    rows, _ = twin(sample / "test.jsonl", pool, "--draw", 12, "--matched", matched, "--plot", plot)
    drawn = [json.loads(line) for line in matched.read_text().splitlines()]
    assert len(drawn) == rows["question words"]["twin_items"] == 12
    assert all(row in map(json.loads, candidates) for row in drawn)
    assert "classifier on words" in plot.read_text(encoding="utf-8")


def test_bad_input_is_named(sample, tmp_path):
    with pytest.raises(BadInput, match="cannot draw 99 problems"):
        twin(sample / "test.jsonl", sample / "candidates.jsonl", "--draw", 99)
    for text, message in {"question\nOne?\n": "needs 5 problems", "question,answer\n ,1\n": "line 2"}.items():
        (file := tmp_path / "new.csv").write_text(text)
        with pytest.raises(BadInput, match=message):
            twin(sample / "test.jsonl", file)


def test_the_function_gives_the_commands_rows_and_the_draw(sample, tmp_path):
    files, matched = (str(sample / "test.jsonl"), sample / "candidates.jsonl"), tmp_path / "matched.jsonl"
    rows, _ = twin(*files, "--draw", 12, "--matched", matched)
    result = mathaudit.twin(*files, draw=12, question_column="question")
    assert [row._asdict() for row in result.comparisons] == list(rows.values())
    candidates = list(map(json.loads, files[1].read_text().splitlines()))
    assert [candidates[row] for row in result.drawn] == list(
        map(json.loads, matched.read_text().splitlines())
    )
    with pytest.raises(BadInput, match="margin"):
        mathaudit.twin(*files, margin=10)


def saved(folder, *last_rows):
    (file := folder / "set.csv").write_text("\n".join(["question;answer", *["How many?;7"] * 5, *last_rows]))
    return file


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["Total;35"], "line 7: 'Total' seems to sum up"),
        (["Grand total:;35"], "seems to sum up"),
        (["How far?;1.234"], r"line 7: the answer '1.234' is ambiguous.*write 1234 or 1.2340"),
        (["How far?;1.234", "How long?;2,5"], "'1.234' is ambiguous"),
        (["How far?;1,234", "How long?;2,5"], "'1,234' is ambiguous"),
    ],
)
def test_a_spreadsheets_habits_are_not_misread(tmp_path, rows, message):
    with pytest.raises(BadInput, match=message):
        read_problem_set(saved(tmp_path, *rows))


@pytest.mark.parametrize(
    ("answers", "value"),
    [(["1.234", "2.5"], 1.234), (["1.2340"], 1.234), (["0.125"], 0.125), (["1,234"], 1234)],
)
def test_a_mark_that_the_file_settles_is_read(tmp_path, answers, value):
    assert read_problem_set(saved(tmp_path, *(f"Total cost?;{a}" for a in answers))).measures[5, 0] == value


def test_fifty_items_of_gsm1k_show_little(mirrored):
    rows, said = twin(mirrored("gsm8k", "test.jsonl"), mirrored("gsm1k", "gsm1k_public_50.csv"))
    answers = rows["answer magnitude"]
    assert (answers["twin_items"], answers["verdict"]) == (50, "undecided")
    assert answers["detectable_gap"] == pytest.approx(20.2, abs=0.05)
    assert "solution steps" not in rows
    assert "Not compared" in said
