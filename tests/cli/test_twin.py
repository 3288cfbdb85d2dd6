import json
import math

import pytest
from click.testing import CliRunner

from mathaudit.cli import commands
from mathaudit.errors import BadInput
from mathaudit.stats.twins.problem_sets import read_problem_set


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


def test_fifty_items_of_gsm1k_show_little(mirrored):
    rows, said = twin(mirrored("gsm8k", "test.jsonl"), mirrored("gsm1k", "gsm1k_public_50.csv"))
    answers = rows["answer magnitude"]
    assert (answers["twin_items"], answers["verdict"]) == (50, "undecided")
    assert answers["detectable_gap"] == pytest.approx(20.2, abs=0.05)
    assert "solution steps" not in rows
    assert "Not compared" in said
