import hashlib
import json
import shutil
from urllib.parse import unquote

import pytest
from rocrate.rocrate import ROCrate

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.provenance.crate import crate_of, export_crate
from mathaudit.provenance.manifest import read_manifest
from mathaudit.provenance.verify import faults_of


@pytest.fixture(scope="module")
def exported(mathaudit, sample_build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "crate"
    done = mathaudit("crate", sample_build.results.parent, folder)
    assert done.returncode == 0, done.stderr
    return folder


def test_the_payload_is_described_and_verifies(exported):
    assert faults_of(exported / "audit") == []
    assert not (exported / "audit/history").exists()
    described = {exported / unquote(file.id): file for file in ROCrate(exported).data_entities}
    present = {file for file in exported.rglob("*") if file.is_file()}
    assert present - described.keys() == {exported / "ro-crate-metadata.json"}
    for path, file in described.items():
        assert file["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
        assert int(file["contentSize"]) == path.stat().st_size
        assert file["encodingFormat"] != "application/octet-stream"


def test_each_artifact_has_its_action(exported):
    crate = ROCrate(exported)
    for name, artifact in read_manifest(exported / "audit").artifacts.items():
        action, file = crate.get(f"#rule/{artifact.rule}"), crate.get(f"audit/{name}")
        assert file in action["result"]
        assert {f"audit/{read}" for read in artifact.inputs} <= {
            thing.id for thing in action.get("object", [])
        }
        assert f"sha256:{artifact.code_sha256}" in action["instrument"]["identifier"]
        if artifact.source:
            assert file["isBasedOn"]["license"]["name"] == artifact.source.licence


def test_the_graph_meets_the_specification(exported):
    crate = ROCrate(exported)
    assert all(crate.root_dataset[key] for key in ("name", "description", "datePublished", "license"))
    assert {"File", "SoftwareSourceCode", "ComputationalWorkflow"} <= {*crate.mainEntity.type}
    for software in [crate.mainEntity.lang, *crate.get_by_type("SoftwareApplication")]:
        assert all(software[key] for key in ("name", "url", "version"))
    graph = json.loads((exported / "ro-crate-metadata.json").read_text())["@graph"]
    known = {entity["@id"] for entity in graph}
    for value in (value for entity in graph for value in entity.values()):
        for link in value if isinstance(value, list) else [value]:
            if isinstance(link, dict):
                assert link.keys() == {"@id"}
                assert link["@id"] in known or link["@id"].startswith("http")


def test_a_published_source_keeps_its_address(exported, tmp_path):
    audit = shutil.copytree(exported / "audit", tmp_path / "audit")
    manifest = json.loads((audit / "manifest.json").read_text())
    manifest["artifacts"]["raw/sample/local/test.jsonl"]["source"] |= {
        "url": "https://example.org/test.jsonl",
        "citation": "A paper, arXiv 2101.00001",
    }
    (audit / "manifest.json").write_text(json.dumps(manifest))
    source = crate_of(audit).get("#source/sample/test")
    assert source["url"] == "https://example.org/test.jsonl"
    assert source["citation"].id == "https://arxiv.org/abs/2101.00001"


@pytest.mark.parametrize("name", ["crate", "crate.zip"])
def test_a_crate_is_replaced_only_by_force(sample_build, tmp_path, name):
    export_crate(sample_build.results, tmp_path / name)
    with pytest.raises(BadInput, match="--force"):
        export_crate(sample_build.results, tmp_path / name)
    export_crate(sample_build.results, tmp_path / name, force=True)
    assert ROCrate(tmp_path / name).name == "Audit of the bundled sample"
    with pytest.raises(BadInput, match="is not a crate"):
        export_crate(sample_build.results, tmp_path, force=True)
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_a_damaged_audit_is_refused(sample_build, tmp_path):
    audit = shutil.copytree(sample_build.results, tmp_path / "audit")
    (audit / "report.md").write_text("edited")
    with pytest.raises(CheckFailed, match=r"changed: .*report\.md"):
        export_crate(audit, tmp_path / "crate.zip")
    assert list(tmp_path.iterdir()) == [audit]
