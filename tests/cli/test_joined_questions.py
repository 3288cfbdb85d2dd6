"""A question kept in several columns reads as if it were in one."""

import json
import subprocess
import sys

import pytest
import yaml

import mathaudit
from mathaudit.io.rows import QuestionColumns, Row

STORY, ASKED = (
    "Tom has 12 red pens and buys 30 blue pens at the shop on his way home.",
    "How many pens has he now?",
)
SOLUTION = "Tom has 12 + 30 = <<12+30=42>>42 pens.\n#### 42"
NAMED = ["--question-column", "setting", "--question-column", "ask"]


def saved(path, **row):
    path.write_text(json.dumps({**row, "answer": SOLUTION}) + "\n")
    return path


def run(*arguments):
    command = [sys.executable, "-m", "mathaudit", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    ("named", "values", "text"),
    [
        (None, {"body": "A. ", "question": " B?"}, "A. B?"),
        (None, {"context": "A.", "question": "A. B?"}, "A. B?"),
        (None, {"context": {"id": 1}, "question": " B? "}, " B? "),
        (None, {"body": "A."}, ""),
        ("question", {"body": "A.", "question": "B?"}, "B?"),
        (["b", "c", "a"], {"a": "A", "b": "B", "c": None}, "B A"),
    ],
)
def test_text(named, values, text):
    assert QuestionColumns(named).text(Row(0, "", values)) == text


def test_vary(tmp_path):
    whole = run("vary", saved(tmp_path / "a.jsonl", question=f"{STORY} {ASKED}"), "--count", 2)
    assert len(whole.splitlines()) == 2
    assert run("vary", saved(tmp_path / "b.jsonl", Body=STORY, Question=ASKED), "--count", 2) == whole
    assert run("vary", saved(tmp_path / "c.jsonl", setting=STORY, ask=ASKED), "--count", 2, *NAMED) == whole


def test_init(tmp_path):
    run("init", saved(tmp_path / "a.jsonl", Body=STORY, Question=ASKED), "--output", tmp_path / "a.yaml")
    assert yaml.safe_load((tmp_path / "a.yaml").read_text())["keys"]["columns"]["question"] == [
        "Body",
        "Question",
    ]


def test_scan(tmp_path):
    corpus = saved(tmp_path / "corpus.jsonl", question=f"{STORY} {ASKED}")
    benchmark = saved(tmp_path / "test.jsonl", setting=STORY, ask=ASKED)
    (match,) = mathaudit.scan(corpus, benchmark, question_column=["setting", "ask"]).matches
    assert match.score == 1
