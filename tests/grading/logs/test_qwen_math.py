import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.logs.read import read_replies

ROW = {"idx": 4, "question": "When?", "gt": "7", "code": ["7", "8"], "score": [True, False]}


def name(temperature="0.7", start=0):
    return f"outputs/qwen/math_eval/math/test_qwen25-math-cot_-1_seed0_t{temperature}_s{start}_e-1.jsonl"


def test_samples_with_their_verdicts_and_rewards(saved):
    row = ROW | {"pred_score": [[3.5], [3.25]], "finish_reason": ["stop", "length"]}
    replies = list(read_replies(saved(name(), [row])))
    assert {(r.model, r.task, r.item, r.question) for r in replies} == {("qwen", "math", 4, "When?")}
    assert [(r.sample, r.recorded["recorded"], r.verifier_score, r.cut_off) for r in replies] == [
        (0, True, 3.5, False),
        (1, False, 3.25, True),
    ]


def test_the_gold_is_the_solutions_box_not_its_normalised_form(saved):
    row = ROW | {"gt": "4:30..", "gt_cot": r"So \boxed{\text{4:30 p.m.}}."}
    assert next(read_replies(saved(name(), [row]))).gold == r"\text{4:30 p.m.}"


def test_shards_are_one_run_and_another_temperature_is_not(saved, tmp_path):
    saved(name(), [ROW])
    saved(name(start=5), [ROW | {"idx": 5}])
    saved(name("0.0"), [ROW])
    assert {(reply.model, reply.item) for reply in read_replies(tmp_path)} == {
        ("qwen (qwen25-math-cot t0.7)", 4),
        ("qwen (qwen25-math-cot t0.7)", 5),
        ("qwen (qwen25-math-cot t0.0)", 4),
    }


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"score": [True]}, "'score' needs one value for each of 2 replies"),
        ({"code": None}, "'code' is not a list"),
        ({"pred_score": [[1, 2], [3, 4]]}, "'pred_score' holds .* not a number"),
    ],
)
def test_a_damaged_row_is_named(saved, damage, cause):
    with pytest.raises(BadInput, match=f"line 2: {cause}"):
        list(read_replies(saved(name(), [ROW, ROW | damage])))


def test_a_real_file(shared):
    replies = list(read_replies(shared / "samples/qwen-math"))
    assert (len(replies), sum(reply.recorded["recorded"] for reply in replies)) == (800, 728)
    assert all(reply.verifier_score is not None for reply in replies)
    assert replies[0].recorded_answers == {"recorded": "420"}
