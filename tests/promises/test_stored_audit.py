"""What a release stored opens whole. Each archive holds a release's sample config and the audit it built."""

import json
import tarfile
from pathlib import Path

import pytest

ARCHIVES = sorted(Path(__file__).parent.glob("sample-*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda archive: archive.name)
def stored(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "results/sample"


def rows_of(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_it_verifies_until_it_is_edited(stored, mathaudit):
    assert mathaudit("verify", stored).returncode == 0
    (stored / "tables/wrong_steps.csv").write_text("split,item\n")
    assert mathaudit("verify", stored).returncode == 1


def test_every_table_traces_to_pinned_files(stored, mathaudit):
    traced = rows_of(mathaudit("trace", stored / "report.md", "--format", "jsonl"))
    files = [*stored.glob("tables/*.parquet"), *stored.glob("raw/*/*/*")]
    assert {file.relative_to(stored).as_posix() for file in files} <= {row["artifact"] for row in traced}
    item = mathaudit("trace", stored / "tables/wrong_steps.csv", "--item", "train:13")
    assert "raw/sample/local/train.jsonl" in item.stdout and "9*12=118" in item.stdout


def test_it_exports_as_a_crate(stored, mathaudit, tmp_path):
    assert mathaudit("crate", stored, tmp_path / "crate").returncode == 0
    assert mathaudit("verify", tmp_path / "crate/audit").returncode == 0


def test_its_config_rebuilds_it_in_place_and_its_version_is_kept(stored, build, mathaudit, tmp_path):
    tables = {file.name: file.read_text("utf-8") for file in stored.glob("tables/*.csv")}
    (version,) = stored.glob("history/*")
    build(tmp_path, "--configfile", tmp_path / "config/sample.yaml")

    assert mathaudit("verify", stored).returncode == 0
    versions = rows_of(mathaudit("history", stored, "--format", "jsonl"))
    for name, text in tables.items():
        assert (version / "tables" / name).read_text("utf-8") == text
        columns = (stored / "tables" / name).read_text("utf-8").splitlines()[0].split(",")
        assert set(text.splitlines()[0].split(",")) <= set(columns)
    lines = (stored / "tables/wrong_steps.csv").read_text("utf-8").splitlines()
    for line, old in zip(lines, tables["wrong_steps.csv"].splitlines(), strict=True):
        assert f"{line},".startswith(f"{old},")
    changes = {row["kind"] for row in rows_of(mathaudit("diff", version, stored, "--format", "jsonl"))}
    # The newest archive needs no rebuild until the code or a library changes.
    assert len(versions) == (2 if changes else 1) and "pin" not in changes
