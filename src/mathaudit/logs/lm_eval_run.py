"""What is known of an lm-eval run beyond its samples: from their file's name, and the results beside it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.logs.fields import stem_of, whole_rows
from mathaudit.rows.source import is_pipe

_NAME = re.compile(r"samples_(?P<task>.+?)(?:_(?P<date>\d{4}-\d\d-\d\dT[\d.:-]+))?")
_MODEL_ARGUMENT = re.compile(r"\b(?:pretrained|model)=([^,]+)")


@dataclass(frozen=True)
class Run:
    model: str
    task: str
    filters: dict[str, str | None]
    """Each filter's pattern, in the order in which they are logged. Empty without a results file."""
    items: int | None


def run_of(path: Path) -> Run:
    stem = stem_of(path)
    named = _NAME.fullmatch(stem)
    date = named and named["date"]
    task = named["task"] if named else stem
    model, filters, items = "", {}, None
    # The results only add names, so samples are still read beside a damaged file.
    with suppress(BadInput, LookupError, TypeError, AttributeError):
        if not is_pipe(path) and (results := _results(path.parent, date)):
            model = _model(results)
            configs = results["configs"]
            if not named:  # Up to 0.4.2 the file was named MODEL-ARGUMENTS_TASK.
                task = max((name for name in configs if stem.endswith(f"_{name}")), key=len, default=task)
            items = results.get("n-samples", {}).get(task, {}).get("effective")
            filters = {f["name"]: f["filter"][0].get("regex_pattern") for f in configs[task]["filter_list"]}
    folder = stem if is_pipe(path) else path.absolute().parent.name.replace("__", "/")
    return Run(model or folder, task, filters, items if isinstance(items, int) else None)


def _results(folder: Path, date: str | None) -> dict[str, Any] | None:
    found = list(folder.glob(f"*_{date}.json" if date else "results*.json"))
    found = [path for path in found if not path.name.startswith("samples_")]
    return next(whole_rows(found[0]))[1] if len(found) == 1 else None


def _model(results: dict[str, Any]) -> str:
    given = _MODEL_ARGUMENT.search(str(results.get("config", {}).get("model_args")))
    name = str(results.get("model_name") or (given[1] if given else ""))
    # Of a local path, the last two parts tell models and their checkpoints apart.
    return "/".join(PurePosixPath(name).parts[1:][-2:]) if name.startswith("/") else name
