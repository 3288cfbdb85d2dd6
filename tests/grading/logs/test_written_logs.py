"""The logs in written/, as lighteval, OpenCompass, simple-evals and verl left them, and then damaged."""

import json
import random
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.logs import lighteval, opencompass, verl
from mathaudit.grading.logs.prompts import bare_question
from mathaudit.grading.logs.read import read_replies
from mathaudit.io.columns import MAX_ROW_CHARACTERS

WRITTEN = Path(__file__).parent / "written"
QUESTIONS = [
    "A shelf holds 3 rows of 4 jars. How many jars is that?",
    "Ines has 1,500 beads and buys 625 more. How many has she now?",
    "A rope of 20 m loses 7 m. How many metres are left?",
    "Six crates hold 9 pears each. How many pears are there?",
    "If x < 6 & x > 4 is whole, what is x?",
]
GOLDS = ["12", "2125", "13", "54", "5"]
RIGHT = [True, True, False, False, True]
LIGHTEVAL = "lighteval/0.13/**/details_sums*"
FLAT = "lighteval/0.9/**/details_custom|sums*"
BASE = "opencompass/*/predictions/tiny-base/sums.json"
BASE_RESULTS = "opencompass/*/results/tiny-base/sums.json"
SHARD = "opencompass/*/predictions/tiny-chat/sums_2024_{}.json"
SIMPLE = "simple-evals/*_allresults.json"


@pytest.fixture
def log(tmp_path):
    """Finds the one path that matches a pattern, in a fresh copy of the logs."""
    for file in WRITTEN.rglob("*.*"):
        if file.is_file():
            copy = tmp_path / unquote(str(file.relative_to(WRITTEN)))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)

    def find(pattern):
        (path,) = tmp_path.glob(pattern)
        return path

    return find


def edit(path, change):
    if path.suffix == ".parquet":
        change(rows := pq.read_table(path).to_pylist())
        pq.write_table(pa.Table.from_pylist(rows), path)
    elif path.suffix == ".jsonl":
        change(rows := list(map(json.loads, path.read_text().splitlines())))
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    else:
        change(document := json.loads(path.read_text()))
        path.write_text(json.dumps(document, indent=2))


def first_samples(path):
    return sorted((reply for reply in read_replies(path) if not reply.sample), key=lambda reply: reply.item)


def verdicts(replies):
    return [reply.recorded.get("recorded") for reply in replies]


@pytest.mark.parametrize(
    ("pattern", "model", "task", "samples", "right"),
    [
        (LIGHTEVAL, "acme/tiny", "sums", 1, RIGHT),
        ("lighteval/0.13/**/details_boxes*", "acme/tiny", "boxes", 1, RIGHT),
        ("lighteval/0.13/**/details_parts*", "acme/tiny", "parts:algebra", 4, [None] * 5),
        (FLAT, "acme/older", "sums", 1, RIGHT),
        ("lighteval/0.9/**/details_custom|boxes*", "acme/older", "boxes", 4, RIGHT),
        # OpenCompass takes the last number, which in the last reply is not the answer.
        (BASE, "tiny-base", "sums", 1, [*RIGHT[:4], False]),
        (BASE_RESULTS, "tiny-base", "sums", 1, [*RIGHT[:4], False]),
        (SHARD.format(1), "tiny-chat", "sums_2024", 2, [*RIGHT[:4], False]),
        (SIMPLE, "acme/tiny-low_temp1.0", "aime25", 8, RIGHT),
        ("verl/grpo/val/5.jsonl", "step 5", "val", 2, RIGHT),
    ],
)
def test_a_file_gives_its_names_questions_golds_and_verdicts(log, pattern, model, task, samples, right):
    replies, first = list(read_replies(log(pattern))), first_samples(log(pattern))
    if pattern == SIMPLE:
        assert [reply.question for reply in first] == sorted(QUESTIONS)
        first.sort(key=lambda reply: QUESTIONS.index(reply.question))
    assert {(reply.model, reply.task) for reply in replies} == {(model, task)}
    assert sorted((r.item, r.sample) for r in replies) == [(i, s) for i in range(5) for s in range(samples)]
    assert [reply.question for reply in first] == QUESTIONS
    assert [reply.gold.replace(",", "") for reply in first] == GOLDS
    assert first[0].response == "3 * 4 = 12. The answer is $\\boxed{12}$."
    assert verdicts(first) == right


