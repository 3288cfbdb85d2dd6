"""Files that appear whole or not at all, and their hashes."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.io.scratch import clear_once, own_name, remove

AnyPath = str | os.PathLike[str]


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a path for a file or a folder, which replaces `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    clear_once(path.parent)
    draft = path.with_name(own_name(path.name))
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.errno and draft.name in str(error):
            raise OSError(
                error.errno, os.strerror(error.errno), str(path)
            ) from None  # The user's name for it.
        raise
    finally:
        remove(draft)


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
