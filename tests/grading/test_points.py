import csv
import json
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from mathaudit.cli import commands
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.grading.grader import grade as our_grade
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.logs.read import read_replies
from mathaudit.grading.points import GRADING_STEPS, KEY_STEPS, LOSSES
from mathaudit.grading.recorded import step_of

RIGHT, WRONG = {"gold": "7", "response": "#### 7"}, {"gold": "7", "response": "#### 8"}
KINDS = {
    "mathaudit": RIGHT,
    "wrong": WRONG,
    "cut_off": {"gold": "7", "response": "", "finish_reason": "length"},
    "empty": {"gold": "7", "response": " "},
    "no_answer": {"gold": "7", "response": "I cannot tell."},
    "not_judged": {"gold": "", "response": "#### 7"},
}


@pytest.fixture
def grade(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(rows, *flags):
        save("log.jsonl", rows)
        return (
            CliRunner().invoke(commands, ["grade", "log.jsonl", "-j1", *flags], catch_exceptions=False).stdout
        )

    return run


def save(name, rows):
    with Path(name).open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def table(name):
    with Path(f"tables/{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def total(row, *columns):
    return sum(Decimal(row[column]) for column in columns)


def lm_eval(*items):
    """Each item is a reply to a gold of 8, and what the strict and the flexible filter took from it."""
    return [
        {"doc_id": item, "target": "#### 8", "resps": [[reply]], "filter": name, "filtered_resps": [taken]}
        | {"exact_match": int(taken == "8")}
        for item, (reply, *answers) in enumerate(items)
        for name, taken in zip(("strict-match", "flexible-extract"), answers, strict=True)
    ]


@pytest.mark.parametrize(
    ("gold", "verdict", "taken", "rule_cause", "step"),
    [
        ("0.5", True, None, None, None),
        ("0.5", False, "", None, "not_extracted"),
        ("0.5", False, "3", "comparison", "not_extracted"),
        ("0.5", False, r"\frac12", None, "not_accepted"),
        ("0.5", False, None, "extraction", "not_extracted"),
        ("0.5", False, None, "parsing", "not_accepted"),
        ("0.5", False, None, None, "cause_unknown"),
        ("0.5", False, r"\boxed{1/2}", None, "cause_unknown"),
        ("3", True, "3", None, "wrongly_credited"),
        ("", True, None, None, "not_confirmed"),
    ],
)
def test_a_step_rests_on_evidence(gold, verdict, taken, rule_cause, step):
    answers = {} if taken is None else {"s": taken}
    reply = Reply(0, 0, gold, r"\boxed{1/2}", "m", "t", recorded={"s": verdict}, recorded_answers=answers)
    assert step_of(reply, "s", our_grade(gold, reply.response), rule_cause) == step


def test_points_add_up_as_printed_and_stay_near_the_truth(grade):
    draw = random.Random(0)
    kinds = {f"m{model}": draw.choices(list(KINDS), k=draw.randint(1, 37)) for model in range(40)}
    log = [
        KINDS[kind] | {"model": model, "item": item, "correct": draw.choice([True, False, None])}
        for model, own in kinds.items()
        for item, kind in enumerate(own)
    ]
    grade(log, "--tables", "tables")
    assert len(table("points")) == len(kinds)
    for row in table("points"):
        own = kinds[row["model"]]
        assert total(row, "mathaudit", *LOSSES) == 100
        for kind in KINDS:
            assert abs(Fraction(row[kind]) - Fraction(100 * own.count(kind), len(own))) <= Fraction(1, 100)
            assert kind in own or Decimal(row[kind]) == 0
        if row["recorded"]:
            assert total(row, "recorded", *GRADING_STEPS) == Decimal(row["mathaudit"])


def test_each_recorded_score_has_a_row(grade):
    log = lm_eval(("It is 8.", "[invalid]", "8"), ("#### 8.0", "8.0", "8.0"), ("#### 9\nNot 8", "9", "8"))
    opening = " ".join(grade(log, "--tables", "tables").split("\n\n")[0].split())
    columns = "recorded", "not_extracted", "not_accepted", "wrongly_credited", "mathaudit"
    assert [[float(row[column]) for column in columns] for row in table("points")] == [
        [66.67, 0, 33.33, -33.33, 66.67],
        [0, 33.33, 33.34, 0, 66.67],
    ]
    assert "records 66.67% (lm-eval-0.4.13-flexible) and 0.00% (lm-eval-0.4.13-strict)" in opening


def test_a_filter_that_passes_the_reply_on_extracts_nothing(tmp_path):
    save(tmp_path / "log.jsonl", lm_eval(("It is 8.", "[invalid]", "It is 8.")))
    (reply,) = read_replies(tmp_path / "log.jsonl")
    assert reply.recorded_answers == {"lm-eval-0.4.13-strict": ""}


@pytest.mark.parametrize(("taken", "step"), [(None, "not_extracted"), ("7.0", "not_accepted")])
@pytest.mark.parametrize("harness", ["nemo", "qwen"])
def test_a_harness_without_a_copy_of_its_rule_is_explained_by_its_own_answer(grade, harness, taken, step):
    reply = "It is 7.0."
    rows = {
        "nemo": {"generation": reply, "expected_answer": "7", "predicted_answer": taken, "is_correct": False},
        "qwen": {"idx": 0, "gt": "7", "code": [reply], "pred": [taken or ""], "score": [False]},
    }
    assert GRADING_STEPS[step] in grade([rows[harness]])


def test_a_key_that_the_harness_cut_to_its_last_box_explains_its_verdicts(grade):
    doc = {"problem": "Solve x^2 = 9.", "solution": r"They are $\boxed{-3}$ and $\boxed{3}$."}
    log = [
        {"doc_id": item, "doc": doc, "target": "3", "exact_match": item}
        | {"resps": [[f"Final Answer: The final answer is ${answer}$. I hope it is correct."]]}
        for item, answer in enumerate(["-3,3", "3"])
    ]
    save(file := "samples_minerva_math_algebra_2025-05-01T10-00-00.1.jsonl", log)
    said = CliRunner().invoke(commands, ["grade", file, "-j1"], catch_exceptions=False).stdout
    assert "reproduce 2 of 2 recorded" in said and "unknown" not in said
    assert GRADING_STEPS["not_accepted"] in said and GRADING_STEPS["wrongly_credited"] in said


def test_a_log_without_verdicts_still_has_its_losses(grade):
    said = " ".join(grade([RIGHT, WRONG, WRONG, KINDS["empty"]]).split())
    assert "the log records no score, and our grader gives 25.00%" in said
    assert "75.00 points are lost to wrong answers (50.00) and empty replies (25.00)" in said


def test_dropping_items_is_kept_apart_from_revising_keys(grade):
    keys = {0: ("7", "consensus"), 1: ("8", "revised"), 2: ("8", "revised"), 3: ("8", "revised")}
    labels = [
        {"question": f"Q {n}?", "answer": f"#### {k}", "cleaning_status": s} for n, (k, s) in keys.items()
    ]
    save("labels.jsonl", labels)
    log = [row | {"question": f"Q {n}?"} for n, row in enumerate([RIGHT, RIGHT, WRONG, WRONG, WRONG])]
    grade(log, "--labels", "labels.jsonl", "--tables", "tables")
    (row,) = table("revised_points")
    assert [float(row[column]) for column in ("mathaudit", *KEY_STEPS, "revised", "wrong")] == [
        40,
        10,
        25,
        75,
        25,
    ]


def test_a_rule_that_misses_most_answers_is_a_mismatch(grade):
    said = grade([{"gold": "7", "response": "It is 7."}], "--rule", "strict", "--rule", "flexible")
    assert "strict does not fit" in said and "flexible does not fit" not in said


@pytest.mark.parametrize("form", ["table", "jsonl", "csv"])
@pytest.mark.parametrize("row", [RIGHT | {"correct": False}, WRONG | {"correct": True}])
def test_the_gate_is_exact_and_leaves_the_output(grade, tmp_path, form, row):
    log = [row | {"model": "off"}, *[RIGHT | {"correct": True, "model": m} for m in ("off", "off", "fine")]]
    flags = "--format", form, "--output", "out", "--max-difference"
    with pytest.raises(CheckFailed, match=r"off: the log records .* ours is 33\.33 points") as failure:
        grade(log, *flags, "33.33333333333333333333")
    assert "fine" not in str(failure.value) and "fine" in (tmp_path / "out").read_text()
    grade(log, *flags, "33.33333333333333333334")


def test_the_gate_rounds_as_the_summary_does(grade):
    log = [RIGHT | {"correct": False}, *[WRONG | {"correct": False}] * 31]
    assert "our grader gives 3.13%" in grade(log)
    with pytest.raises(CheckFailed, match=r"our grader gives 3\.13%"):
        grade(log, "--format", "csv", "--max-difference", "0")


def test_the_gate_passes_at_its_limit_and_needs_a_recorded_score(grade):
    assert grade([RIGHT | {"correct": True}], "--format", "csv", "--max-difference", "0")
    with pytest.raises(BadInput, match="no log records one"):
        grade([RIGHT], "--format", "csv", "--max-difference", "1")


def test_the_summary_can_be_a_page_or_markdown(grade, tmp_path):
    log = [RIGHT | {"correct": False, "model": "<i>a|b\x01"}, WRONG | {"model": "c"}]
    grade(log, "--output", "out.html")
    page = (tmp_path / "out.html").read_text()
    assert page.startswith("<!doctype html>") and "<svg" in page and "0.00 → 100.00" in page
    assert "<i>" not in page and "&lt;i&gt;a|b" in page
    grade(log, "--output", "out.md")
    assert r"| \<i>a\|b" in (tmp_path / "out.md").read_text()
