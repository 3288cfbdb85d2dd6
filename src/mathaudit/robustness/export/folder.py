"""Write an export, whole or not at all, and name the commands that run its tasks."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import COMPLETION, LOGLIKELIHOOD, ORIGINAL, PROBES
from mathaudit.grading.logs.lm_eval import FLEXIBLE_PATTERN, STRICT_PATTERN
from mathaudit.io.escape import json_text, terminal_text
from mathaudit.io.files import write_json, write_text
from mathaudit.io.scratch import scratch_folder
from mathaudit.robustness.export.items import COMPLETION_TOKENS, Item, completion_items, loglikelihood_items

VARIANTS = "variants"
_SETTINGS = "export.json"
_MODULES = ("inspect_tasks.py", "lm_eval_tasks.py")
_PART_FILES = [f"{part}.{ending}" for part in (ORIGINAL, VARIANTS, *PROBES) for ending in ("jsonl", "yaml")]
_OWN_FILES = {_SETTINGS, *_MODULES, *_PART_FILES, "__pycache__"}

_END_OF_TURN = ["</s>", "<|im_end|>"]


def write_export(
    folder: Path,
    name: str,
    originals: list[Item],
    variants: Iterable[Item],
    shots: list[Item],
    max_tokens: int,
) -> dict[str, int]:
    """Write the tasks, and return the number of items in each. One with none is not written."""
    parts: dict[str, Iterable[Mapping[str, object]]] = {
        ORIGINAL: map(Item._asdict, originals),
        VARIANTS: map(Item._asdict, variants),
        LOGLIKELIHOOD: loglikelihood_items(originals),
        COMPLETION: completion_items(originals),
    }
    worked = "".join(f"Question: {shot.question}\nAnswer: {shot.answer}\n\n" for shot in shots)
    counts = {}
    with _draft_folder(folder.resolve()) as draft:
        for part, items in parts.items():
            if count := _write_items(draft / f"{part}.jsonl", items):
                counts[part] = count
                write_text(draft / f"{part}.yaml", _task_yaml(name, part, len(shots), max_tokens))
        for module in _MODULES:
            (draft / module).write_bytes((files("mathaudit.robustness.export") / module).read_bytes())
        settings = {
            "name": name,
            "items": counts,
            "shots": [shot.original_id for shot in shots],
            "prompt": [f"{worked}Question: ", "\nAnswer:"],
            "max_tokens": max_tokens,
            "completion_tokens": COMPLETION_TOKENS,
        }
        write_json(draft / _SETTINGS, settings)
    return counts


def check_destination(folder: Path, name: str, force: bool) -> None:
    """Refuse a bad name, or a folder that holds anything but an earlier export that may be replaced."""
    if not re.fullmatch(r"[A-Za-z]\w{0,59}", name, re.ASCII):
        raise BadInput("--name must be up to 60 letters, digits and underscores, with a letter first")
    if folder.resolve() == Path.cwd():
        raise BadInput(f"{folder}: is the working directory; give the export a folder of its own")
    if not folder.exists():
        return
    if not folder.is_dir():
        raise BadInput(f"{folder}: is a file, not a folder")
    held = {path.name for path in folder.iterdir()}
    if foreign := held - _OWN_FILES if _SETTINGS in held else held:
        raise BadInput(
            f"{folder}: holds '{terminal_text(min(foreign))}', which is no part of an export; "
            "give the export a folder of its own"
        )
    if held and not force:
        raise BadInput(f"{folder}: holds an earlier export; --force replaces it")


def _write_items(path: Path, items: Iterable[Mapping[str, object]]) -> int:
    count = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        for item in items:
            file.write(json_text(item) + "\n")
            count += 1
    if not count:
        path.unlink()
    return count


@contextmanager
def _draft_folder(folder: Path) -> Iterator[Path]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(folder.parent) as scratch:
        draft, earlier = Path(scratch, "new"), Path(scratch, "old")
        draft.mkdir()
        yield draft
        try:
            if folder.exists():
                folder.rename(earlier)
            draft.rename(folder)
        finally:
            if earlier.exists() and not folder.exists():
                earlier.rename(folder)


def instructions(folder: Path, name: str, counts: Mapping[str, int], shots: int) -> Iterator[str]:
    """Lines that a shell can take as they are, once MODEL is filled in."""
    folder = folder.resolve()
    tasks = ",".join(f"{name}_{part}" for part in counts)
    inspect = {part: shlex.quote(f"{folder / 'inspect_tasks.py'}@{part}") for part in counts}
    scoring = inspect.pop(LOGLIKELIHOOD)
    yield f"# Items: {', '.join(f'{part} {count:,}' for part, count in counts.items())}. Shots: {shots}."
    yield "\n# With lm-eval:"
    yield (
        f"lm_eval --model hf --model_args pretrained=MODEL --include_path {shlex.quote(str(folder))} "
        f"--tasks {tasks} --log_samples --output_path {name}_logs"
    )
    yield "\n# Or with Inspect (for an hf/ model, add -M do_sample=false):"
    yield f"inspect eval {' '.join(inspect.values())} --model PROVIDER/MODEL --log-dir {name}_logs"
    yield "# Only providers that score a raw prompt give a log-likelihood; hf and chat APIs do not."
    yield f"inspect eval {scoring} --model vllm-completions/MODEL --log-dir {name}_logs"
    yield "\n# Then:"
    yield f"mathaudit grade {name}_logs"
    yield f"mathaudit probes {name}_logs"
    if VARIANTS in counts:
        yield f"mathaudit gap {name}_logs"


class _Function(str):
    """The name of a function in lm_eval_tasks.py."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(
    _Function, lambda dumper, name: dumper.represent_scalar("!function", f"lm_eval_tasks.{name}")
)


def _task_yaml(name: str, part: str, shots: int, max_tokens: int) -> str:
    """An lm-eval task's config. It holds no item's text, since lm-eval renders it with Jinja."""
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
