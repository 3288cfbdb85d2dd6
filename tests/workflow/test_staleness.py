"""Which jobs each kind of change reruns. Most cases ask only for the plan, since a build is slow."""

import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from builds import only

from mathaudit.provenance import code
from mathaudit.provenance.manifest import read_manifest
from mathaudit.workflow.launch import launch

pytestmark = pytest.mark.slow

CLOSING = {"gate_keys", "tables_keys"}
KEYS = {"evaluate", "read_fully", "recheck"}
GRADING = {"relabel", "gate_grading", "tables_grading", "tables_summary"}
ONE_ROW_EACH = {file: {"rows": 1} for file in ("test", "corpus", "reworded", "candidates", "dated_scores")}

ON_KEYS_ALONE = pytest.mark.parametrize("site", ["keys_build"], indirect=True)


@pytest.fixture
def upstream(sample_build):
    """Leave out the rules that only present tables, after checking that they follow any other."""
    artifacts = read_manifest(sample_build.results).artifacts.values()
    presenting = {made.rule for made in artifacts if any(name.startswith("tables/") for name in made.inputs)}

    def of(rules):
        assert not rules or {"report", "manifest"} <= rules
        return rules - presenting - {"manifest"}

    return of


@pytest.fixture
def site(request, build, planned, checkout, tmp_path):
    """A built sample beside a copy of the project, both free to change."""
    whole = not hasattr(request, "param")

    class Site:
        project, results = tmp_path / "project", tmp_path / "work/results/sample"

        config = tmp_path / "audit.yaml"

        def run(self, how=build, **options):
            source = str(self.project / "src")
            return how(tmp_path / "work", "--configfile", self.config, PYTHONPATH=source, **options)

        def plan(self):
            return self.run(planned)

        def pin(self, name, change):
            file, config = self.project / f"config/sample/{name}.jsonl", self.project / "config/sample.yaml"
            before = file.read_bytes()
            file.write_bytes(change(before))
            hashes = (hashlib.sha256(content).hexdigest() for content in (before, file.read_bytes()))
            config.write_text(config.read_text().replace(*hashes))

    for folder in ("src", "config", "workflow", "profiles"):
        shutil.copytree(checkout / folder, Site.project / folder)
    for file in ("Snakefile", "environment.yml"):
        shutil.copy2(checkout / file, Site.project)
    Site.config.write_text("extends: sample" if whole else only("keys"))
    built = request.getfixturevalue("sample_build" if whole else request.param)
    shutil.copytree(built.results, Site.results)  # With no .snakemake/.
    return Site()


def contents(results):
    files = (file for file in results.rglob("*") if file.is_file())
    return {
        name: file.read_bytes() for file in files if (name := str(file.relative_to(results))) != "run.json"
    }


@pytest.fixture
def commands(capsys, monkeypatch, tmp_path):
    """Each job's command, by its receipt. Planned in this process, which is quicker."""
    monkeypatch.setenv("PWD", str(tmp_path))

    def of(config=""):
        (tmp_path / "audit.yaml").write_text(f"extends: sample\n{config}")
        launch(
            str(tmp_path / "audit.yaml"), str(tmp_path), ["--dry-run", "--printshellcmds", "--quiet", "host"]
        )
        lines = re.findall(r"(?m)^.* stage (.*) --receipt (\S+)", capsys.readouterr().out)
        return {receipt: re.sub(r"--invocation '.*?' ", "", command) for command, receipt in lines}

    return of


@pytest.fixture
def stale_after(commands, monkeypatch):
    """The rules whose receipts get a new name if a file of the package changes."""
    before = commands()

    def stale(changed):
        def name_and_hash(file, real=code._name_and_hash):
            return (changed, "other") if file == code.PACKAGE / changed else real(file)

        assert (code.PACKAGE / changed).is_file()
        monkeypatch.setattr(code, "_name_and_hash", name_and_hash)
        return {Path(receipt).parent.name for receipt in commands().keys() - before.keys()}

    return stale


