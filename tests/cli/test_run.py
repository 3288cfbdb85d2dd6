import shutil
from pathlib import Path

import pytest

from mathaudit.errors import BadInput
from mathaudit.provenance.verify import faults_of
from mathaudit.workflow.launch import check_arguments
from mathaudit.workflow.parts import PARTS

ALONE = {"sources": {}, "keys": {}}


@pytest.mark.parametrize(
    ("arguments", "config", "advice"),
    [
        (["Key"], {}, "nearest part is `keys`"),
        (["keys", "grading"], ALONE, "no `grading` section"),
        (["leakage"], {"leakage": None}, "no `leakage` section"),
        (["my audit.yaml"], {}, "--configfile 'my audit.yaml'"),
        (["--config", "audit.yaml"], {}, "--configfile audit.yaml"),
    ],
)
def test_slips_get_advice(arguments, config, advice):
    with pytest.raises(BadInput, match=advice):
        check_arguments(arguments, config, Path("audit.yaml"))


def test_other_targets_and_values_are_left_to_snakemake():
    for arguments in (
        ["keys", "regrade", "gate_leakage"],
        ["--until", "key"],
        ["grading", "-C", "grading={}"],
    ):
        assert check_arguments(arguments, ALONE, Path("audit.yaml")) is None
    assert check_arguments(list(PARTS), {**ALONE, "extends": "sample"}, Path("audit.yaml")) is None


def test_an_edited_file_leaves_the_finished_audit_whole(build, sample_build, checkout, tmp_path):
    audit = shutil.copytree(sample_build.results, tmp_path / "results/sample")
    edited = shutil.copytree(checkout / "config/sample", tmp_path / "data") / "train.jsonl"
    edited.write_bytes(edited.read_bytes() + b"\n")
    (tmp_path / "audit.yaml").write_text("extends: sample\nsources: {sample: {folder: data}}")
    failed = build(tmp_path, "--configfile", tmp_path / "audit.yaml", check=False)
    assert failed.status == 1 and "mathaudit pin sample --configfile" in failed.output
    assert faults_of(audit) == []


def test_a_folder_above_the_sources_may_hold_braces(planned, saved, tmp_path):
    folder = saved("{x}/a.jsonl", [{"question": "How many?", "answer": "#### 1"}]).parent
    config = folder / "audit.yaml"
    config.write_text(
        "name: m\nsources: {m: {folder: ., files: {a: {path: a.jsonl}}}}\nkeys: {splits: {train: m/a}}"
    )
    assert "ingest" in planned(folder, "--configfile", config, name="m")
    assert planned(tmp_path, "--configfile", config, name="m", check=False) == set()
