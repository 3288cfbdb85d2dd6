"""Sources as the config declares them, and the pin of a single file."""

import os
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Self
from urllib.parse import quote

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, NonNegativeInt, model_validator

LOCAL = "local"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def _quoted(value: object) -> object:
    if not isinstance(value, str):
        raise ValueError(f"must be text: put it in quotes, or YAML reads it as {value!r}")
    return value


def _plain(name: str) -> str:
    if not name or name.startswith(".") or not all(c.isalnum() or c in "._-" for c in name):
        raise ValueError(f"{name!r} may hold only letters, digits, `.`, `_` and `-`, and not start with `.`")
    return name


def _sha256(text: str) -> str:
    if len(text) != 64 or text.strip("0123456789abcdefABCDEF"):
        raise ValueError("must be 64 hexadecimal digits")
    return text.lower()


PlainName = Annotated[str, BeforeValidator(_quoted), AfterValidator(_plain)]
Sha256 = Annotated[str, BeforeValidator(_quoted), AfterValidator(_sha256)]


class SourceFile(Section):
    path: str
    sha256: Sha256 | None = None
    rows: NonNegativeInt | None = None
    config: str | None = None
    split: str | None = None


class Origin(Section):
    url: str | None = None
    hub: str | None = None
    folder: Path | None = None
    revision: PlainName = LOCAL
    licence: str = "not stated"
    citation: str = "not stated"


def _is_sharded(folder: Path | None, path: str) -> bool:
    """Whether a path stands for the files of a local folder or glob."""
    return folder is not None and (bool(set("*?[") & set(path)) or os.path.isdir(folder / path))  # noqa: PTH112


class Pin(Origin, SourceFile):
    source: str
    file: str

    @property
    def location(self) -> str:
        """Where the file lies in a mirror, and under a build's `raw/`."""
        return f"{self.source}/{self.revision}/{Path(self.path).name if self.folder else self.path}"

    @property
    def is_sharded(self) -> bool:
        return _is_sharded(self.folder, self.path)

    @property
    def address(self) -> str | None:
        """Where it is published."""
        if self.hub:
            return f"https://huggingface.co/datasets/{self.hub}/tree/{self.revision}"
        return self.url and self.url.replace("{revision}", self.revision).replace("{path}", quote(self.path))

    def record(self) -> dict[str, Any]:
        """What a manifest says of the pin. It names no folder, which would differ between machines."""
        facts = self.model_dump(
            include={"source", "file", "revision", "sha256", "rows", "licence", "citation"}
        )
        hub = {"config": self.config, "split": self.split} if self.hub else {}
        return {**facts, "path": self.location.split("/", 2)[2], "url": self.address, **hub}


class Source(Origin):
    files: dict[PlainName, SourceFile]

    def pin(self, source: str, file: str) -> Pin:
        return Pin(source=source, file=file, **self.model_dump(exclude={"files"}), **dict(self.files[file]))

    @model_validator(mode="after")
    def _is_pinned(self) -> Self:
        if [self.url, self.hub, self.folder].count(None) != 2:
            raise ValueError("needs exactly one of `url`, `hub` and `folder`")
        if self.url and not self.url.startswith(("https://", "http://")):
            raise ValueError("`url` must start with https:// or http://; use `folder` for local files")
        if self.folder is None and self.revision == LOCAL:
            raise ValueError("needs a `revision`")
        for name, file in self.files.items():
            self._check_file(name, file)
        return self

    def _check_file(self, name: str, file: SourceFile) -> None:
        path = PurePosixPath(file.path)
        banned = "{}" if self.folder else "{}*?["
        if set(banned) & set(file.path):
            raise ValueError(f"the path of `{name}` may not hold any of {banned}")
        if _is_sharded(self.folder, file.path):
            if file.rows is not None:
                raise ValueError(f"`{name}` is a folder or glob of shards, which is pinned without `rows`")
        elif self.folder:
            if any(Path(o.path).name == path.name for other, o in self.files.items() if o.path != file.path):
                raise ValueError(f"two files are named {path.name}: give each its own source")
        elif path.is_absolute() or ".." in path.parts or not path.parts:
            raise ValueError(f"the path of `{name}` must stay inside the source")
        if self.hub and not (file.split and path.suffix == ".jsonl"):
            raise ValueError(
                f"`{name}` needs a `split`, and a `path` ending in .jsonl under which to keep its rows"
            )
