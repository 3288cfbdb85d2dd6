"""An audit's manifest: writing it, reading it, and finding the audits that have one."""

import json
import re
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ValidationError

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io.files import sha256_of, write_json
from mathaudit.provenance.layout import HISTORY, MANIFEST, RAW, RECEIPTS
from mathaudit.provenance.receipts import artifacts_of, clear_outdated

FORMAT_VERSION = 1


def _inside(name: str) -> str:
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or not path.parts or "\0" in name:
        raise ValueError("a file's name must stay inside the audit's folder")
    return name


FileName = Annotated[str, AfterValidator(_inside)]


class ShardsRecord(BaseModel):
    """The shards that a pinned file lists. They stay in their own folder."""

    count: int
    folder: str


class PinRecord(BaseModel):
    source: str
    file: str
    revision: str
    path: str
    sha256: str
    rows: int | None
    url: str | None
    licence: str
    citation: str
    config: str | None = None
    split: str | None = None
    shards: ShardsRecord | None = None


class Artifact(BaseModel):
    sha256: str
    bytes: int
    rows: int | None = None
    schema_version: int | None = None
    version: str | None = None
    rule: str
    parameters: dict[str, Any]
    code_sha256: str
    libraries: dict[str, str]
    inputs: list[FileName]
    source: PinRecord | None = None


class Manifest(BaseModel):
    format_version: int
    audit: str
    config: dict[str, Any]
    artifacts: dict[FileName, Artifact]
    receipts: dict[FileName, str]

    def pins(self) -> dict[str, PinRecord]:
        pins = [artifact.source for artifact in self.artifacts.values() if artifact.source]
        return {f"{pin.source}/{pin.file}": pin for pin in pins}


def write_manifest(
    manifest: Path, receipts: list[Path], config: dict[str, Any], sources: dict[str, dict[str, Any]]
) -> None:
    """Gather the receipts, and remove what earlier builds left that none of them names."""
    root = manifest.parent
    artifacts = {name: facts for receipt in receipts for name, facts in artifacts_of(receipt).items()}
    if changed := [
        str(root / name) for name, facts in artifacts.items() if sha256_of(root / name) != facts["sha256"]
    ]:
        raise CheckFailed(f"Changed since it was built; delete it and run again: {', '.join(changed)}")
    for location, source in sources.items():
        artifacts[f"{RAW}/{location}"] |= {"rows": source["rows"], "source": source}
    clear_outdated(root, set(receipts), {*artifacts, MANIFEST})
    content = {
        "format_version": FORMAT_VERSION,
        "audit": config["name"],
        "config": config,
        "artifacts": dict(sorted(artifacts.items())),
        "receipts": {
            receipt.relative_to(root).as_posix(): sha256_of(receipt) for receipt in sorted(receipts)
        },
    }
    write_json(manifest, content)


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        content = json.loads(path.read_text(encoding="utf-8-sig"))
        version = content.get("format_version") if isinstance(content, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise BadInput(f"{path}: has format {version}, which needs a later mathaudit")
        return Manifest.model_validate(content)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror})") from None
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(
            f"{path}: is not a manifest ({'.'.join(map(str, fault['loc']))}: {fault['msg']})"
        ) from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: is not JSON ({error})") from None


def is_audit(folder: Path) -> bool:
    """Receipts without a manifest mark an audit too: one that is unfinished, or has lost it."""
    return (folder / MANIFEST).is_file() or (folder / RECEIPTS).is_dir()


def audits_in(path: Path) -> list[Path]:
    """The audit that `path` or its manifest names, or those directly inside it."""
    if path.name == MANIFEST and path.is_file():
        return [path.parent]
    if path.is_file():
        is_crate = path.suffix.lower() == ".zip"
        advice = "unpack it, and name its audit/ folder" if is_crate else "name an audit's folder"
        raise BadInput(f"{path}: is a file; {advice}")
    if not path.is_dir():
        raise BadInput(f"{path}: no such folder{_audits_here()}")
    audits = [path] if is_audit(path) else sorted(filter(is_audit, path.iterdir()))
    if not audits:
        advice = (
            _audits_here() or "; name an audit's folder under results/, once `mathaudit run` has built it"
        )
        raise BadInput(f"{path}: holds no {MANIFEST}{advice}")
    return audits


def _audits_here() -> str:
    folders = sorted(str(file.parent) for file in Path().glob(f"results/*/{MANIFEST}"))
    return f". Built here: {', '.join(folders)}" if folders else ""


def find_version(path: Path) -> Path:
    """As `find_audit`, but a bare version, as `history` lists it, is sought under results/."""
    if not path.exists() and re.fullmatch("[0-9a-f]+", str(path)):
        path = next(Path().glob(f"results/*/{HISTORY}/{path}"), path)
    return find_audit(path)


def find_audit(path: Path) -> Path:
    first, *others = audits_in(path)
    if others:
        raise BadInput(f"{path}: holds several audits; name one of {', '.join(map(str, [first, *others]))}")
    return first
