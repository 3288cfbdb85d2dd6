import json
import zipfile
from copy import deepcopy
from random import Random

import pytest
from click.testing import CliRunner

from mathaudit.cli import commands
from mathaudit.errors import BadInput
from mathaudit.grading.logs.read import read_replies

DATE = "2025-01-02T03-04-05.678"
SAMPLES = f"samples_gsm8k_{DATE}.jsonl"
STRICT, FLEXIBLE = "lm-eval-0.4.13-strict", "lm-eval-0.4.13-flexible"
RESULTS = {
    "results": {},
    "versions": {},
    "configs": {"gsm8k": {}},
    "model_name": "maker/small",
    "n-samples": {"gsm8k": {"effective": 2}},
}
ZEROEVAL = {"session_id": "s", "id": "gsm-#4", "generator": "m", "dataset": "gsm", "answer": "# 8"}


def lm_eval_row(item=0, **fields):
    row = {"doc_id": item, "doc": {"question": "Twice 4?"}, "target": "4 + 4\n#### 8", "resps": [["So 8"]]}
    return row | fields


def inspect_sample(name, **fields):
    output = {"choices": [{"message": {"role": "assistant", "content": "So 8"}, "stop_reason": "stop"}]}
    sample = {"id": name, "epoch": 1, "input": "Twice 4?", "target": "8", "output": output}
    return sample | {"scores": {"match": {"value": "C"}}} | fields


def inspect_log(*samples, status="success", **spec):
    scorers = [{"name": "match", "options": {"numeric": True}}]
    spec = {"task": "evals/gsm8k", "model": "m", "scorers": scorers} | spec
    return {"version": 2, "status": status, "eval": spec, "samples": list(samples)}


@pytest.mark.parametrize("filters", [({}, {}), ({"filter": "strict-match"}, {"filter": "flexible-extract"})])
def test_lm_eval_gives_a_reply_once_with_each_filters_verdict(saved, filters):
    rows = [lm_eval_row(item, exact_match=at, **named) for at, named in enumerate(filters) for item in (1, 0)]
    found = [(reply.item, reply.gold, reply.recorded) for reply in read_replies(saved(SAMPLES, rows))]
    assert found == [(item, "8", {STRICT: False, FLEXIBLE: True}) for item in (0, 1)]


@pytest.mark.parametrize(
    ("arguments", "model_args", "cut_off"),
    [
        ({"gen_args_0": {"arg_1": {"until": ["Q:"]}}}, "", [False, True]),
        ({"gen_args_0": {"arg_1": {"max_gen_toks": 64}}}, "max_gen_toks=256", [True, False]),
        ([["Twice 4?", {"max_new_tokens": 64}]], "", [True, False]),
        ([["Twice 4?", {}]], "model=m,max_gen_toks=64", [True, False]),
        ([["Twice 4?", {}]], {"max_gen_toks": 64}, [True, False]),
        ([["Twice 4?", {"max_gen_toks": "many"}]], "", [False, False]),
        (None, "", [False, False]),
    ],
)
def test_lm_eval_limit_is_the_requests_or_the_models_or_the_default(saved, arguments, model_args, cut_off):
    saved(f"results_{DATE}.json", RESULTS | {"config": {"model_args": model_args}})
    rows = [lm_eval_row(at, resps=[["word " * n]], arguments=arguments) for at, n in enumerate((64, 256))]
    assert [reply.cut_off for reply in read_replies(saved(SAMPLES, rows))] == cut_off


def test_lm_eval_repeats_are_samples_but_padding_is_not(saved):
    rows = [lm_eval_row(0, resps=[["a", "b"]]), lm_eval_row(1, resps=[["c", "d", "padding"]])]
    found = [(reply.sample, reply.response) for reply in read_replies(saved(SAMPLES, rows))]
    assert found == [(0, "a"), (1, "b"), (0, "c"), (1, "d")]


@pytest.mark.parametrize("box", ["\\boxed", "\\fbox"])
def test_a_math_gold_comes_from_the_solution(saved, box):
    row = lm_eval_row(doc={"solution": f"So ${box}{{y = 2x}}$."}, target="2x", exact_match=1)
    (reply,) = read_replies(saved(f"samples_minerva_math_algebra_{DATE}.jsonl", [row]))
    assert (reply.gold, reply.recorded) == ("y = 2x", {"lm-eval-0.4.5-minerva": True})


