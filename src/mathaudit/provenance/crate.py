"""Export an audit as an RO-Crate: its files, sources, software and actions."""

import json
import re
import shutil
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rocrate.model import ContextEntity
from rocrate.rocrate import ROCrate

from mathaudit.bundle import ROOT, SNAKEFILE
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io.files import sha256_of
from mathaudit.io.scratch import scratch_folder
from mathaudit.io.shards import Shard, read_list
from mathaudit.provenance.history import Run, read_runs
from mathaudit.provenance.layout import HISTORY, MANIFEST, RECEIPTS, RUN_RECORD
from mathaudit.provenance.manifest import Artifact, Manifest, PinRecord, find_audit, read_manifest
from mathaudit.provenance.verify import faults_of

PAYLOAD = "audit"
WORKFLOW = "workflow"

_COMPLETED = {"@id": "http://schema.org/CompletedActionStatus"}
_FORMATS = {
    ".bz2": "application/x-bzip2",
    ".csv": "text/csv",
    ".gz": "application/gzip",
    ".html": "text/html",
    ".json": "application/json",
    ".jsonl": "application/jsonl",
    ".md": "text/markdown",
    ".ndjson": "application/jsonl",
    ".parquet": "application/vnd.apache.parquet",
    ".svg": "image/svg+xml",
    ".tsv": "text/tab-separated-values",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".xz": "application/x-xz",
    ".yaml": "application/yaml",
    ".yml": "application/yaml",
    ".zst": "application/zstd",
    **dict.fromkeys(["", ".rst", ".smk", ".txt"], "text/plain"),
}
_PUBLICATIONS = {
    r"https?://[^\s<>\"]*[\w/]": "{0}",
    r"\b10\.\d{4,9}/[\w./-]*\w": "https://doi.org/{0}",
    r"(?i)arxiv[: ]{0,2}(\d{4}\.\d{4,5})": "https://arxiv.org/abs/{1}",
}

METADATA = "ro-crate-metadata.json"
FAULTS_SHOWN = 10


def export_crate(path: Path, output: Path, *, force: bool = False) -> None:
    """Write a verified audit as a crate. `output` is a folder, unless it ends in .zip."""
    audit, target = find_audit(path), output.resolve()
    zipped = output.suffix.lower() == ".zip"
    if audit.resolve().parent.name == HISTORY:
        raise BadInput(f"{audit}: a kept version holds only tables; name the audit's own folder")
    if target.is_relative_to(audit.resolve()) or audit.resolve().is_relative_to(target):
        raise BadInput(f"{output}: must lie apart from the audit in {audit}")
    _check_free(output, zipped, force)
    _check_verifies(audit)
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(target.parent) as scratch:
        draft = Path(scratch, "crate")
        crate_of(audit).write(draft)
        _check_verifies(draft / PAYLOAD)  # A build may have begun meanwhile.
        if zipped:
            draft = Path(shutil.make_archive(str(draft), "zip", draft))
        elif target.exists():
            target.rename(Path(scratch, "earlier"))
        draft.replace(target)


def _check_free(output: Path, zipped: bool, force: bool) -> None:
    if not output.exists() or (not zipped and output.is_dir() and not any(output.iterdir())):
        return
    if zipped and output.is_file() and zipfile.is_zipfile(output):
        with zipfile.ZipFile(output) as archive:
            is_crate = METADATA in archive.namelist()
    else:
        is_crate = not zipped and (output / METADATA).is_file()
    if not is_crate:
        raise BadInput(f"{output}: exists and is not a crate; name a new folder or .zip")
    if not force:
        raise BadInput(f"{output}: exists; add --force to replace it")


def _check_verifies(audit: Path) -> None:
    if faults := faults_of(audit):
        lines = "".join(f"\n  {fault.status}: {fault.file}" for fault in faults[:FAULTS_SHOWN])
        raise CheckFailed(
            f"{audit} is not exported, since files fail `mathaudit verify` ({len(faults):,} in all):{lines}"
        )


