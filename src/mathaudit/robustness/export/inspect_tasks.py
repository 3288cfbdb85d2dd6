"""Inspect tasks for the items in this folder. Items' text goes through no template."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, match, perplexity, scorer
from inspect_ai.solver import TaskState

FOLDER = Path(__file__).resolve().parent
SETTINGS = json.loads((FOLDER / "export.json").read_bytes())
CONTINUE = "This is the first half of a math problem. Write the rest word for word. Do not solve it.\n\n"


def _items(part: str) -> Iterator[dict[str, Any]]:
    return map(json.loads, (FOLDER / f"{part}.jsonl").read_bytes().splitlines())


def _task(part: str, samples: list[Sample], judge: Scorer, **config: Any) -> Task:
    return Task(
        dataset=samples,
        scorer=judge,
        config=GenerateConfig(temperature=0, **config),
        name=f"{SETTINGS['name']}_{part}",
        metadata={"shots": len(SETTINGS["shots"]) if part in ("original", "variants") else 0},
    )


def _solving(part: str) -> Task:
    before, after = SETTINGS["prompt"]
    samples = [
        Sample(f"{before}{item['question']}{after}", target=item["gold"], metadata=item)
        for item in _items(part)
    ]
    limit = SETTINGS["max_tokens"]
    return _task(part, samples, match(numeric=True), stop_seqs=["Question:"], max_tokens=limit)


@task
def original() -> Task:
    return _solving("original")


@task
def variants() -> Task:
    return _solving("variants")


@task
def loglikelihood() -> Task:
    """Needs a provider that scores a raw prompt, such as vllm-completions."""
    samples = [Sample(item["text"], metadata=item) for item in _items("loglikelihood")]
    return _task("loglikelihood", samples, perplexity(), max_tokens=1, prompt_logprobs=1)


@scorer(metrics=[accuracy()])
def verbatim() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        found = " ".join(target.text.split()) in " ".join(state.output.completion.split())
        return Score(value=CORRECT if found else INCORRECT)

    return score


@task
def completion(instruct: bool = True) -> Task:
    """A chat model must be asked to continue. For a base model, pass `-T instruct=false`."""
    samples = [
        Sample((CONTINUE if instruct else "") + item["start"], target=item["rest"], metadata=item)
        for item in _items("completion")
    ]
    return _task("completion", samples, verbatim(), max_tokens=SETTINGS["completion_tokens"])
