"""What changed between two versions of an audit."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import CheckFailed
from mathaudit.io.files import sha256_of
from mathaudit.io.store import connect, stream
from mathaudit.provenance.history import CLASS_DATA
from mathaudit.provenance.layout import TABLES
from mathaudit.provenance.manifest import Manifest, read_manifest

_QUERY = Path(__file__).with_name("class_differences.sql")


class Difference(NamedTuple):
    """`before` is None for what is new, and `after` for what is gone."""

    kind: str
    name: str
    before: object
    after: object
    split: str | None = None
    item: int | None = None
    reader: str | None = None


def differences(earlier: Path, later: Path) -> Iterator[Difference]:
    """Causes first (pins, config, code, libraries), then their effects (tables, items)."""
    manifests = read_manifest(earlier), read_manifest(later)
    before, after = map(_facts, manifests)
    for kind in before:
        for name in sorted(before[kind].keys() | after[kind].keys()):
            if before[kind].get(name) != after[kind].get(name):
                yield Difference(kind, name, before[kind].get(name), after[kind].get(name))
    for reader, prefix in CLASS_DATA.items():
        views = {
            "earlier": _files(earlier, manifests[0], prefix),
            "later": _files(later, manifests[1], prefix),
        }
        if all(views.values()):
            with connect(views) as database:
                for split, item, old, new in stream(database, _QUERY.read_text()):
                    yield Difference(
                        "item", f"{split} {item} ({reader} reader)", old, new, split, item, reader
                    )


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


def _files(folder: Path, manifest: Manifest, prefix: str) -> list[Path]:
    names = [name for name in manifest.artifacts if name.startswith(prefix)]
    for name in names:
        if not (folder / name).is_file() or sha256_of(folder / name) != manifest.artifacts[name].sha256:
            raise CheckFailed(f"{folder / name}: is missing or changed, so classes cannot be compared")
    return [folder / name for name in names]
