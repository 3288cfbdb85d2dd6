"""An export, run by the real harnesses from another folder, and its logs read back."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from mathaudit.grading.logs.read import read_replies

MARKUP = '{{ 7 * 7 }} {% raw %} {prompt} "\n- !function os.getcwd: [1] \u2028 café'
ORIGINALS = [
    {"question": f"Ida has 3 jars of 4 figs, each labelled {MARKUP}  in ink. How many figs are there?"},
    {"question": "Bo stacks 5 crates with 6 melons in each before noon. How many melons does he stack?"},
    {"question": "What is 7 * 300?"},
]
for item, (a, b) in zip(ORIGINALS, [(3, 4), (5, 6), (7, 300)], strict=True):
    item["answer"] = f"{a} * {b} = <<{a}*{b}={a * b}>>{a * b}\n#### {a * b:,}"
VARIANTS = [
    {"original_id": 1, "instance": 0, "kind": "both", "question": "Al has 2 and 6.", "answer": "#### 8"},
    {"original_id": 1, "instance": 1, "kind": "noop", "question": "Jo has 9 and 0.", "answer": "#### 9"},
]
SHOT = {"question": f"A sign says {MARKUP}. What is 2 + 3?", "answer": "2 + 3 = <<2+3=5>>5\n#### 5"}
PROMPTS = [
    f"Question: {SHOT['question']}\nAnswer: {SHOT['answer']}\n\nQuestion: {item['question']}\nAnswer:"
    for item in ORIGINALS + VARIANTS
]
TEXTS = [f"{item['question']}\n{item['answer']}" for item in ORIGINALS]


def say(prompt):
    """A model that fails the last variant, and knows the first question by heart."""
    if prompt in PROMPTS:
        return "#### 1" if prompt == PROMPTS[-1] else (ORIGINALS + VARIANTS)[PROMPTS.index(prompt)]["answer"]
    return " ".join(ORIGINALS[0]["question"].split()) + " And so on."


def printed(done, program):
    assert done.returncode == 0, done.stderr
    return [shlex.split(line) for line in done.stdout.splitlines() if line.startswith(program)]


@pytest.fixture(scope="module")
def exported(mathaudit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    for name, rows in {"test": ORIGINALS, "variants": VARIANTS, "train": [SHOT, *ORIGINALS]}.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    arguments = "test.jsonl variants.jsonl --train train.jsonl --shots 1 --name quiz --output"
    return mathaudit("export", *arguments.split(), "Ida's [new] tasks@2", cwd=folder)


@pytest.fixture(scope="module")
def lm_eval_run(installed, exported, tmp_path_factory):
    class Reciter(installed("lm_eval.models.dummy").DummyLM):
        def generate_until(self, requests, disable_tqdm=False):
            return [say(request.args[0]) for request in requests]

        def loglikelihood_rolling(self, requests, disable_tqdm=False):
            return [-(1 + TEXTS.index(request.args[0])) * len(request.args[0]) / 4 for request in requests]

    (command,), logs = printed(exported, "lm_eval"), tmp_path_factory.mktemp("lm-eval")
    tracker = installed("lm_eval.loggers").EvaluationTracker(output_path=str(logs))
    results = installed("lm_eval").simple_evaluate(
        Reciter(),
        model_args="pretrained=mockllm/model",
        tasks=command[command.index("--tasks") + 1].split(","),
        task_manager=installed("lm_eval.tasks").TaskManager(
            include_path=command[command.index("--include_path") + 1], include_defaults=False
        ),
        evaluation_tracker=tracker,
        bootstrap_iters=0,
    )
    samples = results.pop("samples")
    tracker.save_results_aggregated(results, samples)
    for task, rows in samples.items():
        tracker.save_results_samples(task, rows)
    scores = results["results"]
    assert scores["quiz_loglikelihood"]["loglikelihood,none"] == -0.5
    solved = [scores[f"quiz_{part}"]["exact_match,strict-match"] for part in ("original", "variants")]
    return logs, [*solved, scores["quiz_completion"]["verbatim,none"]]


@pytest.fixture(scope="module")
def inspect_run(installed, exported, tmp_path_factory):
    models, logs = installed("inspect_ai.model"), tmp_path_factory.mktemp("inspect")

    def recite(messages, _tools, _choice, config):
        output = models.ModelOutput.from_content("mockllm", say(text := messages[-1].text))
        output.usage = models.ModelUsage()  # Or else the mock fetches a tokenizer.
        if config.prompt_logprobs:
            tokens = [models.Logprob(token=mark, logprob=-(1 + TEXTS.index(text)) / 4) for mark in text]
            output.choices[0].prompt_logprobs = models.Logprobs(content=tokens)
        return output

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("inspect-data")))
        runs = installed("inspect_ai").eval(
            [word for command in printed(exported, "inspect") for word in command if ".py@" in word],
            model=models.get_model("mockllm/model", custom_outputs=recite),
            log_dir=str(logs),
            display="none",
            log_realtime=False,
        )
    metrics = {run.eval.task: run.results.scores[0].metrics for run in runs}
    return logs, [
        metrics[f"quiz_{part}"]["accuracy"].value for part in ("original", "variants", "completion")
    ]


@pytest.fixture(params=["lm_eval_run", "inspect_run"])
def run(request):
    return request.getfixturevalue(request.param)


def rows_of(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_model_sees_each_prompt_as_written(run):
    assert run[1] == [1, 0.5, 0.5]


def test_replies_name_their_originals(run):
    replies = sorted(read_replies(run[0]), key=lambda reply: (reply.task, reply.item))
    assert [(reply.original_id, reply.instance, reply.kind, reply.gold) for reply in replies] == [
        (0, None, "original", "12"),
        (1, None, "original", "30"),
        (2, None, "original", "2,100"),
        (1, 0, "both", "8"),
        (1, 1, "noop", "9"),
    ]
    assert [reply.question for reply in replies] == [item["question"] for item in ORIGINALS + VARIANTS]


def test_grade_reads_the_replies_and_leaves_the_probes(run, mathaudit):
    done = mathaudit("grade", run[0], "--format", "jsonl")
    assert sorted((row["benchmark"], row["item"], row["correct"]) for row in rows_of(done)) == [
        *(("quiz_original", item, True) for item in range(3)),
        ("quiz_variants", 0, True),
        ("quiz_variants", 1, False),
    ]
    assert done.stderr.count("`mathaudit probes` reads") == 2
    assert "the log records" not in done.stderr and "not reproduce" not in done.stderr


def test_probes_give_a_row_a_model(run, mathaudit):
    assert rows_of(mathaudit("probes", run[0], "--format", "jsonl")) == [
        {
            "model": "mockllm/model",
            "items": 3,
            "loglikelihood": -0.5,
            "verbatim": 1,
            "loglikelihood_items": 3,
            "completion_items": 2,
        }
    ]


@pytest.mark.skipif(
    not os.environ.get("MATHAUDIT_HUB_TESTS"),
    reason="downloads distilgpt2: install torch, transformers and accelerate, and set MATHAUDIT_HUB_TESTS=1",
)
def test_the_printed_command_runs_a_real_model(installed, mathaudit, checkout, tmp_path):
    name, sample = "distilbert/distilgpt2", checkout / "config/sample"
    (tmp_path / "variants.jsonl").write_text("\n".join(map(json.dumps, VARIANTS)))
    options = "--train", sample / "train.jsonl", "--shots", 2, "--limit", 3, "--max-tokens", 32
    (command,) = printed(
        mathaudit("export", sample / "test.jsonl", "variants.jsonl", *options, cwd=tmp_path), "lm_eval"
    )
    command = [word.replace("pretrained=MODEL", f"pretrained={name},dtype=float32") for word in command]
    (elsewhere := tmp_path / "elsewhere").mkdir()
    subprocess.run([sys.executable, "-m", *command, "--device", "cpu"], cwd=elsewhere, check=True)

    logs = elsewhere / "mathaudit_logs"
    replies = list(read_replies(logs))
    assert [reply.kind for reply in replies] == ["original"] * 3 + ["both", "noop"]
    assert all(reply.response.strip() and reply.model == name for reply in replies)

    model = installed("transformers").AutoModelForCausalLM.from_pretrained(name, dtype="float32")
    tokenizer = installed("transformers").AutoTokenizer.from_pretrained(name)
    expected = 0
    for line in (sample / "test.jsonl").read_bytes().splitlines()[:3]:
        text = "{question}\n{answer}".format(**json.loads(line))
        tokens = tokenizer(tokenizer.eos_token + text, return_tensors="pt").input_ids
        expected -= model(tokens, labels=tokens).loss.item() * (tokens.shape[1] - 1) / len(text) / 3
    (row,) = rows_of(mathaudit("probes", logs, "--format", "jsonl"))
    assert (row["model"], row["items"], row["verbatim"]) == (name, 3, 0)
    assert row["loglikelihood"] == pytest.approx(expected, abs=1e-4)
