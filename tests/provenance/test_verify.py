import hashlib
import json
import shutil

import pytest


@pytest.fixture
def audit(request, build, tmp_path):
    """It names `build` so that its tests are marked slow."""
    built = request.getfixturevalue(getattr(request, "param", "sample_build"))
    return shutil.copytree(built.results, tmp_path / "results" / "a copy")


@pytest.fixture
def faults(mathaudit, audit):
    def verify(*flags, folder=audit):
        done = mathaudit("verify", folder, "--format", "jsonl", *flags, cwd=audit.parent)
        rows = list(map(json.loads, done.stdout.splitlines()))
        assert done.returncode == bool(rows), done.stderr
        return {row["file"].removeprefix(f"{audit}/"): row["status"] for row in rows}

    return verify


def test_a_copy_passes_alone_and_among_others(faults, audit):
    (audit.parent / "unbuilt" / "tables").mkdir(parents=True)
    assert faults() == faults(folder=audit.parent) == {}


def test_each_fault_is_named(faults, audit):
    (kept,) = audit.glob("history/*/tables/findings.csv")
    (receipt,) = audit.glob("receipts/gate_keys/*")
    for file in (audit / "tables/wrong_steps.csv", audit / "raw/sample/local/test.jsonl", kept, receipt):
        file.write_bytes(file.read_bytes() + b" ")
    (audit / "data/steps/test.0.parquet").unlink()
    (audit / "run.json").unlink()
    (audit / "tables/.notes").touch()
    assert faults(folder=audit.parent) == {
        "tables/wrong_steps.csv": "changed",
        "raw/sample/local/test.jsonl": "changed",
        str(kept.relative_to(audit)): "changed",
        str(receipt.relative_to(audit)): "changed",
        "data/steps/test.0.parquet": "missing",
        "run.json": "missing",
        "tables/.notes": "unexpected",
    }


def test_a_lost_or_edited_manifest(faults, audit):
    manifest = audit / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"MIT"', '"CC0"'))
    assert faults() == {"manifest.json": "changed"}
    manifest.unlink()
    assert faults(folder=audit.parent) == {"manifest.json": "missing"}


@pytest.mark.parametrize("audit", ["keys_build"], indirect=True)
def test_a_rebuild_catches_a_thorough_forgery(faults, audit):
    def rewrite(file, old, new):
        before = file.read_bytes()
        file.write_bytes(before.replace(old, new))
        return [hashlib.sha256(content).hexdigest().encode() for content in (before, file.read_bytes())]

    shutil.rmtree(audit / "history")
    table = rewrite(audit / "tables/item_classes.csv", b"PRINTED_STEP_WRONG", b"REPRODUCED")
    receipt = rewrite(next(audit.glob("receipts/tables_keys/*")), *table)
    original, _ = rewrite(audit / "manifest.json", *table)
    _, forged = rewrite(audit / "manifest.json", *receipt)
    for file in (audit / "run.json", *audit.glob("receipts/manifest/*")):
        rewrite(file, original, forged)
    assert faults() == {}
    assert faults("--rebuild") == {"tables/item_classes.csv": "changed", "manifest.json": "changed"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "is not JSON"),
        ("[]", "is not a manifest"),
        ('{"format_version": 99}', "needs a later mathaudit"),
        (
            '{"format_version": 1, "audit": "a", "config": {}, "artifacts": {}, "receipts": {"../a": ""}}',
            "inside",
        ),
    ],
)
def test_an_unusable_manifest_is_one_message(mathaudit, tmp_path, content, cause):
    (tmp_path / "manifest.json").write_text(content)
    done = mathaudit("verify", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and cause in done.stderr
