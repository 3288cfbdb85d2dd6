"""Check an audit's folder against its manifest."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.io.files import sha256_of
from mathaudit.io.scratch import DRAFT_PREFIX, is_owned
from mathaudit.io.shards import hashes_of, read_list
from mathaudit.io.terminal import notify
from mathaudit.provenance.history import kept_files, read_runs, version_of
from mathaudit.provenance.layout import HISTORY, MANIFEST, RECEIPTS, RUN_RECORD
from mathaudit.provenance.manifest import Manifest, read_manifest
from mathaudit.provenance.receipts import artifacts_of


class Fault(NamedTuple):
    status: str
    """`changed`, `missing` or `unexpected`."""
    file: Path
    detail: str = ""


def faults_of(folder: Path) -> list[Fault]:
    """Re-hash an audit, or one of its kept versions."""
    if not (folder / MANIFEST).is_file():
        return [Fault("missing", folder / MANIFEST, "the build may not have finished")]
    manifest = read_manifest(folder)
    if folder.resolve().parent.name == HISTORY:
        return sorted(_kept_faults(folder, manifest))
    expected = {name: artifact.sha256 for name, artifact in manifest.artifacts.items()} | manifest.receipts
    seals = sorted(folder.glob(f"{RECEIPTS}/manifest/*.json"))[:1]
    known = {MANIFEST, RUN_RECORD, *(seal.relative_to(folder).as_posix() for seal in seals)}
    faults = [*_compared(folder, expected, known), *_seal_faults(folder, seals), *_record_faults(folder)]
    for kept in sorted(folder.glob(f"{HISTORY}/*")):
        faults += faults_of(kept) if kept.is_dir() else [Fault("unexpected", kept)]
    return sorted({fault[:2]: fault for fault in faults}.values())


def shard_faults(folder: Path) -> Iterator[Fault]:
    """Re-hash the shards that an audit lists, where it read them. A list that has changed is not followed."""
    for name, artifact in read_manifest(folder).artifacts.items() if (folder / MANIFEST).is_file() else ():
        listed, record = folder / name, artifact.source and artifact.source.shards
        if not (record and listed.is_file() and sha256_of(listed) == artifact.sha256):
            continue
        if not Path(record.folder).is_dir():
            notify(f"warning: the shards that {listed} lists were not checked: there is no {record.folder}")
            continue
        pinned = {Path(record.folder, shard.name): shard.sha256 for shard in read_list(listed)}
        present = {file: sha256 for file, sha256 in pinned.items() if file.is_file()}
        yield from (Fault("missing", file) for file in pinned if file not in present)
        for (file, sha256), found in zip(present.items(), hashes_of(list(present)), strict=True):
            if found != sha256:
                yield Fault("changed", file, f"SHA-256 {found}, not {sha256}")


def _compared(folder: Path, expected: Mapping[str, str], known: set[str]) -> Iterator[Fault]:
    for name, sha256 in expected.items():
        try:
            if not (folder / name).is_file():
                yield Fault("missing", folder / name)
            elif (found := sha256_of(folder / name)) != sha256:
                yield Fault("changed", folder / name, f"SHA-256 {found}, not {sha256}")
        except OSError as error:
            raise BadInput(f"{folder / name}: cannot be read ({error.strerror})") from None
    for file in folder.rglob("*"):
        name = file.relative_to(folder).as_posix()
        is_listed = name in expected or name in known or name.startswith(f"{HISTORY}/")
        if any(is_owned(Path(part)) and part.startswith(DRAFT_PREFIX) for part in name.split("/")):
            continue  # No result is read from a draft, and another node's may outlast a build.
        if not is_listed and (not file.is_dir() or (file.is_symlink() and not _leads_to(name, expected))):
            yield Fault("unexpected", file)


def _leads_to(folder: str, names: Mapping[str, str]) -> bool:
    return any(name.startswith(f"{folder}/") for name in names)


def _kept_faults(folder: Path, manifest: Manifest) -> Iterator[Fault]:
    if version_of(folder) != folder.resolve().name:
        yield Fault("changed", folder / MANIFEST, "its hash is not its folder's name")
    yield from _compared(
        folder, {name: manifest.artifacts[name].sha256 for name in kept_files(manifest)}, {MANIFEST}
    )


def _seal_faults(folder: Path, seals: list[Path]) -> Iterator[Fault]:
    """The manifest cannot hold its own hash, so its receipt does."""
    if not seals:
        yield Fault("missing", folder / RECEIPTS / "manifest", "the build may not have finished")
    for seal in seals:
        try:
            if artifacts_of(seal)[MANIFEST]["sha256"] != sha256_of(folder / MANIFEST):
                yield Fault("changed", folder / MANIFEST, "its hash is not the one in its receipt")
        except (ValueError, LookupError, TypeError):
            yield Fault("changed", seal, "it is not a receipt")


def _record_faults(folder: Path) -> Iterator[Fault]:
    record = folder / RUN_RECORD
    try:
        runs = read_runs(folder)
    except BadInput:
        yield Fault("changed", record, "it is not a run record")
        return
    if not record.exists():
        yield Fault("missing", record)
    elif not runs or runs[-1].manifest_sha256 != sha256_of(folder / MANIFEST):
        yield Fault("changed", folder / MANIFEST, f"its hash is not the one in {RUN_RECORD}")
