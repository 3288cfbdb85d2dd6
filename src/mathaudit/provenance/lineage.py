"""An artifact's ancestry, down to the pinned sources."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.provenance.audit_folder import Manifest, read_manifest
from mathaudit.provenance.layout import MANIFEST, REPORT
from mathaudit.rows.escape import json_text, terminal_text
from mathaudit.sources.digest import sha256_of

MAX_DEPTH = 100


class Node(NamedTuple):
    name: str
    parent: str | None
    last: tuple[bool, ...]
    """For each level below the root, whether the branch taken there is the last."""
    repeated: bool


class Lineage:
    def __init__(self, file: Path) -> None:
        if file.is_dir():
            raise BadInput(f"{file}: is a folder; name one of an audit's files, such as its {REPORT}")
        path = file.parent.resolve() / file.name
        folder = next((folder for folder in path.parents if (folder / MANIFEST).is_file()), None)
        if folder is None:
            raise BadInput(f"{file}: is not inside a built audit (no folder above it has a {MANIFEST})")
        self.folder, self.name = folder, path.relative_to(folder).as_posix()
        self.manifest: Manifest = read_manifest(folder)
        if self.name not in self.manifest.artifacts:
            near = get_close_matches(self.name, self.manifest.artifacts, n=1)
            hint = f"; the nearest is {terminal_text(near[0])}" if near else ""
            raise BadInput(f"{file}: is not an artifact of {folder / MANIFEST}{hint}")

    def nodes(self) -> Iterator[Node]:
        """Depth first. An artifact that feeds several others is opened only once."""
        seen: set[str] = set()
        pending: list[tuple[str, str | None, tuple[bool, ...]]] = [(self.name, None, ())]
        while pending:
            name, parent, last = pending.pop()
            if name not in self.manifest.artifacts or len(last) > MAX_DEPTH:
                raise BadInput(f"{self.folder / MANIFEST}: the lineage of {name} is broken")
            yield Node(name, parent, last, name in seen)
            if name not in seen:
                seen.add(name)
                inputs = reversed(self.manifest.artifacts[name].inputs)
                pending += [(source, name, (*last, not place)) for place, source in enumerate(inputs)]

    def in_build_order(self) -> list[str]:
        heights: dict[str, int] = {}
        names = [node.name for node in self.nodes() if not node.repeated]
        for _ in range(min(len(names), MAX_DEPTH)):
            for name in reversed(names):
                heights[name] = 1 + max(
                    (heights.get(n, 0) for n in self.manifest.artifacts[name].inputs), default=0
                )
        return sorted(names, key=lambda name: (heights[name], name))

    def state_of(self, name: str) -> str:
        if not (self.folder / name).is_file():
            return "absent"
        return (
            "intact" if sha256_of(self.folder / name) == self.manifest.artifacts[name].sha256 else "changed"
        )

    def records(self) -> Iterator[dict[str, object]]:
        for name, parent, _, _ in self.nodes():
            yield {"artifact": name, "input_of": parent, **self.manifest.artifacts[name].model_dump()}

    def tree(self) -> Iterator[str]:
        for name, _, last, repeated in self.nodes():
            stems = "".join("   " if is_last else "│  " for is_last in last)
            branch = stems[:-3] + ("└─ " if last[-1] else "├─ ") if last else ""
            yield terminal_text(f"{branch}{name}{' (see above)' * repeated}")
            margin = stems + ("│  " if self.manifest.artifacts[name].inputs else "   ")
            yield from (terminal_text(margin + line) for line in ([] if repeated else self._facts(name)))

    def _facts(self, name: str) -> Iterator[str]:
        artifact, state = self.manifest.artifacts[name], self.state_of(name)
        facts = [
            f"sha256 {artifact.sha256[:16]}"
            + ("" if state == "intact" else f" (the file is {state.upper()})")
        ]
        facts += [f"{artifact.rows:,} rows"] if artifact.rows is not None else []
        facts += [f"schema {artifact.schema_version}"] if artifact.schema_version else []
        yield ", ".join(facts)
        if pin := artifact.source:
            yield f"source {pin.source}/{pin.file} at revision {pin.revision}: {pin.url or 'a local file'}"
            yield f"licence: {pin.licence}; citation: {pin.citation}"
        else:
            libraries = (f"{library} {version}" for library, version in artifact.libraries.items())
            yield ", ".join([f"rule {artifact.rule}", f"code {artifact.code_sha256[:12]}", *libraries])
            if artifact.parameters:
                yield f"parameters {json_text(artifact.parameters)}"[:200]
