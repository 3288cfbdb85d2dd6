import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.logs.read import read_replies
from mathaudit.robustness.probes import probe_logs, probe_scores

TEXT = {"mathaudit_probe": "loglikelihood", "original_id": 0, "text": "café"}
HALF = {"mathaudit_probe": "completion", "original_id": 0, "start": "Ida has", "rest": "3  figs.\nHow many?"}


def lm_eval(item, *results):
    return [{"doc_id": n, "doc": item | {"original_id": n}, "resps": [[r]]} for n, r in enumerate(results)]


def inspect(model, *samples):
    return {"version": 2, "status": "success", "eval": {"model": model, "task": "t"}, "samples": samples}


def scores(*paths, model=None):
    return probe_scores(probe_logs(paths), model)


def test_a_completion_is_verbatim_only_with_every_word(saved):
    said = " 3 figs. How many? 3", "Sure: Ida has 3 figs. How many?", "4 figs. How many?", "3 figs.", ""
    (score,) = scores(saved("m/samples_t.jsonl", lm_eval(HALF, *said)))
    assert score == ("m", 5, None, 2, 0, 5)


def test_likelihood_is_per_character_and_never_guessed(saved, capsys):
    (score,) = scores(saved("m/samples_t.jsonl", lm_eval(TEXT, "-2.0", "-6.0", "nan", "-inf")))
    assert score == ("m", 2, -1, None, 2, 0)
    assert capsys.readouterr().err.endswith(": 2\n")


@pytest.mark.parametrize(
    ("model", "tokens", "expected"),
    [
        ("vllm-completions/m", 2, -0.75),
        ("vllm/m", 2, None),
        ("vllm-completions/m", 0, None),
        ("hf/m", 0, None),
    ],
)
def test_inspect_gives_a_likelihood_only_of_a_raw_prompt(saved, capsys, model, tokens, expected):
    choice = {"prompt_logprobs": {"content": [{"logprob": -1.5}] * tokens}}
    (score,) = scores(saved("log.json", inspect(model, {"metadata": TEXT, "output": {"choices": [choice]}})))
    assert score.loglikelihood == expected
    assert ("vllm-completions" in capsys.readouterr().err) == (expected is None)


def test_a_failed_completion_is_not_counted(saved):
    failed = {"metadata": HALF, "error": {"message": "timed out"}}
    done = {"metadata": HALF | {"original_id": 1}, "output": {"completion": HALF["rest"]}}
    assert scores(saved("log.json", inspect("m", failed, done))) == [("m", 1, None, 1, 0, 1)]


def test_one_name_joins_two_logs_but_never_two_runs(saved):
    a, b = saved("a/samples_t.jsonl", lm_eval(TEXT, "-4")), saved("b/samples_t.jsonl", lm_eval(HALF, "no"))
    assert scores(a, a.parent, b, model="m") == [("m", 1, -1, 0, 1, 1)]
    with pytest.raises(BadInput, match="a second run"):
        scores(a, saved("a/samples_u.jsonl", lm_eval(TEXT, "-8")))


def test_other_logs_are_no_probes(saved):
    with pytest.raises(BadInput, match="found no log"):
        scores(saved("m/samples_t.jsonl", lm_eval({}, "8")))


def test_a_table_may_name_its_originals(saved):
    log = saved(
        "m.csv", "gold,response,Original_ID,instance,kind\n8,8,3.0,1,noop\n8,8,3,,original\n8,8,x-1,,\n"
    )
    found = [(reply.original_id, reply.instance, reply.kind) for reply in read_replies(log)]
    assert found == [(3, 1, "noop"), (3, None, "original"), (None, None, None)]


def test_only_listed_items_are_summed(saved):
    logs = probe_logs([saved("m/samples_t.jsonl", lm_eval(TEXT, "-2.0", "-6.0", "-10.0"))])
    assert probe_scores(logs, items={1, 2}) == [("m", 2, -2, None, 2, 0)]
    with pytest.raises(BadInput, match="--items"):
        probe_scores(logs, items={3})
