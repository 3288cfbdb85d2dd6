"""Get a model's replies to the exported tasks: those that were kept, and any others from lm-eval."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mathaudit.errors import AuditError, BadInput, CheckFailed
from mathaudit.io.certificates import users_authorities
from mathaudit.io.escape import terminal_text
from mathaudit.io.scratch import clear_leftovers
from mathaudit.io.terminal import notify
from mathaudit.robustness.harness.kept import Asked, checked, find, folder_sha256, keep, runs_in, task_sha256
from mathaudit.robustness.harness.model import Model
from mathaudit.robustness.harness.redaction import without_key
from mathaudit.text.phrases import listed

_LONGEST_CAUSE = 500


def replies_of(
    name: str, model: Model, folder: Path | None, tasks: Path, kept: Path, transcript: Path
) -> dict[str, Path]:
    """The folder in `kept` of each task's replies. The model is run on just the tasks that have none."""
    whose: dict[str, Any] = {
        "model": model.identity(),
        "folder": model.folder,
        "folder_sha256": folder and folder_sha256(folder),
    }
    asked = [Asked(task=task, task_sha256=task_sha256(tasks, task), **whose) for task in model.tasks()]
    clear_leftovers(kept)
    missing = [each for each in asked if not find(kept, each)]
    if needed := [each for each in missing if (tasks / f"{each.task}.jsonl").stat().st_size]:
        if folder and not whose["folder_sha256"]:
            raise BadInput(f"models.{name}: {folder} is not a folder with a model's files")
        try:
            with users_authorities():
                _run_lm_eval(name, model, folder, tasks, kept, needed, transcript)
        finally:
            clear_leftovers(kept)
    for each in missing:
        if each not in needed:
            keep(kept, each, [], {"model_name": name})
    found = {each.task: place for each in asked if (place := find(kept, each))}
    if len(found) < len(asked):
        raise AuditError(f"models.{name}: lm-eval left no replies. {transcript} has its output.")
    return found


def replayed(name: str, model: Model, tasks: Path, kept: Path) -> dict[str, Path]:
    """As `replies_of`, from a built audit's own copy, which has one run of each task. No model is run."""
    runs = {(run.asked.task, run.asked.task_sha256): (place, run) for place, run in runs_in(kept)}
    found = {}
    for task in model.tasks():
        if not (run := runs.get((task, task_sha256(tasks, task)))):
            raise CheckFailed(
                f"{kept}: has no replies of {name} to the {task} task as it is made now, "
                "and a rebuild runs no model"
            )
        found[task] = checked(*run)
    return found


def _run_lm_eval(
    name: str,
    model: Model,
    folder: Path | None,
    tasks: Path,
    kept: Path,
    asked: list[Asked],
    transcript: Path,
) -> None:
    """In a process of its own, so that all that it prints passes through the redaction."""
    _check_installed(name, model)
    key, names = _key_of(name, model), listed([each.task for each in asked])
    earlier = {run.asked.task for _, run in runs_in(kept)}.intersection(each.task for each in asked)
    why = f" The model or the tasks have changed; the earlier replies stay in {kept}." if earlier else ""
    notify(f"running {name} on the tasks {names}; {transcript} shows its progress.{why}")
    order = {
        "name": name,
        "settings": model.model_dump(),
        "folder": folder and str(folder),
        "tasks": str(tasks.resolve()),
        "kept": str(kept),
        "asked": [each.model_dump() for each in asked],
    }
    transcript.parent.mkdir(parents=True, exist_ok=True)
    last = ""
    with (
        transcript.open("w", encoding="utf-8", buffering=1) as log,
        subprocess.Popen(
            [sys.executable, "-B", "-P", "-u", "-m", "mathaudit.robustness.harness.evaluate"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # lm-eval sends this variable to any endpoint, so it holds only a key that the config names.
            env={**os.environ, "OPENAI_API_KEY": key, "TQDM_MININTERVAL": "10"},
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        assert process.stdin and process.stdout
        try:
            process.stdin.write(json.dumps(order))
            process.stdin.close()
            for line in process.stdout:
                line = without_key(without_key(line, key), os.environ.get("HF_TOKEN", ""))
                log.write(line)
                last = line.strip() if line.strip() and "%|" not in line else last
        except BaseException:
            process.kill()
            process.wait()
            raise
    if process.returncode:
        cause = f"signal {-process.returncode}" if process.returncode < 0 else last[:_LONGEST_CAUSE]
        raise AuditError(
            f"models.{name}: lm-eval stopped: {terminal_text(cause)}\n"
            f"  {transcript} has its output. Run the same command: finished tasks are kept."
        )


def _check_installed(name: str, model: Model) -> None:
    extra, needs = (
        ("endpoints", ["lm_eval"]) if model.url else ("models", ["lm_eval", "torch", "transformers"])
    )
    if missing := [library for library in needs if not find_spec(library)]:
        raise BadInput(f"models.{name}: running it needs {listed(missing)}: pip install 'mathaudit[{extra}]'")


def _key_of(name: str, model: Model) -> str:
    if not model.key_variable:
        return ""
    key = os.environ.get(model.key_variable, "").strip()
    if not (key and key.isascii() and key.isprintable()):
        fault = "holds characters that no key has" if key else "is not set"
        raise BadInput(f"models.{name}: the environment variable {model.key_variable} {fault}")
    return key
