import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.logs.read import read_replies

ROW = {"problem": "What is 3 + 4?", "expected_answer": "7", "generation": "It is 7."}
FOLDER = "llama/eval-results/aime24"


def test_seeded_files_are_samples_and_the_greedy_run_stands_apart(saved, tmp_path):
    for name in ("output", "output-rs0", "output-rs1"):
        saved(f"{FOLDER}/{name}.jsonl", [ROW, ROW | {"problem": "And 2 + 5?"}])
    saved(f"{FOLDER}/metrics.json", {"aime24": {"pass@1": {"symbolic_correct": 100.0}}})
    assert sorted((r.task, r.model, r.item, r.sample) for r in read_replies(tmp_path)) == [
        *(("aime24", "llama", item, sample) for item in (0, 1) for sample in (0, 1)),
        *(("aime24", "llama (greedy)", item, 0) for item in (0, 1)),
    ]


def test_a_greedy_run_alone_has_the_models_name(saved):
    (reply,) = read_replies(saved(f"{FOLDER}/output.jsonl", [ROW | {"finish_reason": "length"}]))
    assert (reply.model, reply.question, reply.gold, reply.cut_off) == ("llama", ROW["problem"], "7", True)


@pytest.mark.parametrize(
    ("said", "recorded"),
    [
        ({}, {}),
        ({"is_correct": False}, {"recorded": False}),
        ({"judgement": "Both are 7.\n**Judgement**: Yes"}, {"recorded": True}),
        ({"judgement": "I cannot tell."}, {}),
        (
            {"symbolic_correct": True, "judgement": "Judgement: No"},
            {"recorded": True, "recorded:judgement": False},
        ),
    ],
)
def test_verdicts(saved, said, recorded):
    (reply,) = read_replies(saved("output.jsonl", [ROW | said]))
    assert reply.recorded == recorded


def test_generations_kept_for_the_judge_are_not_read_twice(saved, tmp_path):
    saved("llama/tmp-eval-results/aime24/output.jsonl", [ROW])
    saved(f"{FOLDER}/output.jsonl", [ROW | {"judgement": "Judgement: Yes"}])
    assert [reply.recorded for reply in read_replies(tmp_path)] == [{"recorded": True}]


def test_a_damaged_row_is_named(saved):
    with pytest.raises(BadInput, match=r"output\.jsonl, line 2: has no field 'generation'"):
        list(read_replies(saved("output.jsonl", [ROW, {"expected_answer": "7"}])))


def test_a_real_file(shared):
    replies = list(read_replies(shared / "samples/nemo-skills/output-rs0.jsonl"))
    assert (len(replies), sum(reply.recorded["recorded"] for reply in replies)) == (50, 31)


@pytest.mark.parametrize(
    ("said", "answers"),
    [
        ({}, {}),
        ({"predicted_answer": None}, {"recorded": ""}),
        ({"predicted_answer": "8"}, {"recorded": "8"}),
    ],
)
def test_the_answer_that_it_extracted(saved, said, answers):
    (reply,) = read_replies(saved("output.jsonl", [ROW | {"is_correct": False} | said]))
    assert reply.recorded_answers == answers
