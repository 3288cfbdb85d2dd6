import shutil

import pytest

from mathaudit.config.loading import load_settings
from mathaudit.errors import BadInput
from mathaudit.workflow.parts import PARTS
from mathaudit.workflow.plan import Plan


def test_the_sample_has_flips_of_every_cause(sample_build):
    causes = {row["cause"] for row in sample_build.table("flip_causes")}
    assert causes == {"extraction", "parsing", "comparison"}


def test_the_command_writes_the_builds_tables(sample_build, mathaudit, checkout, tmp_path):
    sample = checkout / "config/sample"
    rules = "--rule", "strict", "--rule", "flexible", "--rule", "inspect"
    options = "--benchmark", "sample", "--verifier-column", "score", "--labels", sample / "labels.jsonl"
    assert (
        mathaudit("grade", sample / "replies.jsonl", *rules, *options, "--tables", tmp_path).returncode == 0
    )
    tables = [file for file in tmp_path.iterdir() if file.stem != "flips"]
    assert len(tables) > 30
    for file in tables:
        assert file.read_bytes() == (sample_build.results / "tables" / file.name).read_bytes()


def test_a_dropped_part_fetches_nothing():
    dropped = set(load_settings({}).files()) - set(load_settings({"grading": None}).files())
    assert {file.partition("/")[0] for file in dropped - {"gsm8k/examples"}} == {"zeroeval"}
    keys_alone = load_settings(dict.fromkeys(PARTS.keys() - {"keys"}))
    assert keys_alone.files() == ["gsm8k-platinum/test", "gsm8k/test", "gsm8k/train"]


def test_an_unknown_rule_is_named():
    with pytest.raises(BadInput, match=r"grading.rules.0.*Did you mean 'strict'"):
        load_settings({"grading": {"rules": ["strikt"]}})


def test_small_published_logs_of_one_benchmark_share_a_job():
    rows = {"a": 2_000, "b": 2_000, "c": 2_000, "d": None, "e": 10, "f": 10}
    files = {name: {"path": name, "sha256": "0" * 64, "rows": count} for name, count in rows.items()}
    logs = {name: {"file": f"own/{name}", "benchmark": "other" if name == "f" else "one"} for name in rows}
    source = {"url": "https://example.org/{path}", "revision": "v1", "files": files}
    config = {"name": "own", "sources": {"own": source}, "grading": {"logs": logs}}
    assert list(Plan(load_settings(config)).log_batches()) == ["a..b", "c", "d", "e", "f"]

    config["sources"]["local"] = {"folder": ".", "files": {"new": files["e"]}}
    config["grading"]["logs"] = {"a": logs["a"], "new": {"file": "local/new", "benchmark": "one"}, **logs}
    assert list(Plan(load_settings(config)).log_batches()) == ["a..b", "c", "d", "e", "f", "new"]


def test_only_a_log_that_comes_or_changes_is_graded(planned, sample_build, saved, tmp_path):
    shutil.copytree(sample_build.results, tmp_path / "results/sample")
    saved("new.csv", "gold,response\n7,It is 7.\n")
    config = {
        "extends": "sample",
        "sources": {"own": {"folder": ".", "files": {"new": {"path": "new.csv"}}}},
        "grading": {"logs": {"new": {"file": "own/new", "benchmark": "sample"}}},
    }
    rules = planned(tmp_path, "--configfile", saved("audit.json", config))
    assert {rule for rule in rules if rule.startswith("regrade")} == {"regrade_new"}
