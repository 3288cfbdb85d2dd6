import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from mathaudit.errors import BadInput
from mathaudit.provenance.verify import faults_of
from mathaudit.workflow import jobs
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


@pytest.mark.parametrize(("flags", "is_shown"), [(["-n"], False), (["-n", "-p"], True), (["-np"], True)])
def test_a_dry_run_shows_commands_if_asked(build, tmp_path, flags, is_shown):
    output = build(tmp_path, "--configfile", "sample", *flags).output
    assert ("mathaudit stage keys.ingest" in output) == is_shown


def test_a_job_interrupted_while_it_loads_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr(jobs, "resolve_name", Mock(side_effect=KeyboardInterrupt))
    log = tmp_path / "log.json"
    assert jobs.run_job("keys.ingest", ["--log", str(log)]) == 130
    assert json.loads(log.read_text())["failure"].startswith("Interrupted")
