"""Which jobs each kind of change reruns. Most cases ask only for the plan, since a build is slow."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time

import pytest
import yaml

PUBLISH = {"gate_keys", "tables_keys", "report", "manifest"}
KEYS = {"parse", "evaluate", "recheck", "read_fully", "recheck_fully"}
GRADING = {"relabel", "gate_grading", "tables_grading", "report", "manifest"}


@pytest.fixture
def site(sample_build, build, checkout, tmp_path):
    """A built sample beside a copy of the project, both free to change."""

    class Site:
        project, results = tmp_path / "project", tmp_path / "work/results/sample"

        def run(self, *flags, **options):
            flags = "--configfile", "sample", *flags
            return build(tmp_path / "work", *flags, PYTHONPATH=str(self.project / "src"), **options)

        def plan(self):
            return self.run("--dry-run").rules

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
    shutil.copytree(sample_build.results, Site.results)  # With no .snakemake/.
    return Site()


def contents(results):
    files = (file for file in results.rglob("*") if file.is_file())
    return {
        name: file.read_bytes() for file in files if (name := str(file.relative_to(results))) != "run.json"
    }


def test_a_moved_audit_and_package_need_nothing(site):
    assert site.plan() == set()


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        ("keys/label_join.sql", {"join_labels", *PUBLISH}),
        ("keys/tables/item_classes.sql", PUBLISH - {"gate_keys"}),
        ("arithmetic/scanner.py", {"read_fully", "recheck_fully", "regrade", *PUBLISH, *GRADING}),
        ("grading/minerva.py", {"regrade", *GRADING}),
        ("regrading/tables/accuracy.sql", {"tables_grading", "report", "manifest"}),
        ("arithmetic/oracle.py", {"recheck", "recheck_fully", *PUBLISH}),
        ("report/report.md.jinja", {"report", "manifest"}),
        ("cli/steps.py", set()),
    ],
)
def test_changed_code_reruns_the_stages_that_use_it(site, file, rules):
    with (site.project / "src/mathaudit" / file).open("a") as source:
        source.write("\n")
    assert site.plan() == rules


def test_a_deleted_file_is_made_again(site):
    (site.results / "data/witnesses/all.parquet").unlink()
    assert site.plan() == {"recheck", *PUBLISH}


def test_a_new_pin_of_the_labels_leaves_the_keys_and_grades_alone(site):
    site.pin("labels", lambda rows: rows.replace(b'"verified"', b'"consensus"'))
    assert site.plan() == {"fetch_sample_labels", "join_labels", *PUBLISH, *GRADING}


def test_a_pin_changed_and_changed_back(site, mathaudit):
    before = contents(site.results)
    site.pin("train", lambda rows: rows.replace(b"=118>>118", b"=108>>108"))
    changed = site.run()
    assert changed.rules >= {"fetch_sample_train", "ingest", *KEYS, *PUBLISH}

    rows = [
        json.loads(row) for row in mathaudit("diff", site.results, "--format", "jsonl").stdout.splitlines()
    ]
    names = {kind: {row["name"] for row in rows if row["kind"] == kind} for kind in ("pin", "code", "table")}
    assert (names["pin"], names["code"]) == ({"sample/train sha256"}, set())
    assert "item_classes" in names["table"] and "harness_readings" not in names["table"]
    assert {(row["split"], row["item"], row["before"]) for row in rows if row["kind"] == "item"} == {
        ("train", 13, "PRINTED_STEP_WRONG")
    }

    shutil.rmtree(site.results.parents[1] / ".snakemake")
    site.pin("train", lambda rows: rows.replace(b"9*12=108>>108 jars", b"9*12=118>>118 jars"))
    assert site.run().rules == changed.rules
    assert contents(site.results).items() > before.items()  # The other version is kept too.
    assert len(mathaudit("history", site.results, "--format", "jsonl").stdout.splitlines()) == 3
    assert mathaudit("verify", site.results).returncode == 0


def test_touching_files_changes_no_bytes(site):
    before = contents(site.results)
    for file in [*site.project.rglob("*.py"), site.results / "data/labels/all.parquet"]:
        file.touch()
    assert site.run().rules <= PUBLISH
    assert contents(site.results) == before


def test_data_edited_by_hand_stops_the_build(site):
    (site.results / "report.md").write_text("All is well.")
    failed = site.run(check=False)
    assert failed.status == 1 and "delete it and run again: results/sample/report.md" in failed.output


def test_dropping_labels_and_changing_shards_leaves_no_old_file(site, mathaudit, sample_build):
    config = yaml.safe_load((site.project / "config/sample.yaml").read_bytes())
    del config["keys"]["labels"]
    config["keys"]["shards"] = {"test": 2}
    (site.project / "config/sample.yaml").write_text(json.dumps(config))
    rebuilt = site.run()
    assert mathaudit("verify", site.results).returncode == 0
    assert not (site.results / "tables/label_classes.csv").exists()
    assert rebuilt.table("full_wrong_steps") == sample_build.table("full_wrong_steps")


def test_a_build_survives_kills_and_a_full_disk_and_repeats_anywhere(sample_build, build, tmp_path):
    command = [sys.executable, "-m", "mathaudit", "run", "--configfile", "sample", "--directory", tmp_path]
    results = tmp_path / "results/sample"

    # A limit on the size of files fails a write as a full disk does.
    full = subprocess.run(
        ["bash", "-c", 'ulimit -f 8; exec "$@"', "-", *command, "--quiet", "all"],
        capture_output=True,
        text=True,
    )
    assert full.returncode and "run the same command" in full.stderr

    for written in ("data/steps/*", "tables/*.csv"):
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as running:
            while not any(results.glob(written)):
                assert running.poll() is None
                time.sleep(0.01)
            if written.startswith("data"):
                assert "Another build" in build(tmp_path, "--configfile", "sample", check=False).output
            os.killpg(running.pid, 9)
        assert not (results / "manifest.json").exists()

    build(tmp_path, "--configfile", "sample", "--cores", "1", LC_ALL="C", PYTHONUTF8="0", TZ="Asia/Kathmandu")
    assert contents(results) == contents(sample_build.results)
