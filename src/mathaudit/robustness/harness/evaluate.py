"""The process in which lm-eval runs. It reads its order from standard input, and keeps each finished task."""

import json
import logging
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lm_eval import simple_evaluate
from lm_eval.api.registry import get_model
from lm_eval.tasks import TaskManager

from mathaudit.grading.logs.fields import COMPLETION, LOGLIKELIHOOD, PROBES
from mathaudit.robustness.harness.kept import TASK_PREFIX, Asked, keep
from mathaudit.robustness.harness.model import Model
from mathaudit.robustness.harness.redaction import SHORTEST_KEY, without_key

_CONTINUE = "Continue the user's text word for word, as it was first written. Do not answer it."


def evaluate(
    name: str, settings: dict[str, Any], folder: str | None, tasks: str, kept: str, asked: list[Any]
) -> None:
    model, key = Model.model_validate(settings), os.environ["OPENAI_API_KEY"]
    kind, arguments = model.for_lm_eval(name, folder)
    # The endpoint's tokenizer takes its key as an argument. Of a model built here, lm-eval records none.
    loaded = get_model(kind).create_from_arg_obj(arguments | ({"auth_token": key} if key else {}))
    manager = TaskManager(include_path=tasks, include_defaults=False)
    for each in map(Asked.model_validate, asked):
        task = f"{TASK_PREFIX}_{each.task}"
        results = simple_evaluate(
            loaded,
            tasks=[task],
            task_manager=manager,
            bootstrap_iters=0,
            apply_chat_template=model.is_chat or (model.chat_template and each.task not in PROBES),
            system_instruction=_CONTINUE if model.is_chat and each.task == COMPLETION else None,
        )
        samples = results["samples"][task]
        if each.task == LOGLIKELIHOOD and not any(sample["resps"][0][0] for sample in samples):
            sys.exit("it gives no log-probabilities of a prompt; take its tokenizer out of `arguments`")
        for sample in samples if len(key) >= SHORTEST_KEY else ():
            sample |= {field: _redacted(sample[field], key) for field in ("resps", "filtered_resps")}
        # The rest of lm-eval's results describes the machine.
        facts = {fact: results[fact] for fact in ("date", "results", "n-samples")}
        made_by = {"model_sha": results["config"].get("model_sha"), "lm_eval_version": version("lm_eval")}
        keep(Path(kept), each, samples, {"model_name": name, **made_by, **facts})


def _redacted(replies: object, key: str) -> object:
    if isinstance(replies, list):
        return [_redacted(reply, key) for reply in replies]
    return without_key(replies, key) if isinstance(replies, str) else replies


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    try:
        evaluate(**json.load(sys.stdin))
    except Exception as error:
        logging.exception("lm-eval stopped")
        sys.exit(" ".join(f"{type(error).__name__}: {error}".split()))
