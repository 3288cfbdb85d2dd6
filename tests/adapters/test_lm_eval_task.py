import json
from pathlib import Path

import pytest
import yaml

from mathaudit.adapters.lm_eval_task import INCLUDE_PATH, process_results
from mathaudit.errors import BadInput

TASK = INCLUDE_PATH / "gsm8k_mathaudit.yaml"


@pytest.fixture
def evaluate(installed, tmp_path):
    """Run the shipped task on a local file of sums."""
    evaluator, tasks = installed("lm_eval.evaluator"), installed("lm_eval.tasks")
    files = {}
    for split, numbers in {"test": range(1, 5), "train": range(10, 16)}.items():
        rows = [{"question": f"What is {n} + {n}?", "answer": f"Double {n}.\n#### {2 * n}"} for n in numbers]
        files[split] = str(tmp_path / f"{split}.jsonl")
        Path(files[split]).write_text("".join(json.dumps(row) + "\n" for row in rows))
    local = {
        "include": str(TASK),
        "task": "sums",
        "dataset_path": "json",
        "dataset_name": None,
        "dataset_kwargs": {"data_files": files, "cache_dir": str(tmp_path / "cache")},
    }
    (tmp_path / "sums.yaml").write_text(yaml.safe_dump(local))
    manager = tasks.TaskManager(include_path=[str(INCLUDE_PATH), str(tmp_path)], include_defaults=False)
    assert "gsm8k_mathaudit" in manager.all_tasks
    return lambda model: evaluator.simple_evaluate(
        model, tasks=["sums"], task_manager=manager, torch_random_seed=None, bootstrap_iters=0
    )


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """`datasets` would report even a local load to the Hub."""
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)


def test_the_dummy_model_scores_nothing(evaluate):
    results = evaluate("dummy")
    assert results["results"]["sums"]["mathaudit,none"] == 0
    assert [row["arguments"][0][0].count("Question:") for row in results["samples"]["sums"]] == [6] * 4


def test_right_replies_score_in_any_form(evaluate, installed):
    replies = ["#### 2.00", r"It is $\boxed{4}$, in 2 parts.", "#### 7", "The answer is 8."]

    class Scripted(installed("lm_eval.models.dummy").DummyLM):
        def generate_until(self, requests):
            return [replies[request.doc_id] for request in requests]

    results = evaluate(Scripted())
    assert [row["mathaudit"] for row in results["samples"]["sums"]] == [1, 1, 0, 1]
    assert results["results"]["sums"]["mathaudit,none"] == 0.75


def test_the_task_prompts_as_lm_evals_own(installed):
    original = Path(installed("lm_eval.tasks").__file__).parent / "gsm8k" / "gsm8k.yaml"
    ours, theirs = (yaml.load(file.read_text(), yaml.BaseLoader) for file in (TASK, original))
    differing = {name for name in ours if ours[name] != theirs.get(name)}
    assert differing == {"task", "process_results", "metric_list", "metadata"}


@pytest.mark.parametrize(
    "doc",
    [{"answer": 0}, {"Answer": "0"}, {"target": "0"}, {"answer": "mangled", "solution": r"So \boxed{0}."}],
)
def test_other_tasks_golds_are_found(doc):
    assert [process_results(doc, [reply])["mathaudit"] for reply in ("#### 0", "#### 1")] == [1, 0]


def test_items_without_a_gold_are_refused():
    with pytest.raises(BadInput, match="none of the fields answer"):
        process_results({"question": "What is 1 + 1?"}, ["2"])
