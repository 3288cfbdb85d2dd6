"""Trace an artifact's inputs down to the pinned sources, and one item's rows in each of them."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io.escape import json_text, terminal_text
from mathaudit.io.files import sha256_of
from mathaudit.io.rows import read_rows
from mathaudit.provenance.layout import DATA, MANIFEST, REPORT
from mathaudit.provenance.manifest import Manifest, read_manifest
from mathaudit.text.phrases import counted

MAX_DEPTH = 100

# The data that numbers a split's items, and the config's section that names the split's file.
_NUMBERINGS = {f"{DATA}/items": "keys", f"{DATA}/problems": "leakage"}
# Beside one of these columns, `item` counts the rows of a log or a twin, which are no split's.
_OTHER_NUMBERINGS = {"benchmark", "twin"}


class Node(NamedTuple):
    name: str
    parent: str | None
    last: tuple[bool, ...]
    """For each level below the root, whether the branch taken there is the last."""
    repeated: bool


class Lineage:
    """An artifact of a built audit, and all that it was made from."""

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
        """Walk the inputs depth first. An artifact that feeds several others is opened only once."""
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
            if pin.shards:
                yield f"lists {counted(pin.shards.count, 'shard')} of {pin.shards.folder}, each with its hash"
            yield f"licence: {pin.licence}; citation: {pin.citation}"
        else:
            libraries = (f"{library} {version}" for library, version in artifact.libraries.items())
            yield ", ".join([f"rule {artifact.rule}", f"code {artifact.code_sha256[:12]}", *libraries])
            if artifact.parameters:
                yield f"parameters {json_text(artifact.parameters)}"[:200]


class ItemRows(NamedTuple):
    """The rows that one artifact holds on one item."""

    split: str
    item: int
    artifact: str
    note: str
    rows: list[dict[str, Any]]


def follow_item(lineage: Lineage, item: int, split: str | None) -> Iterator[ItemRows]:
    """An item's rows from its raw file to the artifact, in `split` or in each split that has it."""
    names = lineage.in_build_order()
    sizes = {
        Path(name).stem: lineage.manifest.artifacts[name].rows or 0 for name in names if _numbering_part(name)
    }
    if not sizes:
        raise BadInput(
            f"{lineage.name}: --item follows the items of a split of `keys` or `leakage`, and this file is "
            "made from neither. Without --item, trace shows its sources."
        )
    splits = [name for name, size in sizes.items() if split in (None, name) and item < size]
    if not splits:
        known = ", ".join(f"{name} has {size:,} items" for name, size in sizes.items())
        raise BadInput(f"{lineage.name}: there is no item {item}{f' in {split}' if split else ''} ({known})")
    for name in splits:
        yield from _rows_along(lineage, names, name, item)


def _numbering_part(name: str) -> str | None:
    return _NUMBERINGS.get(name.rpartition("/")[0])


def _rows_along(lineage: Lineage, names: list[str], split: str, item: int) -> Iterator[ItemRows]:
    found = {name: _rows_in(lineage, name, split, item) for name in names if _is_tabular(lineage, name)}
    config = lineage.manifest.config
    parts = {_numbering_part(name) for name in names if Path(name).stem == split}
    raw_rows = {config[part]["splits"][split]: item for part in parts if part}
    for row in chain.from_iterable(filter(None, found.values())):
        if row.get("label_row") is not None:
            raw_rows[config["keys"]["labels"]["file"]] = row["label_row"]
    for name in names:
        pin = lineage.manifest.artifacts[name].source
        if pin and (index := raw_rows.get(f"{pin.source}/{pin.file}")) is not None:
            for raw in islice(read_rows(_intact(lineage, name), [], whole=True), index, index + 1):
                note = f"{raw.place.rpartition(', ')[2]}, revision {pin.revision}"
                yield ItemRows(split, item, name, note, [raw.fields or {"problem": raw.problem}])
        elif rows := found.get(name):
            yield ItemRows(split, item, name, f"rule {lineage.manifest.artifacts[name].rule}", rows)
        elif name == lineage.name and not pin:
            yield _rows_counting(lineage, split, item, found)


def _rows_counting(lineage: Lineage, split: str, item: int, found: dict[str, Any]) -> ItemRows:
    """For an artifact that does not list the item: the rows of counts that include it, if any."""
    if found.get(lineage.name, []) is not None:
        return ItemRows(
            split, item, lineage.name, "no row for this item" if lineage.name in found else "", []
        )
    facts = [row for name in lineage.manifest.artifacts[lineage.name].inputs for row in found.get(name) or ()]

    def counts_it(row: dict[str, Any]) -> bool:
        shared = [
            column
            for column, value in row.items()
            if isinstance(value, str) and any(column in f for f in facts)
        ]
        return bool(shared) and all(
            any(fact.get(column) == row[column] for fact in facts) for column in shared
        )

    rows = pq.read_table(_intact(lineage, _parquet_of(lineage.name))).to_pylist()
    return ItemRows(split, item, lineage.name, "a table of counts", list(filter(counts_it, rows)))


def _is_tabular(lineage: Lineage, name: str) -> bool:
    return not lineage.manifest.artifacts[name].source and _parquet_of(name) in lineage.manifest.artifacts


def _parquet_of(name: str) -> str:
    return Path(name).with_suffix(".parquet").as_posix()


def _rows_in(lineage: Lineage, name: str, split: str, item: int) -> list[dict[str, Any]] | None:
    """An item's rows in one artifact, or None if that has no column of a split's items."""
    _intact(lineage, name)
    file = _intact(lineage, _parquet_of(name))
    columns = pq.read_schema(file).names
    if "item" not in columns or _OTHER_NUMBERINGS.intersection(columns):
        return None
    filters = [("item", "=", item), *([("split", "=", split)] if "split" in columns else [])]
    return list(pq.read_table(file, filters=filters, partitioning=None).to_pylist())


def _intact(lineage: Lineage, name: str) -> Path:
    if (state := lineage.state_of(name)) != "intact":
        raise CheckFailed(f"{lineage.folder / name}: is {state}, so the item cannot be followed through it")
    return lineage.folder / name