def test_lm_eval_results_name_the_model_and_show_missing_items(saved, capsys):
    results = saved(f"results_{DATE}.json", RESULTS)
    (reply,) = read_replies(saved(SAMPLES, [lm_eval_row()]))
    assert reply.model == "maker/small"
    assert "only 1 of the 2 items" in capsys.readouterr().err
    with pytest.raises(BadInput, match="only lm-eval's totals"):
        list(read_replies(results))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (lm_eval_row(resps=[["So 9"]]), "doc_id 0 comes again with another reply"),
        (lm_eval_row(10**30), "'doc_id' holds .* not an item number"),
        (lm_eval_row(1, resps="So 8"), "'resps' is not a list"),
        (lm_eval_row(1, resps=[[["-1.5", "False"]]]), "'resps' holds no generated text"),
        ({"doc_id": 1}, "has no field 'resps'"),
    ],
)
def test_a_bad_lm_eval_row_is_named(saved, row, message):
    with pytest.raises(BadInput, match=f"line 2: {message}"):
        list(read_replies(saved(SAMPLES, [lm_eval_row(), row])))


@pytest.mark.parametrize("order", [list, sorted, reversed])
def test_inspect_replies_come_in_the_datasets_order_whatever_that_of_the_keys(saved, order):
    log = inspect_log(inspect_sample("a"), inspect_sample("b"), dataset={"sample_ids": ["b", "a"]})
    replies = read_replies(saved("log.json", {key: log[key] for key in order(log)}))
    assert [(r.item, r.id, r.task, r.response) for r in replies] == [
        (0, "b", "gsm8k", "So 8"),
        (1, "a", "gsm8k", "So 8"),
    ]


@pytest.mark.parametrize(
    ("release", "rule"), [("0.3.130", "0.3.130"), ("0.3.285", "0.3.285"), ("0.4.0", "0.3.298")]
)
def test_inspects_release_chooses_the_rule(saved, release, rule):
    (reply,) = read_replies(
        saved("log.json", inspect_log(inspect_sample(1), packages={"inspect_ai": release}))
    )
    assert reply.recorded == {f"inspect-{rule}-numeric": True}


def test_inspect_attachments_and_nan_are_read(saved):
    sample = inspect_sample(1, output={"completion": "attachment://ab"}, attachments={"ab": "NaN or 8"})
    (reply,) = read_replies(saved("log.json", inspect_log(sample | {"total_time": float("nan")})))
    assert reply.response == "NaN or 8"


def test_failed_inspect_samples_are_left_out_aloud(saved, capsys):
    failed = inspect_sample(1, error={"message": "overloaded"}, scores=None, output={})
    (reply,) = read_replies(saved("log.json", inspect_log(failed, inspect_sample(2), status="error")))
    said = capsys.readouterr().err
    assert reply.item == 1
    assert "left out, as in Inspect's score: 1" in said
    assert "did not finish" in said


def test_a_folder_leaves_out_what_cannot_be_graded_or_is_repeated(saved, tmp_path, capsys):
    saved(SAMPLES, [lm_eval_row()])
    saved(f"results_{DATE}.json", RESULTS)
    saved(f"samples_choices_{DATE}.jsonl", [lm_eval_row(resps=[[["-1.5", "False"]]])])
    saved("regraded/flips.csv", "item,gold\n0,8\n")
    saved("b.json", inspect_log(inspect_sample(1), task_id="t", created="2025-01-01"))
    saved("a.json", inspect_log(inspect_sample(1), inspect_sample(2), task_id="t", created="2025-01-02"))
    found = [(reply.model, reply.item, reply.sample) for reply in read_replies(tmp_path)]
    assert found == [("m", 0, 0), ("m", 1, 0), ("maker/small", 0, 0)]
    said = capsys.readouterr().err
    assert all(f"left out {tmp_path / name}" in said for name in ("samples_choices", "regraded", "b.json"))


def test_zeroeval(saved):
    replies = read_replies(saved("m.json", json.dumps([ZEROEVAL | {"output": ["a", "b"]}])))
    assert [reply[:6] for reply in replies] == [
        (4, 0, "8", "a", "m", "gsm8k"),
        (4, 1, "8", "b", "m", "gsm8k"),
    ]


@pytest.fixture
def logs(saved, tmp_path):
    log = inspect_log(inspect_sample(1))
    with zipfile.ZipFile(tmp_path / "log.eval", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.json", json.dumps(log | {"samples": None}))
        archive.writestr("samples/1_epoch_1.json", json.dumps(log["samples"][0]))
    zeroeval = saved("m.json", json.dumps([ZEROEVAL | {"output": ["a"]}]))
    return [tmp_path / "log.eval", saved("log.json", log), saved(SAMPLES, [lm_eval_row()]), zeroeval]


def test_a_log_cut_short_is_refused(logs):
    for path in logs:
        assert len(list(read_replies(path))) == 1
        whole = path.read_bytes()
        for size in range(0, len(whole) - 10, 7):
            path.write_bytes(whole[:size])
            with pytest.raises(BadInput, match=path.name):
                list(read_replies(path))


def test_a_damaged_archive_is_refused_or_unchanged(logs):
    path, random = logs[0], Random(0)
    whole, expected, refused = path.read_bytes(), list(read_replies(path)), 0
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + random.randbytes(1) + whole[at + 1 :])
        try:
            assert list(read_replies(path)) == expected
        except BadInput:
            refused += 1
    assert refused > len(whole) / 2