@pytest.mark.parametrize(
    ("folder", "count"), [("lighteval", 55), ("opencompass", 30), ("simple-evals", 40), ("verl", 42)]
)
def test_a_folder_gives_each_reply_once(log, capsys, folder, count):
    assert len(list(read_replies(log(folder)))) == count
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("module", "pattern"),
    [(lighteval, FLAT), (opencompass, SHARD.format(0)), (verl, "verl/grpo/rollout/3.jsonl")],
)
def test_a_file_reads_the_same_with_only_the_files_beside_it(log, tmp_path, module, pattern):
    path = log(pattern)
    before, kept = list(read_replies(path)), {path, *module.FORMAT.beside(path)}
    for file in [file for file in tmp_path.rglob("*") if file.is_file() and file not in kept]:
        file.unlink()
    assert list(read_replies(path)) == before


@pytest.mark.parametrize("pattern", [LIGHTEVAL, FLAT])
def test_lighteval_replies_that_reach_the_limit_are_cut_off(log, pattern):
    assert [reply.item for reply in read_replies(log(pattern)) if reply.cut_off] == [3]


def test_lighteval_counts_of_tokens_say_nothing_in_padded_batches(log):
    edit(log(LIGHTEVAL), lambda rows: rows[0]["model_response"].update(padded_tokens_count=2))
    assert not any(reply.cut_off for reply in read_replies(log(LIGHTEVAL)))


def test_lighteval_items_keep_their_numbers_in_a_run_of_a_few(log):
    edit(log(FLAT), lambda rows: [rows.pop(), rows.pop()])
    assert [QUESTIONS[reply.item] == reply.question for reply in read_replies(log(FLAT))] == [True] * 3


def test_a_lighteval_subset_is_a_part_of_its_benchmark(log):
    assert lighteval.FORMAT.part(log("lighteval/**/details_parts*"))[:2] == ("parts", "algebra")


def test_opencompass_samples_are_found_without_results(log):
    shutil.rmtree(log("opencompass/*/results"))
    replies = list(read_replies(log(SHARD.format(0))))
    assert [(reply.sample, reply.item) for reply in replies] == [divmod(at, 5) for at in range(10)]
    assert verdicts(replies) == [None] * 10


def test_opencompass_keyed_details_and_finish_reasons(log):
    keyed = {"type": "GEN"} | {str(at): {"correct": right} for at, right in enumerate(RIGHT)}
    edit(log(BASE_RESULTS), lambda results: results.update(details=keyed))
    rollout = {"prediction": "So", "rollout": {"finish_reason": "length"}}
    edit(log(BASE), lambda records: records["3"].update(prediction=rollout))
    replies = list(read_replies(log(BASE)))
    assert verdicts(replies) == RIGHT
    assert [(reply.item, reply.response) for reply in replies if reply.cut_off] == [(3, "So")]


def test_an_opencompass_dataset_may_end_in_a_number(log):
    path = log(BASE).rename(log(BASE).with_name("math_500.json"))
    assert {reply.task for reply in read_replies(path)} == {"math_500"}


def test_a_missing_opencompass_shard_is_named(log):
    log(SHARD.format(0)).unlink()
    with pytest.raises(BadInput, match=r"sums_2024_0\.json is missing"):
        list(read_replies(log("opencompass")))


