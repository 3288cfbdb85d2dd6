from collections import Counter

import pytest

from mathaudit.keys.shots import Shot, default_shots, inspect_prompts, lm_eval_prompts

LM_EVAL, INSPECT = "lm-eval-0.4.13", "inspect-evals-0.28.0"


def test_gsm8k_shots():
    assert lm_eval_prompts(7473, 1) == [[6374, 3610, 957, 61, 742]]
    assert inspect_prompts(7473, 1) == [[3082, 2184, 5897, 2437, 6330, 819, 3812, 5878, 5302, 5876]]
    shots = list(default_shots(7473, 1319))
    assert Counter(shot.harness for shot in shots) == {LM_EVAL: 4387, INSPECT: 10}
    assert sum(shot.shown_to for shot in shots if shot.harness == LM_EVAL) == 5 * 1319
    assert {shot.shown_to for shot in shots if shot.harness == INSPECT} == {1319}


def test_a_small_train_split_is_shown_whole():
    assert list(default_shots(3, 7)) == [
        Shot(name, item, 7) for name in (LM_EVAL, INSPECT) for item in range(3)
    ]


@pytest.mark.parametrize("sizes", [(0, 5), (5, 0)])
def test_an_empty_split_shows_nothing(sizes):
    assert list(default_shots(*sizes)) == []


@pytest.mark.parametrize(("train_size", "test_size"), [(7473, 1319), (16, 28), (5, 3)])
def test_lm_eval_draws_the_same(installed, train_size, test_size):
    seed = installed("lm_eval.defaults").DEFAULT_OTHER_SEED
    sampler = installed("lm_eval.api.samplers").ContextSampler(list(range(train_size)), rnd=seed)
    assert lm_eval_prompts(train_size, test_size) == [sampler.sample(5) for _ in range(test_size)]


@pytest.mark.parametrize("train_size", [7473, 16, 3])
def test_inspect_draws_the_same(installed, monkeypatch, tmp_path, train_size):
    datasets = installed("datasets")
    split = datasets.Dataset.from_dict({"input": [str(item) for item in range(train_size)]})
    monkeypatch.setattr(datasets, "load_dataset", lambda *_, **__: split)
    monkeypatch.setattr(installed("inspect_ai.dataset._sources.hf"), "inspect_cache_dir", lambda _: tmp_path)
    shots = installed("inspect_ai.dataset").hf_dataset(
        "made-up", split="train", shuffle=True, seed=42, limit=10
    )
    assert inspect_prompts(train_size, 1) == [[int(shot.input) for shot in shots]]