def crate_of(audit: Path) -> ROCrate:
    """Describe an audit's files, sources and rules as a crate."""
    manifest, run = read_manifest(audit), read_runs(audit)[-1]
    crate = ROCrate()
    manifest_receipts = [
        file.relative_to(audit).as_posix() for file in audit.glob(f"{RECEIPTS}/manifest/*.json")
    ]
    files = {
        name: crate.add_file(
            audit / name, f"{PAYLOAD}/{name}", properties=_file_properties(audit / name, name)
        )
        for name in [*manifest.artifacts, MANIFEST, RUN_RECORD, *manifest.receipts, *manifest_receipts]
    }
    sources = {}
    for name, artifact in manifest.artifacts.items():
        if artifact.source:
            sources[name] = source = _source(crate, artifact.source)
            files[name]["isBasedOn"], files[name]["license"] = source, source["license"]
            if artifact.source.shards:
                source["hasPart"] = [
                    _shard(crate, artifact.source, shard) for shard in read_list(audit / name)
                ]
    rules: dict[str, dict[str, Artifact]] = {}
    for name, artifact in manifest.artifacts.items():
        rules.setdefault(artifact.rule, {})[name] = artifact
    actions = []
    for rule, made in rules.items():
        read = sorted({name for artifact in made.values() for name in artifact.inputs})
        inputs = [files[name] for name in read] + [sources[name] for name in made if name in sources]
        actions.append(_rule_action(crate, rule, made, inputs, [files[name] for name in made], run))
    results = [files[name] for name in [*manifest.artifacts, MANIFEST, RUN_RECORD]]
    build = _build_action(crate, run, [*sources.values()], results)
    _describe(crate, manifest, run, [*sources.values()], [build, *actions])
    return crate


def _entity(crate: ROCrate, identifier: str, kind: str, /, **properties: Any) -> Any:
    stated = {key: value for key, value in properties.items() if value not in (None, [])}
    return crate.add(ContextEntity(crate, identifier, {"@type": kind, **stated}))


def _local_id(*parts: str) -> str:
    return "#" + "/".join(quote(part, safe="") for part in parts)


def _file_properties(file: Path, name: str) -> dict[str, Any]:
    return {
        "name": name,
        "sha256": sha256_of(file),
        "contentSize": str(file.stat().st_size),
        "encodingFormat": _FORMATS.get(file.suffix.lower(), "application/octet-stream"),
    }


def _source(crate: ROCrate, pin: PinRecord) -> Any:
    licence = _entity(
        crate,
        _local_id("licence", pin.source),
        "CreativeWork",
        name=pin.licence,
        description=f"The licence of {pin.source}, as the audit's config gives it: {pin.licence}",
    )
    return _entity(
        crate,
        _local_id("source", pin.source, pin.file),
        "CreativeWork",
        name=f"{pin.source}/{pin.file}",
        url=pin.url,
        version=pin.revision,
        sha256=pin.sha256,
        license=licence,
        creditText=pin.citation,
        citation=_publication(crate, pin.citation),
    )


def _shard(crate: ROCrate, pin: PinRecord, shard: Shard) -> Any:
    """A shard is described, and not packed."""
    identifier = _local_id("source", pin.source, pin.file, shard.name)
    return _entity(
        crate, identifier, "CreativeWork", name=shard.name, sha256=shard.sha256, contentSize=str(shard.bytes)
    )


def _publication(crate: ROCrate, citation: str) -> Any:
    """RO-Crate's `citation` must have a URL, so one with none stays in `creditText` alone."""
    for pattern, address in _PUBLICATIONS.items():
        if found := re.search(pattern, citation):
            return _entity(
                crate, address.format(found[0], *found.groups()), "ScholarlyArticle", name=citation
            )
    return None