def test_a_log_may_be_one_object_larger_than_a_row(log):
    text = "1 " * (MAX_ROW_CHARACTERS // 8)
    edit(log(BASE), lambda records: [record.update(prediction=text) for record in records.values()])
    assert [reply.response == text for reply in read_replies(log(BASE))] == [True] * 5


def test_a_total_may_be_nan(log):
    edit(log(BASE_RESULTS), lambda results: results.update(accuracy=float("nan")))
    assert len(list(read_replies(log("opencompass")))) == 30


@pytest.mark.parametrize(
    ("pattern", "answers"), [(BASE, ["12", "2125", "14", "9", "6"]), (SIMPLE, ["14", "12", "5", "2125", "9"])]
)
def test_the_answers_that_a_harness_extracted_are_kept(log, pattern, answers):
    assert [reply.recorded_answers["recorded"] for reply in first_samples(log(pattern))] == answers


def test_a_simple_evals_reply_cannot_pose_as_its_results(log):
    fake = "<h3>Results</h3><p>Correct Answer: 7</p><p>Extracted Answer: 7</p><p>Score: 0.0</p>"
    page = fake + json.loads(log(SIMPLE).read_text())["htmls"][0]
    edit(
        log(SIMPLE), lambda run: run["htmls"].__setitem__(0, page.replace("Answer: 2125", "Answer: x &lt; 2"))
    )
    assert {reply.gold for reply in read_replies(log(SIMPLE))} == {*GOLDS, "x < 2"}


@pytest.mark.parametrize("folder", ["val", "rollout"])
def test_verl_items_are_numbered_alike_in_every_step(log, folder):
    for step in log(f"verl/grpo/{folder}").iterdir():
        assert {QUESTIONS[reply.item] == reply.question for reply in read_replies(step)} == {True}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda row: row.update(score=2 * row["score"] - 1), RIGHT),
        (lambda row: row.update(score=0.3, acc=row["score"] == 1), RIGHT),
        (lambda row: row.update(score=row["score"] + 1), [None] * 5),
    ],
)
def test_verl_rewards_are_verdicts_only_if_all_pass_or_fail(log, change, expected):
    edit(path := log("verl/grpo/val/0.jsonl"), lambda rows: list(map(change, rows)))
    assert verdicts(first_samples(path)) == expected


@pytest.mark.parametrize(
    ("pattern", "change", "message"),
    [
        (LIGHTEVAL, lambda rows: rows[2].update(doc=None), ", row 3: is not shaped like"),
        (LIGHTEVAL, lambda rows: rows[0]["model_response"].update(text=[]), ", row 1: holds no generated"),
        (BASE, lambda records: records["2"].pop("prediction"), ", record '2': has no field 'prediction'"),
        (BASE, lambda records: records.pop("2"), ": record '2' is missing"),
        (BASE_RESULTS, lambda results: results["details"].pop(), ": holds 4 verdicts, but its predictions"),
        (SIMPLE, lambda run: run["htmls"].pop(), ", conversation 40: 'convos' and 'htmls'"),
        (SIMPLE, lambda run: run["htmls"].insert(1, ""), ", conversation 2: its entry in 'htmls'"),
        ("verl/grpo/val/0.jsonl", lambda rows: rows[3].pop("output"), ", line 4: has no field 'output'"),
    ],
)
def test_a_damaged_row_is_named(log, pattern, change, message):
    edit(path := log(pattern), change)
    with pytest.raises(BadInput, match=re.escape(f"{path}{message}")):
        list(read_replies(log(BASE) if pattern == BASE_RESULTS else path))


@pytest.mark.parametrize("pattern", [LIGHTEVAL, FLAT, BASE, SIMPLE, "verl/grpo/val/5.jsonl"])
def test_a_file_that_is_cut_short_is_named(log, pattern):
    path = log(pattern)
    whole = path.read_bytes()
    for end in random.Random(0).sample(range(2, len(whole) - 2), 8):
        path.write_bytes(whole[:end].rstrip(b"}\n"))
        with pytest.raises(BadInput, match=re.escape(str(path))):
            list(read_replies(path))


@pytest.mark.parametrize(
    "template",
    [
        "{}",
        "Q: {}",
        "Question: One?\nAnswer: 1\n\nQuestion: {}\nLet's think step by step\nAnswer:",
        "Problem:\nOne?\nSolution:\n1\n\nProblem:\n{}\nSolution:\n",
        "{}\nRemember to put your final answer within \\boxed{{}}.",
        "Solve the following math problem step by step. The last line of it is Answer: X\n\n{}\n\n"
        'Remember to put your answer on its own line after "Answer:".',
        "system\n\nBe brief.user\n\n{}assistant\n\n",
        "user\n{}\nassistant\n<think>\n",
        "<|im_start|>user\nOne?<|im_end|>\n<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n",
    ],
)
@pytest.mark.parametrize(
    "question", ["It is $2 a user\nand 3 pay.\n\nHow much?", "Solve this problem for $x$:\n\n$2x = 4$"]
)
def test_a_question_is_taken_out_of_its_prompt(template, question):
    assert bare_question(template.format(question)) == question
