"""Logs written by the harnesses themselves, whose mock models recite GSM8K's example solutions."""

import csv
import json
import os
from hashlib import sha256
from pathlib import Path

import pytest
import yaml

from mathaudit.grading.logs.read import read_replies

ITEMS = 1319
# Inspect's own run of the whole test set takes up to a minute.
INSPECT_ITEMS = ITEMS if os.environ.get("MATHAUDIT_SLOW_TESTS") else 300


@pytest.fixture(scope="module")
def attempts(mirrored):
    """Each test question's solution by the best example model, and the authors' verdict."""
    rows = map(json.loads, mirrored("gsm8k", "example_model_solutions.jsonl").read_bytes().splitlines())
    return {row["question"]: row["175b_verification"] for row in rows}


def recited(attempts, marker):
    """The answer comes in several forms, so that the rules disagree."""
    forms = [marker + "{}", marker + "{}.00", "So it is \\boxed{{{}}}", "The answer is ${}.", marker + "{}"]
    replies = {}
    for at, (question, attempt) in enumerate(attempts.items()):
        working, _, answer = attempt["solution"].rpartition("\nA: ")
        form = forms[at % len(forms) if answer.isdigit() else 0]
        replies[question] = f"{working}\n{form.format(answer)}" if working else answer
    return replies


@pytest.fixture(scope="module")
def lm_eval_run(installed, mirrored, attempts, tmp_path_factory):
    lm_eval, folder = installed("lm_eval"), tmp_path_factory.mktemp("lm-eval")
    replies = recited(attempts, "#### ")

    class Reciter(installed("lm_eval.models.dummy").DummyLM):
        def generate_until(self, requests, disable_tqdm=False):
            return [replies[request.doc["question"]] for request in requests]

    def splits(**_):
        datasets = installed("datasets")
        lines = {name: mirrored("gsm8k", f"{name}.jsonl").read_bytes() for name in ("train", "test")}
        return {n: datasets.Dataset.from_list([*map(json.loads, v.splitlines())]) for n, v in lines.items()}

    task = yaml.safe_load((Path(lm_eval.__file__).parent / "tasks/gsm8k/gsm8k.yaml").read_text())
    tracker = installed("lm_eval.loggers").EvaluationTracker(output_path=str(folder))
    results = lm_eval.simple_evaluate(
        Reciter(),
        model_args="pretrained=maker/reciter",
        tasks=[task | {"custom_dataset": splits}],
        task_manager=installed("lm_eval.tasks").TaskManager(include_defaults=False),
        evaluation_tracker=tracker,
        bootstrap_iters=0,
    )
    samples = results.pop("samples")
    tracker.save_results_aggregated(results, samples)
    tracker.save_results_samples("gsm8k", samples["gsm8k"])
    (log,) = folder.rglob("samples_gsm8k_*.jsonl")
    return log, results["results"]["gsm8k"]


@pytest.fixture(scope="module")
def run_inspect(installed, tmp_path_factory):
    """Run a task on the mock model, which says `replies[question]`."""
    inspect_ai, models = installed("inspect_ai"), installed("inspect_ai.model")

    def run(samples, replies, scorer, stop_reason="stop", **options):
        def recite(messages, *_):
            output = models.ModelOutput.from_content("mockllm", replies[messages[-1].text], stop_reason)
            output.usage = models.ModelUsage()  # Or else the mock fetches a tokenizer.
            return output

        folder = tmp_path_factory.mktemp("inspect")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("inspect-data")))
            (log,) = inspect_ai.eval(
                inspect_ai.Task(dataset=samples, scorer=scorer, name="gsm8k"),
                model=models.get_model("mockllm/model", custom_outputs=recite),
                log_dir=str(folder),
                display="none",
                log_realtime=False,
                log_buffer=ITEMS,
                **options,
            )
        return log

    return run


