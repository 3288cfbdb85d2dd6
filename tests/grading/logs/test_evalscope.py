import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.logs.read import read_replies

QUESTION = "Ann has 3 pens.\n\nHow many has she after buying 4?"
ASK = "\nPlease reason step by step, and put your final answer within \\boxed{}."
SHOTS = "Here are some examples of how to solve similar problems:\n\n"
REVIEWS, PREDICTIONS = (f"run/{folder}/tiny/gsm8k_main.jsonl" for folder in ("reviews", "predictions"))


def review(index, group=0, text="7", prompt=QUESTION + ASK):
    score = {"value": {"accuracy": float(text == "7")}, "prediction": text, "main_score_name": "accuracy"}
    return {
        "index": index,
        "target": ["7"],
        "messages": [{"role": "user", "content": prompt}, {"role": "assistant", "content": text}],
        "sample_score": {"score": score, "sample_id": index, "group_id": group, "sample_metadata": None},
    }


def prediction(index, reason="stop"):
    return {"index": index, "model": "org/tiny", "model_output": {"choices": [{"stop_reason": reason}]}}


@pytest.mark.parametrize("named", ["", "run", "run/reviews/tiny", "run/predictions", REVIEWS, PREDICTIONS])
def test_a_run_is_read_once_from_any_of_its_folders_or_files(saved, tmp_path, named):
    saved(REVIEWS, [review(2, 1), review(1, text="We add"), review(0)])
    saved(PREDICTIONS, [prediction(1, "max_tokens"), prediction(0), prediction(2)])
    replies = list(read_replies(tmp_path / named))
    assert {(r.model, r.task, r.gold, r.question) for r in replies} == {("org/tiny", "gsm8k", "7", QUESTION)}
    assert [(r.item, r.sample, r.cut_off, r.recorded["recorded"]) for r in replies] == [
        (0, 0, False, True),
        (0, 1, True, False),
        (1, 0, False, True),
    ]


@pytest.mark.parametrize(
    ("prompt", "question"),
    [
        (f"{SHOTS}One?\n\nReasoning:\nSo.\n\nANSWER: \\boxed{{1}}\n\n{QUESTION}{ASK}", QUESTION),
        (f"{SHOTS}Problem:\nOne?\nSolution:\n1\nProblem:\n{QUESTION}\n{ASK}\n", QUESTION),
        (f"Solve the following math problem.\n\n{QUESTION}\n\nRemember to put your answer in.", QUESTION),
        (f"{SHOTS}One? 1\n\n{QUESTION}{ASK}", ""),
    ],
)
def test_the_question_is_the_prompt_without_shots_or_instructions(saved, prompt, question):
    assert next(read_replies(saved(REVIEWS, [review(0, prompt=prompt)]))).question == question


def test_the_report_tells_the_benchmark_from_the_subset(saved):
    saved("run/reports/tiny/olympiad_bench.json", {"dataset_name": "olympiad_bench"})
    (reply,) = read_replies(saved("run/reviews/tiny/olympiad_bench_OE_TO.jsonl", [review(0)]))
    assert (reply.task, reply.subject) == ("olympiad_bench", "OE_TO")


def test_a_resumed_run_keeps_its_last_review_and_says_what_is_missing(saved, capsys):
    saved(PREDICTIONS, [prediction(0), prediction(1)])
    (reply,) = read_replies(saved(REVIEWS, [review(0, text="6"), review(0)]))
    assert reply.response == "7"
    assert "left out 1 of 2 predictions" in capsys.readouterr().err


def test_the_layout_before_release_1(saved, tmp_path):
    said = {"message": {"role": "assistant", "content": "We add"}, "finish_reason": "length"}
    item = {"question": QUESTION, "answer": "3 + 4\n#### 7"}
    row = {"index": 3, "model": "tiny", "answer_id": "a", "subset_name": "main", "raw_input": item}
    saved(PREDICTIONS, [row | {"choices": [said]}])
    reviewed = said | {"review": {"gold": "7", "pred": "", "result": False}}
    saved(REVIEWS, [row | {"choices": [reviewed] * 2, "reviewed": True}])
    assert [
        (r.item, r.sample, r.gold, r.question, r.cut_off, r.recorded) for r in read_replies(tmp_path)
    ] == [(3, sample, "7", QUESTION, True, {"recorded": False}) for sample in (0, 1)]


def test_faults_are_named(saved):
    with pytest.raises(BadInput, match="the golds are in its reviews"):
        list(read_replies(saved(PREDICTIONS, [prediction(0)])))
    with pytest.raises(BadInput, match=r"reviews.*line 2: has no field 'sample_score'"):
        list(read_replies(saved(REVIEWS, [review(0), {"index": 1}])))
    saved(PREDICTIONS, [prediction(0), prediction("x")])
    with pytest.raises(BadInput, match=r"predictions.*line 2: 'index' holds 'x'"):
        list(read_replies(saved(REVIEWS, [review(0)])))


def test_a_real_run(shared):
    replies = list(read_replies(shared / "samples/evalscope"))
    assert len({reply.item for reply in replies}) == len(replies) == 43
    assert {(r.model, r.task, r.recorded["recorded"]) for r in replies} == {("qwen3-max", "math_500", True)}
    assert not any("**User**" in r.question or "step by step" in r.question for r in replies)
    assert all(reply.recorded_answers["recorded"] for reply in replies)