@pytest.mark.parametrize(
    "change",
    [
        "title: Other",
        "keys: {splits: {test: sample/train, train: sample/test}, labels: {split: train}}",
        "keys: {columns: {question: problem}}",
        "keys: {labels: {columns: {label: verdict}}}",
        "keys: {shards: 2}",
        "keys: null",
        "grading: {rules: [minerva]}",
        "grading: {logs: {replies: {model: other}}}",
        "grading: {logs: {more: {file: sample/twin_replies, benchmark: twin}}}",
        "leakage: {threshold: 0.9, columns: {question: problem}}",
        "leakage: {test_split: train}",
        "leakage: {corpora: {corpus: {columns: [body]}}, probes: {reworded: {file: sample/corpus}}}",
        "robustness: {models: null, twin: {seed: 1}}",
        "robustness: {gap: {comparisons: {variants: null}}, cutoff: {seed: 1}}",
        "sources: {sample: {revision: other}}",
        f"sources: {{sample: {{licence: CC0, files: {ONE_ROW_EACH}}}}}",
    ],
)
def test_a_job_with_another_command_has_another_receipt(commands, change):
    """Or a setting that a rule forgot to give `plan.receipt` would leave its outputs stale."""
    before, after = commands(), commands(change)
    assert before.keys() != after.keys()
    for receipt in before.keys() & after.keys():
        assert "/fetch_" in receipt or before[receipt] == after[receipt]


def test_a_moved_audit_and_package_need_nothing_until_code_changes(site, upstream):
    assert site.plan() == set()
    with (site.project / "src/mathaudit/keys/wrong_witnesses.sql").open("a") as source:
        source.write("\n")
    assert upstream(site.plan()) == {"recheck", *CLOSING}


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        ("keys/tables/item_classes.sql", {"tables_keys"}),
        ("grading/tables/accuracy.sql", {"tables_grading"}),
        ("keys/frames/totals.sql", {"gate_keys"}),
        ("text/arithmetic/oracle.py", {"recheck"}),
        ("leakage/plots.py", {"draw_figures", "report"}),
        ("report/report.md.jinja", {"report"}),
        ("report/styles/page.css", {"report"}),
        ("report/templates/page.html", {"report"}),
        ("cli/keys.py", set()),
    ],
)
def test_changed_code_reruns_the_stages_that_use_it(stale_after, file, rules):
    assert stale_after(file) == (rules and {*rules, "report", "manifest"})


@pytest.mark.parametrize(
    ("file", "rules", "spared"),
    [
        ("text/arithmetic/scanner.py", {"read_fully", "regrade", "scan_corpus"}, {"recheck", "draw_shots"}),
        ("grading/harnesses/minerva.py", {"regrade", "measure_gaps"}, {*KEYS, *CLOSING, "scan_corpus"}),
        ("grading/harnesses/math_verify.py", {"regrade", "measure_gaps"}, {*KEYS, *CLOSING, "scan_corpus"}),
    ],
)
def test_shared_code_reruns_its_users_in_every_part(stale_after, file, rules, spared):
    stale = stale_after(file)
    assert rules <= stale and not spared & stale
    assert not any(rule.startswith("fetch") for rule in stale)


@ON_KEYS_ALONE
def test_what_follows_a_job_is_stale_whatever_the_files_times_say(site, build, upstream):
    site.pin("labels", lambda rows: rows.replace(b'"verified"', b'"consensus"'))
    site.run(lambda *flags, **options: build(*flags, "--until", "join_labels", **options))
    shutil.rmtree(site.results.parents[1] / ".snakemake")
    now = time.time()
    for file in site.results.rglob("*"):
        os.utime(file, (now, now))
    assert upstream(site.plan()) == CLOSING


def test_a_deleted_file_is_made_again(site, upstream):
    (site.results / "data/witnesses/all.parquet").unlink()
    assert upstream(site.plan()) == {"recheck", *CLOSING}


def test_a_new_pin_of_the_labels_leaves_the_keys_and_grades_alone(site, upstream):
    site.pin("labels", lambda rows: rows.replace(b'"verified"', b'"consensus"'))
    assert upstream(site.plan()) == {"fetch_sample_labels", "join_labels", *CLOSING, *GRADING}


