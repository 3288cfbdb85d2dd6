"""Types that several sections of the config share."""

from pathlib import PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from mathaudit.errors import BadInput
from mathaudit.grading.rules import full_name
from mathaudit.io.pins import Section


def _rule(alias: str) -> str:
    try:
        return full_name(alias)
    except BadInput as error:
        raise ValueError(str(error)) from None


def _one_or_several(columns: object) -> object:
    names = columns if isinstance(columns, list) else [columns]
    if not names or not all(isinstance(name, str) for name in names):
        raise ValueError("should be a column's name, or a list of names to join")
    return columns


def _one_file_or_several(files: object) -> object:
    names = files if isinstance(files, list) else [files]
    if not names or not all(isinstance(name, str) for name in names):
        raise ValueError("should be a file as source/file, or a list of them")
    return files


def _inner(text: str) -> str:
    path = PurePosixPath(text)
    if path.is_absolute() or ".." in path.parts or not path.parts:
        raise ValueError("must be a relative path with no `..`")
    return text


def _without_nulls(entries: object) -> object:
    """A config that amends another drops an entry by setting it to null."""
    return {k: v for k, v in entries.items() if v is not None} if isinstance(entries, dict) else entries


Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
FileReference = str  # as source/file
FileReferences = Annotated[str | list[str], BeforeValidator(_one_file_or_several)]
InnerPath = Annotated[str, AfterValidator(_inner)]
Rule = Annotated[str, AfterValidator(_rule)]
Joined = Annotated[str | list[str], BeforeValidator(_one_or_several)]
Droppable = BeforeValidator(_without_nulls)


class LabelColumns(Section):
    question: Joined = "question"
    answer: str = "answer"
    label: str = "cleaning_status"
