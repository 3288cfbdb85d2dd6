"""Files that appear whole or not at all, and their hashes."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mathaudit.errors import BadInput

AnyPath = str | os.PathLike[str]

DRAFT_PREFIX = ".draft-"


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{DRAFT_PREFIX}{os.getpid()}-{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_clashes(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    """An output must not replace an input or another output. `-` is a standard stream."""
    taken = {os.path.realpath(path) for path in inputs if path and str(path) != "-"}
    for path in filter(None, outputs):
        if (real := os.path.realpath(path)) in taken:
            name = "standard output" if str(path) == "-" else path
            raise BadInput(f"{name}: is used twice; give each input and output a file of its own")
        if path.is_dir():
            raise BadInput(f"{path}: is a folder, not a file")
        taken.add(real)


def write_text(path: Path, text: str) -> None:
    with draft_of(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
