"""What changed between two versions of an audit."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from mathaudit.errors import CheckFailed
from mathaudit.io.files import sha256_of
from mathaudit.io.terminal import notify
from mathaudit.provenance.history import CLASS_DATA, DIGEST_DATA, ITEM_DATA
from mathaudit.provenance.item_changes import Copy, Difference, Reading, item_changes
from mathaudit.provenance.layout import TABLES
from mathaudit.provenance.manifest import Manifest, read_manifest
from mathaudit.provenance.pairing import Content, content_of, digested, paired


def differences(earlier: Path, later: Path) -> Iterator[Difference]:
    """Causes first (pins, config, code, libraries), then their effects (tables, items)."""
    manifests = read_manifest(earlier), read_manifest(later)
    before, after = map(_facts, manifests)
    for kind in before:
        for name in sorted(before[kind].keys() | after[kind].keys()):
            if before[kind].get(name) != after[kind].get(name):
                yield Difference(kind, name, before[kind].get(name), after[kind].get(name))
    yield from _item_differences(_Version(earlier, manifests[0]), _Version(later, manifests[1]))


class _Version(NamedTuple):
    folder: Path
    manifest: Manifest

    def names(self, prefix: str) -> list[str]:
        return [name for name in self.manifest.artifacts if name.startswith(prefix)]

    def has_texts(self) -> bool:
        """A kept version lists its items in its manifest, but does not hold them."""
        return (self.folder / ITEM_DATA).is_dir()

    def rows(self, prefix: str, *columns: str) -> Iterator[tuple[Any, ...]]:
        for name in self.names(prefix):
            file = self.folder / name
            if not file.is_file() or sha256_of(file) != self.manifest.artifacts[name].sha256:
                raise CheckFailed(f"{file}: is missing or changed, so items cannot be compared")
            table = pq.read_table(file, columns=list(columns))
            yield from zip(*(column.to_pylist() for column in table.columns), strict=True)

    def contents(self, split: str, as_text: bool) -> list[Content]:
        if not self.has_texts():
            rows = self.rows(f"{DIGEST_DATA}{split}.", "question_digest", "solution_digest")
            return list(map(Content._make, rows))
        texts = (content_of(*row) for row in self.rows(f"{ITEM_DATA}{split}.", "question", "solution"))
        return list(texts if as_text else map(digested, texts))

    def readings(self, split: str) -> dict[int, Reading]:
        found: dict[int, Reading] = {}
        for reader, prefix in CLASS_DATA.items():
            for item, answer, item_class in self.rows(f"{prefix}{split}.", "item", "answer", "class"):
                classes = found[item].classes if item in found else {}
                found[item] = Reading(answer, classes | {reader: item_class})
        return found


def _item_differences(*versions: _Version) -> Iterator[Difference]:
    if not all(version.names(ITEM_DATA) for version in versions):
        return
    as_text = all(version.has_texts() for version in versions)
    by_content = all(version.has_texts() or version.names(DIGEST_DATA) for version in versions)
    if not by_content:
        notify("items are paired by number, since an earlier release kept a version without their digests")
    for split in sorted({Path(name).stem for version in versions for name in version.names(ITEM_DATA)}):
        copies = []
        for version in versions:
            readings = version.readings(split)
            # Items that all look alike pair off in order.
            contents = version.contents(split, as_text) if by_content else [Content("", "")] * len(readings)
            copies.append(Copy(contents, readings.__getitem__))
        old, new = copies
        yield from item_changes(old, new, paired(old.contents, new.contents), split)


def _facts(manifest: Manifest) -> dict[str, dict[str, object]]:
    artifacts = manifest.artifacts
    pins = {name: pin.model_dump(exclude={"source", "file"}) for name, pin in manifest.pins().items()}
    return {
        "pin": dict(_flattened(pins, " ")),
        "config": dict(
            _flattened({key: value for key, value in manifest.config.items() if key != "sources"}, ".")
        ),
        "code": {artifact.rule: artifact.code_sha256[:12] for artifact in artifacts.values()},
        "library": {name: version for a in artifacts.values() for name, version in a.libraries.items()},
        "table": {
            Path(name).stem: f"{artifact.sha256[:12]} ({artifact.rows} row{'s' * (artifact.rows != 1)})"
            for name, artifact in artifacts.items()
            if name.startswith(f"{TABLES}/") and name.endswith(".csv")
        },
    }


def _flattened(tree: Mapping[str, Any], joint: str) -> Iterator[tuple[str, object]]:
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}{joint}{name}", leaf) for name, leaf in _flattened(value, joint))
        else:
            yield key, value
