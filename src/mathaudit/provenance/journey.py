"""One item's way from its raw row to an artifact."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.provenance.layout import DATA
from mathaudit.provenance.lineage import Lineage
from mathaudit.rows.read import read_rows

# The data that numbers a split's items, and the config's section that names the split's file.
_NUMBERINGS = {f"{DATA}/items": "keys", f"{DATA}/problems": "leakage"}
# Beside one of these columns, `item` counts the rows of a log or a twin, which are no split's.
_OTHER_NUMBERINGS = {"benchmark", "twin"}


class Stop(NamedTuple):
    split: str
    item: int
    artifact: str
    note: str
    rows: list[dict[str, Any]]


def journey(lineage: Lineage, item: int, split: str | None) -> Iterator[Stop]:
    """In each split that has such an item, unless one is named."""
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
        yield from _stops(lineage, names, name, item)


def _numbering_part(name: str) -> str | None:
    return _NUMBERINGS.get(name.rpartition("/")[0])


def _stops(lineage: Lineage, names: list[str], split: str, item: int) -> Iterator[Stop]:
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
                yield Stop(split, item, name, note, [raw.fields or {"problem": raw.problem}])
        elif rows := found.get(name):
            yield Stop(split, item, name, f"rule {lineage.manifest.artifacts[name].rule}", rows)
        elif name == lineage.name and not pin:
            yield _last_stop(lineage, split, item, found)


def _last_stop(lineage: Lineage, split: str, item: int, found: dict[str, Any]) -> Stop:
    """The artifact does not list the item. Of a table of counts, show the rows that the item falls in."""
    if found.get(lineage.name, []) is not None:
        return Stop(split, item, lineage.name, "no row for this item" if lineage.name in found else "", [])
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
    return Stop(split, item, lineage.name, "a table of counts", list(filter(counts_it, rows)))


def _is_tabular(lineage: Lineage, name: str) -> bool:
    return not lineage.manifest.artifacts[name].source and _parquet_of(name) in lineage.manifest.artifacts


def _parquet_of(name: str) -> str:
    return Path(name).with_suffix(".parquet").as_posix()


def _rows_in(lineage: Lineage, name: str, split: str, item: int) -> list[dict[str, Any]] | None:
    """None if the file has no column of a split's items."""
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