def misshapen(value):
    """Copies in which one value, at any depth, has another type."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for other in (None, 1.5, "x", [], [[1]], {"a": 1}, *misshapen(value[key])):
                copy = deepcopy(value)
                copy[key] = other
                yield copy


@pytest.mark.parametrize("log", [inspect_log(inspect_sample(1)), lm_eval_row(), ZEROEVAL | {"output": ["a"]}])
def test_a_misshapen_log_gives_sound_replies_or_a_message(saved, log):
    for each in misshapen(log):
        try:
            replies = list(read_replies(saved("log.json", each)))
        except BadInput as error:
            assert "log.json" in str(error)
        else:
            assert {tuple(map(type, reply[:7])) for reply in replies} == {(int, int, *[str] * 5)}


def test_published_math_logs_keep_the_gold_that_their_target_lost(shared):
    (path,) = (shared / "samples/lm-eval/minerva_math").glob("samples_*precalc*")
    rows = sorted(map(json.loads, path.read_bytes().splitlines()), key=lambda row: row["doc_id"])
    pairs = list(zip(read_replies(path), rows, strict=True))
    assert all([*reply.recorded.values()] == [row["exact_match"]] for reply, row in pairs)
    alone = [(reply.gold, row) for reply, row in pairs if row["doc"]["solution"].count("\\boxed") == 1]
    assert all(gold in row["doc"]["solution"] for gold, row in alone)
    assert any(gold != row["target"] for gold, row in alone)


@pytest.mark.parametrize(
    ("task", "version", "release", "rule"),
    [
        ("minerva_math_algebra", 3.0, "0.4.12", "0.4.5-minerva"),
        ("minerva_math_algebra", 3.1, "0.4.12", "0.4.13-minerva"),
        ("minerva_math_algebra", None, "0.4.9.1", "0.4.5-minerva"),
        ("minerva_math_algebra", None, "0.4.13", "0.4.13-minerva"),
        ("minerva_math_algebra", None, None, "0.4.13-minerva"),
        ("leaderboard_math_algebra_hard", 1.0, None, "0.4.5-minerva"),
        ("leaderboard_math_algebra_hard", 2.0, None, "0.4.8-leaderboard"),
    ],
)
def test_lm_evals_version_chooses_the_math_rule(saved, capsys, task, version, release, rule):
    saved(f"results_{DATE}.json", RESULTS | {"versions": {task: version}, "lm_eval_version": release})
    (reply,) = read_replies(
        saved(f"samples_{task}_{DATE}.jsonl", [lm_eval_row(exact_match=1, math_verify=1)])
    )
    assert reply.recorded[f"lm-eval-{rule}"]
    assert ("lm-eval is unknown" in capsys.readouterr().err) == (not version and not release)


def test_lm_evals_printed_list_of_targets_is_a_list(saved):
    (reply,) = read_replies(saved(SAMPLES, [lm_eval_row(doc={"any": ["7", "8"]}, target="['7', '8']")]))
    assert (reply.gold, reply.other_golds) == ("7", ("8",))


@pytest.mark.parametrize(
    ("first", "recorded"),
    [
        ({}, {"recorded": False, "inspect-0.3.298-numeric": True}),
        ({"numeric": True}, {"inspect-0.3.298-numeric": False, "recorded:match1": True}),
    ],
)
def test_a_second_scorer_of_a_kind_has_its_own_options(saved, first, recorded):
    scorers = [{"name": "match", "options": options} for options in (first, {"numeric": True})]
    sample = inspect_sample(1, scores={"match": {"value": "I"}, "match1": {"value": "C"}})
    (reply,) = read_replies(saved("log.json", inspect_log(sample, scorers=scorers)))
    assert reply.recorded == recorded


def test_uneven_epochs_are_averaged_before_samples_are(saved):
    right = [inspect_sample(1, epoch=n) for n in range(1, 5)]
    refused = [inspect_sample(2, epoch=n, scores={"match": {"value": "I"}}) for n in range(1, 4)]
    log = saved("log.json", inspect_log(*right, *refused, config={"epochs_reducer": ["max"]}))
    done = CliRunner().invoke(commands, ["grade", str(log), "-j1", "--max-difference", "45"])
    assert "records 50.00%" in " ".join(done.stdout.split()) and "57.14" not in done.stdout
    assert "epochs by 'max'" in done.stderr
    assert done.exit_code == 1 and "50.00 points higher" in f"{done.stderr} {done.exception}"
