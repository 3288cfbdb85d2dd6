"""The YAML files of the lm-eval tasks. They hold no item's text, since lm-eval renders them with Jinja."""

from typing import Any

import yaml

from mathaudit.grading.logs.fields import COMPLETION, LOGLIKELIHOOD, PROBES
from mathaudit.grading.logs.lm_eval import FLEXIBLE_PATTERN, STRICT_PATTERN
from mathaudit.robustness.export.items import COMPLETION_TOKENS

_END_OF_TURN = ["</s>", "<|im_end|>"]


class _Function(str):
    """The name of a function in `tasks/lm_eval_tasks.py`."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(
    _Function, lambda dumper, name: dumper.represent_scalar("!function", f"lm_eval_tasks.{name}")
)


def task_yaml(name: str, part: str, shots: int, max_tokens: int) -> str:
    config = {
        "task": f"{name}_{part}",
        "custom_dataset": _Function("load"),
        "dataset_kwargs": {"items_file": f"{part}.jsonl"},
        "test_split": "test",
        # The shots are in the prompt. At 0, lm-eval adds none, even with --num_fewshot.
        "num_fewshot": 0,
        **({LOGLIKELIHOOD: _loglikelihood(), COMPLETION: _completion()}.get(part) or _solving(max_tokens)),
        "metadata": {"version": 1.0, "shots": 0 if part in PROBES else shots},
    }
    return yaml.dump(config, Dumper=_Dumper, sort_keys=False)


def _solving(max_tokens: int) -> dict[str, Any]:
    """Scored as lm-eval scores `gsm8k`."""
    return {
        **_greedy(["Question:", *_END_OF_TURN], max_tokens),
        "doc_to_text": _Function("prompt"),
        "doc_to_target": _Function("target"),
        "filter_list": [
            _filter("strict-match", regex_pattern=STRICT_PATTERN),
            _filter("flexible-extract", regex_pattern=FLEXIBLE_PATTERN, group_select=-1),
        ],
        "metric_list": [
            _mean("exact_match", ignore_case=True, regexes_to_ignore=[",", r"\$", "(?s).*#### ", r"\.$"])
        ],
    }


def _completion() -> dict[str, Any]:
    return {
        **_greedy(_END_OF_TURN, COMPLETION_TOKENS),
        "doc_to_text": "start",
        "doc_to_target": "rest",
        "process_results": _Function("verbatim"),
        "metric_list": [_mean("verbatim")],
    }


def _loglikelihood() -> dict[str, Any]:
    return {
        "output_type": "loglikelihood_rolling",
        "doc_to_text": "",
        "doc_to_target": "text",
        "process_results": _Function("per_character"),
        "metric_list": [_mean("loglikelihood")],
    }


def _greedy(until: list[str], max_tokens: int) -> dict[str, Any]:
    options = {"until": until, "do_sample": False, "temperature": 0.0, "max_gen_toks": max_tokens}
    return {"output_type": "generate_until", "generation_kwargs": options}


def _filter(name: str, **regex: object) -> dict[str, Any]:
    return {"name": name, "filter": [{"function": "regex", **regex}, {"function": "take_first"}]}


def _mean(metric: str, **options: object) -> dict[str, Any]:
    return {"metric": metric, "aggregation": "mean", "higher_is_better": True, **options}
