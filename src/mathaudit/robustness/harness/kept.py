"""The kept replies of a model: a folder for each run of a task, which is never changed or removed."""

import hashlib
import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from mathaudit.errors import CheckFailed
from mathaudit.grading.logs.fields import COMPLETION, LOGLIKELIHOOD
from mathaudit.io.files import sha256_of, write_json
from mathaudit.io.scratch import scratch_folder

TASK_PREFIX = "mathaudit"
RESULTS = "results.json"


class Asked(BaseModel):
    """What a run's replies answer, and who gave them."""

    task: str
    task_sha256: str
    model: dict[str, Any]
    folder: str | None
    """As the config gives it."""
    folder_sha256: str | None


class Run(BaseModel):
    """What is read of a results file. The rest of it is lm-eval's."""

    format_version: int = 1
    asked: Asked
    samples_sha256: str
    date: float = 0


def samples_name(task: str) -> str:
    return f"samples_{TASK_PREFIX}_{task}.jsonl"


def task_sha256(tasks: Path, task: str) -> str:
    """The hash of a task's items, and of the settings that shape its requests."""
    settings = json.loads((tasks / "export.json").read_bytes())
    shaping = {LOGLIKELIHOOD: [], COMPLETION: ["completion_tokens"]}.get(task, ["prompt", "max_tokens"])
    return _sha256([sha256_of(tasks / f"{task}.jsonl"), [settings[name] for name in shaping]])


def model_files(folder: Path) -> list[Path]:
    """Those that a model is loaded from. Folders inside it, such as earlier checkpoints, are not."""
    return sorted(file for file in folder.glob("[!.]*") if file.is_file())


def folder_sha256(folder: Path) -> str | None:
    """None if the model is not there."""
    files = model_files(folder)
    return _sha256({file.name: sha256_of(file) for file in files}) if files else None


def runs_in(kept: Path) -> Iterator[tuple[Path, Run]]:
    for file in sorted(kept.glob(f"[!.]*/{RESULTS}")):
        try:
            yield file.parent, Run.model_validate_json(file.read_bytes())
        except ValidationError:
            raise CheckFailed(f"{file}: is damaged. Restore it, or move its folder away.") from None


def find(kept: Path, asked: Asked) -> Path | None:
    """The folder with the replies to just this. Of a model whose files are gone, it is the latest."""
    unknown = {"folder"} if asked.folder_sha256 else {"folder_sha256"}
    wanted = asked.model_dump(exclude=unknown)
    runs = [(place, run) for place, run in runs_in(kept) if run.asked.model_dump(exclude=unknown) == wanted]
    return checked(*max(runs, key=lambda found: found[1].date)) if runs else None


def checked(place: Path, run: Run) -> Path:
    samples = place / samples_name(run.asked.task)
    if not samples.is_file() or sha256_of(samples) != run.samples_sha256:
        raise CheckFailed(
            f"{samples}: is not as it was kept. Restore it, or move its folder away to run the model again."
        )
    return place


def keep(kept: Path, asked: Asked, samples: Iterable[object], results: Mapping[str, object]) -> None:
    """Add a run, whole or not at all."""
    with _draft_of(_place_of(kept, asked)) as draft:
        file = draft / samples_name(asked.task)
        with file.open("w", encoding="utf-8", newline="") as lines:
            lines.writelines(json.dumps(sample, default=str) + "\n" for sample in samples)
        run = Run(asked=asked, samples_sha256=sha256_of(file))
        write_json(draft / RESULTS, {**run.model_dump(), **results})


def take_back(copies: Path, kept: Path) -> None:
    """Keep the runs that only an audit's results hold, as when those came from another machine."""
    with suppress(CheckFailed):  # A damaged copy is not worth keeping.
        for copy, run in runs_in(copies):
            if not (place := _place_of(kept, run.asked)).exists():
                with _draft_of(place) as draft:
                    shutil.copytree(checked(copy, run), draft, dirs_exist_ok=True)


def _place_of(kept: Path, asked: Asked) -> Path:
    return kept / f"{asked.task}-{_sha256(asked.model_dump())[:16]}"


@contextmanager
def _draft_of(place: Path) -> Iterator[Path]:
    place.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(place.parent) as scratch:
        (draft := Path(scratch, "run")).mkdir()
        yield draft
        draft.rename(place)


def _sha256(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
