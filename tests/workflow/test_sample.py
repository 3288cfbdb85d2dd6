import hashlib
import json
import subprocess
import sys

import pyarrow.parquet as pq

from mathaudit import ItemClass
from mathaudit.provenance.receipts import rule_graph
from mathaudit.workflow.parts import PARTS


def test_the_sample_covers_every_class_and_label(sample_build):
    assert {row["class"] for row in sample_build.table("item_classes")} == set(ItemClass)
    labels = {row["label"]: row["items"] for row in sample_build.table("label_classes")}
    assert labels == {"consensus": "18", "verified": "3", "revised": "4", "removed": "3"}


def test_a_table_has_one_version_in_every_form(sample_build):
    report = (sample_build.results / "report.md").read_text("utf-8")
    tables = list(sample_build.results.glob("tables/*.csv"))
    assert tables
    for table in tables:
        version = hashlib.sha256(table.read_bytes()).hexdigest()[:12]
        assert version in table.with_suffix(".md").read_text("utf-8")
        assert version in report
        parquet = pq.read_table(table.with_suffix(".parquet"))
        assert version in parquet.schema.metadata[b"mathaudit"].decode()
        assert len(parquet) == len(sample_build.table(table.stem))


def test_the_manifest_hashes_each_artifact(sample_build):
    artifacts = json.loads((sample_build.results / "manifest.json").read_bytes())["artifacts"]
    assert {"report.md", "tables/wrong_steps.csv", "raw/sample/local/test.jsonl"} <= artifacts.keys()
    for name, facts in artifacts.items():
        assert hashlib.sha256((sample_build.results / name).read_bytes()).hexdigest() == facts["sha256"]
        assert set(facts["inputs"]) <= artifacts.keys()


def test_a_rerun_has_nothing_to_do(sample_build, build):
    assert "evaluate" in sample_build.rules
    again = build(sample_build.results.parents[1], "--configfile", "sample")
    assert again.rules == set() and "Nothing to do" in again.output
    assert_ends_on_findings(again)


def assert_ends_on_findings(built):
    written = json.loads((built.results / "findings.json").read_bytes())
    assert [said["part"] for said in written["findings"]] == list(PARTS)
    for said, concern in zip(written["findings"], written["concerns"], strict=True):
        heading = f"{said['question']} {concern['level'].upper()}: {concern['size']}"
        assert f"{heading} {said['finding']}" in " ".join(built.output.split())
    assert (
        f"Report: {min(built.results.glob('report.*')).resolve()}\n" in built.output
    )  # HTML before Markdown


def test_a_build_is_brief_and_ends_on_its_findings(sample_build):
    assert_ends_on_findings(sample_build)
    assert 1 < sample_build.output.count("jobs done") <= 4
    assert len(sample_build.output.splitlines()) < 40
    assert "profile" not in sample_build.output and "filesystem" not in sample_build.output


def test_an_unknown_flag_gets_one_line(build, tmp_path):
    failed = build(tmp_path, "--dryrn", check=False)
    assert (failed.status, failed.output.count("\n")) == (2, 1) and "--dryrn" in failed.output


def test_a_part_alone_points_to_its_tables_and_to_no_report(sample_build, build):
    output = build(sample_build.results.parents[1], "keys", "--configfile", "sample").output
    assert [name for name, part in PARTS.items() if part.question in output] == ["keys"]
    assert f"tables of keys: {sample_build.results.resolve() / 'tables'}" in output
    assert "Report:" not in output


def test_a_missed_pin_stops_the_build(build, tmp_path):
    config = tmp_path / "audit.yaml"
    config.write_text(f"extends: sample\nsources: {{sample: {{files: {{test: {{sha256: {'a' * 64}}}}}}}}}")
    failed = build(tmp_path, "--configfile", config, check=False)
    cause = failed.output.partition("The build stopped.")[2]
    assert failed.status == 1 and "a" * 64 in cause
    assert "Traceback" not in failed.output and failed.output.count("a" * 64) == 1
    assert not (failed.results / "tables").exists()
    assert "No rule to produce kees" in build(tmp_path, "kees", "--configfile", config, check=False).output


def test_snakemake_makes_its_own_report(sample_build, build, tmp_path):
    build(sample_build.results.parents[1], "--configfile", "sample", "--report", tmp_path / "report.html")
    assert "wrong_steps.csv" in (tmp_path / "report.html").read_text("utf-8")


def test_a_typo_stops_the_build_before_any_job(build, tmp_path):
    (tmp_path / "audit.yaml").write_text("\ufeffextends: sample\r\nkeys: {shard: 2}\r\n", encoding="utf-8")
    failed = build(tmp_path, "--configfile", tmp_path / "audit.yaml", check=False)
    assert failed.status == 2 and "`keys.shard`. The nearest valid key is `shards`" in failed.output
    assert not failed.results.exists()


def test_a_failed_job_logs_its_traceback_and_a_command_that_fails_alike(build, tmp_path):
    (tmp_path / "audit.yaml").write_text("extends: sample\nkeys: {columns: {answer: work}}")
    failed = build(tmp_path, "--configfile", tmp_path / "audit.yaml", "--until", "ingest", check=False)
    log = json.loads(next(tmp_path.glob("logs/sample/ingest/*.json")).read_bytes())
    assert failed.status == 2 and log["failure"] in failed.output and "Traceback" not in failed.output
    assert log["traceback"][0].startswith("Traceback")
    pasted = subprocess.run(
        f"{sys.executable} -m {log['command']}", shell=True, cwd=tmp_path, capture_output=True, text=True
    )
    assert pasted.returncode == 2 and log["failure"] in pasted.stderr


def test_the_report_draws_the_graph_that_the_receipts_record(sample_build):
    graph = rule_graph(json.loads((sample_build.results / "manifest.json").read_bytes())["artifacts"])
    assert graph["evaluate"] == ["ingest"] and set(graph["join_labels"]) == {"fetch", "ingest"}
    assert "gate_keys" in graph["tables_keys"]
    assert "<title>tables_keys follows gate_keys</title>" in (sample_build.results / "report.html").read_text(
        "utf-8"
    )


def test_the_advice_names_only_commands_options_and_tables_that_exist(sample_build, mathaudit):
    concerns = json.loads((sample_build.results / "findings.json").read_bytes())["concerns"]
    advice = [each for said in concerns for each in said["advice"]]
    advice += (part.enabling._asdict() for part in PARTS.values())
    assert all(sample_build.table(each["table"]) for each in advice if each["table"])
    for _, command, *words in (each["command"].split() for each in advice if each["command"]):
        offered = mathaudit(command, "--help").stdout.replace(",", " ").split()
        assert "Usage:" in offered and {word for word in words if word.startswith("--")} <= set(offered)