@pytest.fixture(scope="module")
def inspect_run(installed, run_inspect, mirrored, attempts):
    samples = [
        installed("inspect_ai.dataset").Sample(
            id=f"gsm8k_{sha256(row['question'].encode()).hexdigest()[:8]}",
            input=row["question"],
            target=row["answer"].rpartition("####")[2].strip(),
        )
        for row in map(json.loads, mirrored("gsm8k", "test.jsonl").read_bytes().splitlines())
    ]
    scorer = installed("inspect_ai.scorer").match(numeric=True)
    log = run_inspect(samples[:INSPECT_ITEMS], recited(attempts, "ANSWER: "), scorer)
    zipped, logs = Path(log.location), installed("inspect_ai.log")
    logs.write_eval_log(logs.read_eval_log(zipped), zipped.with_suffix(".json"))
    return zipped, log.results.scores[0].metrics["accuracy"].value


@pytest.fixture
def regrade(mathaudit, attempts, tmp_path):
    """Check the rows against the authors' verdicts, and give the recorded scores by rule."""

    def run(log, items=ITEMS):
        done = mathaudit("grade", log, "--format", "jsonl", "--tables", tmp_path)
        assert done.returncode == 0, done.stderr
        rows = [json.loads(line) for line in done.stdout.splitlines()]
        assert [row["item"] for row in rows] == list(range(items))
        assert [row["correct"] for row in rows] == [attempt["is_correct"] for attempt in attempts.values()][
            :items
        ]
        scores = list(csv.DictReader((tmp_path / "recorded_scores.csv").read_text().splitlines()))
        for score in scores:
            assert (score["replies"], score["verdicts_changed"]) == (str(items), "0")
            assert 0 < int(score["reproduced"]) < sum(row["correct"] for row in rows)
        return {score["rule"]: int(score["reproduced"]) / items for score in scores}

    return run


def test_lm_eval_scores_are_reproduced(lm_eval_run, regrade):
    log, scores = lm_eval_run
    assert len(log.read_bytes().splitlines()) == 2 * ITEMS
    assert regrade(log) == {
        "lm-eval-0.4.13-strict": scores["exact_match,strict-match"],
        "lm-eval-0.4.13-flexible": scores["exact_match,flexible-extract"],
    }


def test_lm_eval_rows_that_name_no_filter_read_the_same(lm_eval_run, tmp_path):
    log, _ = lm_eval_run
    rows = [json.loads(line) for line in log.read_bytes().splitlines()]
    for row in rows:
        del row["filter"], row["metrics"]
    (tmp_path / log.name).write_text("\n".join(map(json.dumps, rows)))
    assert list(read_replies(tmp_path / log.name, model="m")) == list(read_replies(log, model="m"))


@pytest.mark.parametrize("ending", [".eval", ".json"])
def test_inspect_scores_are_reproduced(inspect_run, regrade, ending):
    log, accuracy = inspect_run
    assert regrade(log.with_suffix(ending), INSPECT_ITEMS) == {"inspect-0.3.298-numeric": accuracy}


def test_a_log_and_its_conversion_are_one_run(inspect_run):
    log, _ = inspect_run
    assert list(read_replies(log.parent)) == list(read_replies(log))


@pytest.mark.parametrize("log_format", ["eval", "json"])
def test_inspect_epochs_are_samples(installed, run_inspect, log_format):
    sample = installed("inspect_ai.dataset").Sample
    replies = {"Twice 4?": "Adding, " * 100 + "8", "Twice 5?": "11"}
    log = run_inspect(
        [sample(id="z", input="Twice 4?", target="8"), sample(id="a", input="Twice 5?", target="10")],
        replies,
        installed("inspect_ai.scorer").match(numeric=True),
        stop_reason="max_tokens",
        epochs=2,
        log_format=log_format,
    )
    found = [
        (r.item, r.sample, r.response, r.cut_off, *r.recorded.values()) for r in read_replies(log.location)
    ]
    assert found == [
        (item, epoch, reply, True, item == 0)
        for item, reply in enumerate(replies.values())
        for epoch in range(2)
    ]
