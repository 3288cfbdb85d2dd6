import csv
import json
import random
from itertools import combinations

import pytest
from click.testing import CliRunner
from scipy.stats import binomtest

from mathaudit.cli import commands
from mathaudit.errors import BadInput
from mathaudit.grading.regrade import family_of, wrong_steps_in


@pytest.fixture
def saved(tmp_path):
    def save(name, rows):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return save


def grade(*arguments):
    return CliRunner().invoke(commands, ["grade", *map(str, arguments)], catch_exceptions=False).stdout


@pytest.fixture
def table(saved, tmp_path):
    def made(name, rows, *options):
        grade(saved("log.jsonl", rows), "--tables", tmp_path / "tables", *options)
        with (tmp_path / f"tables/{name}.csv").open(newline="") as file:
            return list(csv.DictReader(file))

    return made


def said(*answers, gold="7", **fields):
    return {"gold": gold, "response": [f"#### {answer}" for answer in answers], **fields}


def test_rows_come_one_a_reply_in_order(saved):
    log = saved("log.jsonl", [said(7), said(8), {"gold": "7", "response": ""}])
    rows = [json.loads(line) for line in grade(log, "--format", "jsonl").splitlines()]
    assert [(row["item"], row["correct"], row["outcome"], row["extracted"]) for row in rows] == [
        (0, True, "correct", "7"),
        (1, False, "wrong", "8"),
        (2, False, "no_answer", None),
    ]


def test_a_flip_has_its_cause_and_items_can_be_chosen(saved):
    log, items = saved("log.jsonl", [said(7), said("7.00")]), saved("items.jsonl", [{"item": 1}])
    row = json.loads(grade(log, "--format", "jsonl", "--rule", "strict", "--items", items))
    assert (row["item"], row["correct"], row["cause"]) == (1, False, "comparison")


@pytest.mark.parametrize(("recorded", "opening"), [(True, "records 100.00%"), (False, "records 0.00%")])
def test_the_summary_opens_with_the_recorded_score(saved, recorded, opening):
    assert opening in grade(saved("log.jsonl", [said(7, correct=recorded)])).splitlines()[0]


def test_intervals_are_wilsons(table):
    rows = [said(7 if item < right else 8, model=f"m{right}") for right in (0, 3, 9) for item in range(9)]
    for row in table("accuracy", rows):
        interval = binomtest(int(row["correct"]), 9).proportion_ci(method="wilson")
        assert (row["low"], row["high"]) == tuple(str(round(100 * float(end), 2)) for end in interval)


def test_pass_at_k_is_the_share_of_subsets_with_a_right_sample(table):
    draw = random.Random(0)
    items = [draw.choices([7, 8, 9], k=draw.randint(3, 6)) for _ in range(30)]
    rows = table("pass_at_k", [said(*answers) for answers in items])
    assert [row["k"] for row in rows] == ["1", "2", "4", "5", "6"]
    for row in rows:
        subsets = [drawn for answers in items if (drawn := list(combinations(answers, int(row["k"]))))]
        shares = [sum(7 in subset for subset in drawn) / len(drawn) for drawn in subsets]
        assert float(row["percent"]) == pytest.approx(100 * sum(shares) / len(shares), abs=0.0051)


@pytest.mark.parametrize(
    ("responses", "scores", "winner"),
    [
        (["#### 8", "#### 7", "#### 7.0"], [3, 2, 1], "majority_vote"),
        (["#### 8", "#### 7", "#### 8"], [1, 3, 2], "verifier"),
        (["3 + 4 = 8\n#### 8", "", "3 + 4 = 7\n#### 7"], [3, 2, 1], "step_check"),
    ],
)
def test_each_way_of_choosing_can_win_alone(table, responses, scores, winner):
    log = [{"gold": "7", "response": responses, "score": scores}]
    (row,) = table("chosen_samples", log, "--verifier-column", "score")
    assert {way for way, percent in row.items() if percent == "100.0"} == {winner, "any_sample"}


def test_a_rule_can_reverse_a_ranking(table):
    rows = [said(answer, model="neat") for answer in (7, 8)] + [said("7.00", model="exact")] * 2
    changes = table("rank_changes", rows, "--rule", "strict")
    assert [(row["model"], row["rank_by_rule"], row["rank_by_mathaudit"]) for row in changes] == [
        ("exact", "2", "1"),
        ("neat", "1", "2"),
    ]


def test_a_mismatch_is_kept_apart_from_a_rules_errors(table):
    rows = [said(answer, model="a-marked") for answer in (7, 8, "7.00")]
    rows += [said(7, model="a-json") | {"response": '{"answer": 7}'}] * 3

    def cells(name, *columns):
        return [tuple(row[column] for column in columns) for row in table(name, rows, "--rule", "strict")]

    assert cells("rank_changes", "model") == []
    assert cells("family_gains", "mismatch", "gain") == [("false", "33.34"), ("true", "100.0")]
    assert cells("flip_causes", "mismatch", "flips") == [("false", "1"), ("true", "3")]


@pytest.mark.parametrize("joined_on", ["question", "item"])
def test_labels_revise_and_remove(table, saved, joined_on):
    originals = saved("test.jsonl", [{"question": f"Q {n}?", "answer": "#### 7"} for n in range(3)])
    labels = [
        {"question": "Q 0?", "answer": "#### 7", "cleaning_status": "consensus"},
        {"question": "Q  1? ", "answer": "#### 8", "cleaning_status": "revised"},
    ]
    options = "--labels", saved("labels.jsonl", labels), "--originals", originals
    log = [said(answer, question=f"Q {n}?" * (joined_on == "question")) for n, answer in enumerate([7, 8, 9])]
    (row,) = table("labelled_scores", log, *options)
    assert list(row.values())[2:] == [joined_on, "3", "33.33", "2", "50.0", "100.0"]

    others = [said(7, gold="6", question="Another?" * (joined_on == "question"))]
    with pytest.raises(BadInput, match="fit no log"):
        table("labelled_scores", others, *options)


def test_two_runs_of_a_model_are_not_pooled(saved):
    summary = grade(saved("a/run.jsonl", [said(7)]), saved("b/run.jsonl", [said(8)]))
    assert "run (log 2)" in summary and "Pass@k" not in summary


def test_the_log_is_never_overwritten(saved):
    log = saved("log.jsonl", [said(7)])
    with pytest.raises(BadInput, match="is an input"):
        grade(log, "--output", log)


@pytest.mark.parametrize(
    ("reply", "wrong"),
    [
        (json.dumps({"reasoning": "So 3 \N{MULTIPLICATION SIGN} 4 = 13\n2 + 2 = 4", "answer": "4"}), 1),
        (json.dumps({"reasoning": "So 3 + 4 = 7\n2 + 2 = 4", "answer": "4"}), 0),
        (r'{"reasoning": "So $3 \times 4 = 13$.", "answer": "4"}', 1),
        (json.dumps({"reasoning": r"So $3 \times 4 = 13$.", "answer": "4"}), 1),
        ("<think>3 + 4 = 8</think>3 + 4 = 7", 0),
    ],
)
def test_steps_are_read_from_the_working(reply, wrong):
    assert wrong_steps_in(reply) == wrong


def test_a_family_is_the_first_word_of_a_name():
    names = ["Qwen/Qwen2.5-7B", "meta-llama/Meta-Llama-3-8B", "gpt-4o", "o1-mini"]
    assert list(map(family_of, names)) == ["qwen", "llama", "gpt", "o1"]
