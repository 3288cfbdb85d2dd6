"""The jobs that the README gives one command each, on folders as lm-eval leaves them."""

import pytest

FINAL = "Final Answer: The final answer is ${}$. I hope it is correct."
RIGHT, WRONG = ("3", FINAL.format(3), 1), ("3", FINAL.format(4), 0)
UNEXTRACTED = "3", r"So it is $\boxed{3}$.", 0
UNACCEPTED = "[0,1)", FINAL.format("[0,1)"), 0
CUT_OFF = "3", r"We expand the product, and get $x = 2\left", 0


@pytest.fixture
def logs(saved, tmp_path):
    """Two models on three subjects of MATH. A reply is its gold, its text and the log's verdict."""
    models = {
        "a": [RIGHT, RIGHT, UNACCEPTED, RIGHT, RIGHT],
        "b": [RIGHT, UNEXTRACTED, UNACCEPTED, WRONG, CUT_OFF],
    }
    for model, replies in models.items():
        for subject in ("algebra", "geometry", "precalc"):
            rows = [
                {"doc_id": item, "target": gold, "resps": [[reply]], "exact_match": verdict}
                | {"doc": {"problem": f"What is {subject} {item}?", "solution": rf"$\boxed{{{gold}}}$"}}
                for item, (gold, reply, verdict) in enumerate(replies)
            ]
            saved(f"logs/{model}/samples_minerva_math_{subject}_2025-05-01T10-00-00.1.jsonl", rows)
    return tmp_path / "logs"


def said(done):
    return " ".join(done.stdout.split())


def test_a_against_b_can_gate_on_a_drop(mathaudit, logs):
    done = mathaudit("compare", logs / "a", logs / "b", "--rule", "minerva", "--fail-on-drop", "-j1")
    assert "minerva_math: 15 shared items" in said(done) and "a is better than b (p = 0.031)" in said(done)
    assert done.returncode == 1 and "b is 40.00 points worse than a" in done.stderr


def test_why_a_math_score_is_low(mathaudit, logs):
    done = mathaudit("grade", logs / "b", "-j1")
    assert done.returncode == 0 and "b on minerva_math, 15 replies" in said(done)
    for step in (
        *("the log records 20.00%", "our grader gives 60.00%"),
        *(
            "answer not extracted +20.00",
            "equivalent form not accepted +20.00",
            "cut off 20.00",
            "wrong 20.00",
        ),
    ):
        assert step in said(done)


def test_a_gate_names_the_model_that_is_off_and_leaves_its_report(mathaudit, logs, tmp_path):
    done = mathaudit("grade", logs, "--max-difference", 20, "--output", tmp_path / "report.html", "-j1")
    assert done.returncode == 1 and "a on minerva_math" not in done.stderr
    assert "b on minerva_math (lm-eval-0.4.5-minerva): the log records 20.00%" in done.stderr
    assert "<svg" in (tmp_path / "report.html").read_text()