@ON_KEYS_ALONE
def test_a_pin_changed_and_changed_back(site, mathaudit):
    def runs():
        return len(mathaudit("history", site.results, "--format", "jsonl").stdout.splitlines())

    before, runs_before = contents(site.results), runs()
    site.pin("train", lambda rows: rows.replace(b"=118>>118", b"=108>>108"))
    changed = site.run()
    assert changed.rules >= {"fetch_sample_train", "ingest", *KEYS, *CLOSING}

    rows = [
        json.loads(row) for row in mathaudit("diff", site.results, "--format", "jsonl").stdout.splitlines()
    ]
    names = {kind: {row["name"] for row in rows if row["kind"] == kind} for kind in ("pin", "code", "table")}
    assert (names["pin"], names["code"]) == ({"sample/train sha256"}, set())
    assert "item_classes" in names["table"] and "harness_readings" not in names["table"]
    assert {(row["split"], row["item"], row["before"]) for row in rows if row["kind"] == "item"} == {
        ("train", 13, "PRINTED_STEP_WRONG")
    }
    assert [row["item"] for row in rows if row["kind"] in ("added", "removed", "edited")] == [13]

    shutil.rmtree(site.results.parents[1] / ".snakemake")
    site.pin("train", lambda rows: rows.replace(b"9*12=108>>108 jars", b"9*12=118>>118 jars"))
    assert site.run().rules == changed.rules
    assert contents(site.results).items() > before.items()  # The other version is kept too.
    assert runs() == runs_before + 2
    assert mathaudit("verify", site.results).returncode == 0


@ON_KEYS_ALONE
def test_touching_files_reads_no_key_again(site, upstream):
    for file in [*site.project.rglob("*.py"), site.results / "data/labels/all.parquet"]:
        file.touch()
    assert upstream(site.plan()) <= CLOSING


def test_data_edited_by_hand_stops_the_build(site):
    (site.results / "report.md").write_text("All is well.")
    failed = site.run(check=False)
    assert failed.status == 1 and "delete it and run again: results/sample/report.md" in failed.output


@ON_KEYS_ALONE
def test_dropping_labels_and_changing_shards_leaves_no_old_file(site, mathaudit, sample_build):
    site.config.write_text(only("keys") + "keys: {labels: null, shards: {test: 2}}")
    rebuilt = site.run()
    assert mathaudit("verify", site.results).returncode == 0
    assert not (site.results / "tables/label_classes.csv").exists()
    assert rebuilt.table("full_wrong_steps") == sample_build.table("full_wrong_steps")


def test_a_build_survives_kills_and_a_full_disk(keys_build, build, tmp_path):
    config, results = tmp_path / "audit.yaml", tmp_path / "results/sample"
    config.write_text(only("keys"))
    command = [sys.executable, "-m", "mathaudit", "run", "--configfile", config, "--directory", tmp_path]

    # A limit on the size of files fails a write as a full disk does.
    full = subprocess.run(
        ["bash", "-c", 'ulimit -f 8; exec "$@"', "-", *command, "--quiet", "all"],
        capture_output=True,
        text=True,
    )
    assert full.returncode and "run the same command" in full.stderr

    for written in ("data/steps/*", "tables/*.csv"):
        for file in results.glob(written):  # Only a new one shows how far the next build is.
            file.unlink()
        with subprocess.Popen(
            [*command, "--cores", "1"], stderr=subprocess.DEVNULL, start_new_session=True
        ) as running:
            while not any(results.glob(written)):
                assert running.poll() is None
                time.sleep(0.01)
            os.killpg(running.pid, signal.SIGSTOP)
            try:
                if written.startswith("data"):
                    assert "Another build" in build(tmp_path, "--configfile", config, check=False).output
            finally:
                os.killpg(running.pid, signal.SIGKILL)
        assert not (results / "manifest.json").exists()

    build(tmp_path, "--configfile", config, LC_ALL="C", PYTHONUTF8="0", TZ="Asia/Kathmandu")
    assert contents(results) == contents(keys_build.results)