def _software(crate: ROCrate, name: str, version: str) -> Any:
    kind = "generic" if name in ("mathaudit", "python") else "pypi"
    url = f"pkg:{kind}/{quote(name)}@{quote(version)}"
    return _entity(crate, url, "SoftwareApplication", name=name, version=version, url=url)


def _rule_action(
    crate: ROCrate, rule: str, made: dict[str, Artifact], inputs: list[Any], results: list[Any], run: Run
) -> Any:
    libraries = sorted({library for artifact in made.values() for library in artifact.libraries.items()})
    mathaudit = _software(crate, "mathaudit", run.mathaudit)
    code = _entity(
        crate,
        _local_id("code", rule),
        "SoftwareApplication",
        name=f"mathaudit's rule {rule}",
        url=mathaudit["url"],
        version=run.mathaudit,
        identifier=sorted({f"sha256:{artifact.code_sha256}" for artifact in made.values()}),
        isPartOf=mathaudit,
        softwareRequirements=[_software(crate, *library) for library in libraries],
    )
    settings = {
        (name, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        for artifact in made.values()
        for name, value in artifact.parameters.items()
    }
    parameters = [
        _entity(crate, _local_id("parameter", rule, str(number)), "PropertyValue", name=name, value=value)
        for number, (name, value) in enumerate(sorted(settings))
    ]
    return crate.add_action(
        code,
        _local_id("rule", rule),
        object=inputs + parameters,
        result=results,
        properties={"name": rule, "actionStatus": _COMPLETED},
    )


def _build_action(crate: ROCrate, run: Run, sources: list[Any], results: list[Any]) -> Any:
    commit = (
        f", commit {run.git_commit}{' with local changes' * bool(run.git_dirty)}" if run.git_commit else ""
    )
    return crate.add_action(
        _workflow(crate),
        "#build",
        object=sources,
        result=results,
        properties={
            "name": "The run that finished the audit",
            "description": f"mathaudit {run.mathaudit}{commit}; Python {run.python}; {run.platform}",
            "startTime": run.started,
            "endTime": run.finished,
            "actionStatus": _COMPLETED,
        },
    )


def _workflow(crate: ROCrate) -> Any:
    """Add the installed workflow, and say so, since an audit holds no copy of its own."""
    version = metadata.version("mathaudit")
    parts = []
    for file in [*sorted(ROOT.glob("workflow/**/*.*")), ROOT / "environment.yml"]:
        name = file.relative_to(ROOT).as_posix()
        if file.is_file():
            parts.append(crate.add_file(file, f"{WORKFLOW}/{name}", properties=_file_properties(file, name)))
    return crate.add_workflow(
        SNAKEFILE,
        f"{WORKFLOW}/{SNAKEFILE.name}",
        main=True,
        lang="snakemake",
        lang_version=metadata.version("snakemake"),
        properties={
            **_file_properties(SNAKEFILE, "The mathaudit workflow"),
            "description": f"As it is in mathaudit {version}, which exported this crate.",
            "version": version,
            "hasPart": parts,
        },
    )


def _describe(crate: ROCrate, manifest: Manifest, run: Run, sources: list[Any], actions: list[Any]) -> None:
    title = manifest.config.get("title", manifest.audit)
    terms = "; ".join(dict.fromkeys(f"{pin.source}: {pin.licence}" for pin in manifest.pins().values()))
    facts = {
        "name": f"Audit of {title}",
        "description": f"Tables and data on {title}. `mathaudit verify {PAYLOAD}` re-hashes it.",
        "datePublished": run.finished,
        "version": run.version,
        "license": _entity(
            crate,
            "#licence",
            "CreativeWork",
            name="The licences of the sources",
            description=f"The data keeps the licence of its source ({terms}). The workflow is under MIT.",
        ),
        "isBasedOn": sources,
        "mentions": actions,
    }
    for key, value in facts.items():
        crate.root_dataset[key] = value
