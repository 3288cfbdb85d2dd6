import csv
import hashlib
import json
import os
import pty
import shutil
import subprocess
import sys
import termios

import hub as loopback_hub
import pytest
from click.testing import CliRunner

from mathaudit.cli import commands
from mathaudit.io.parallel import BATCH_ITEMS, FEW_BATCHES
from mathaudit.leakage.matcher.hits import EMBEDDING_MODEL, Confidence
from mathaudit.leakage.matcher.index import Index

AGAINST = "--against", "test.jsonl"


@pytest.fixture
def sample(checkout, tmp_path):
    return shutil.copytree(checkout / "config/sample", tmp_path / "sample")


@pytest.fixture
def scan(mathaudit, sample):
    return lambda *arguments, **others: mathaudit("scan", *arguments, cwd=sample, **others)


def rows_of(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_rows_hold_the_public_fields_and_train_is_reported_apart(scan):
    done = scan("corpus.jsonl", *AGAINST, "--against", "train.jsonl", "--format", "jsonl")
    rows = {row["doc"]: row for row in rows_of(done)}
    copy = {"item": 0, "kind": "verbatim", "split": "test", "leak": True, "file": "corpus.jsonl", "row": 1}
    assert rows[1].items() >= (copy | {"start": 0, "same_answer": True, "ngram_13": True}).items()
    assert rows[1]["score"] > 0.9
    assert set(rows[1]["shared_numbers"]) == {"6", "9", "14"}
    assert (rows[5]["kind"], rows[5]["ngram_13"], rows[5]["ngram_8"]) == ("reworded", False, False)
    assert (rows[9]["split"], rows[9]["leak"]) == ("train", False)
    assert done.stderr.startswith("Scanned 12 documents in 1 file.")
    assert "Task contamination (train): 1 of 17 items" in done.stderr


def test_a_hit_under_the_threshold_is_at_most_related(scan):
    usual = rows_of(scan("corpus.jsonl", *AGAINST, "--format", "jsonl"))
    strict = rows_of(scan("corpus.jsonl", *AGAINST, "--format", "jsonl", "--threshold", "0.99", "--related"))
    leaks = [row for row in strict if row["leak"]]
    assert leaks == [row for row in usual if row["score"] >= 0.99] != usual
    assert {row["kind"] for row in strict if not row["leak"]} == {"related"}


def test_grade_scores_on_the_clean_items(scan, mathaudit, sample):
    hits = rows_of(scan("corpus.jsonl", *AGAINST, "--format", "jsonl", "--clean-items", "unseen.csv"))
    leaked = {row["item"] for row in hits}
    listed = [int(row["item"]) for row in csv.DictReader((sample / "unseen.csv").read_text().splitlines())]
    assert listed == sorted(set(range(28)) - leaked)
    answered, graded = (
        {
            row["item"]
            for row in rows_of(mathaudit("grade", "replies.jsonl", "--format", "jsonl", *only, cwd=sample))
        }
        for only in ([], ["--items", "unseen.csv"])
    )
    assert set() != graded == answered & set(listed)
    assert answered & leaked


def test_train_stays_in_the_clean_copy_unless_dropped(scan):
    both = *AGAINST, "--against", "train.jsonl", "--format", "jsonl"
    for folder, flags, left in (("kept", [], ["train"]), ("dropped", ["--drop-train"], [])):
        rows_of(scan("corpus.jsonl", *both, "--clean-copy", folder, *flags))
        assert [row["split"] for row in rows_of(scan(folder, *both))] == left


def test_output_is_the_same_on_any_number_of_cores(scan, sample):
    filler = '{"text": "The harbour was quiet."}\n' * BATCH_ITEMS
    (sample / "many.jsonl").write_text(
        ((sample / "corpus.jsonl").read_text() + filler + "{\n") * (FEW_BATCHES + 2)
    )
    one, two = (
        scan("many.jsonl", *AGAINST, "--format", "jsonl", "--related", "--jobs", n, PYTHONHASHSEED=n)
        for n in "12"
    )
    assert rows_of(one)[-1]["doc"] > FEW_BATCHES * BATCH_ITEMS
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)


@pytest.mark.parametrize(
    ("more", "status"),
    [(lambda test: "", 0), (lambda test: test.read_text(), 1), (lambda test: "{broken", 1)],
)
def test_strict_passes_only_what_was_read_and_is_clean(scan, sample, more, status):
    lines = '{"text": "The harbour was quiet."}\n' + more(sample / "test.jsonl")
    assert scan("-", *AGAINST, "--strict", stdin=lines).returncode == status


def test_warnings_are_cut_short_on_screen_but_not_in_their_file(scan, sample):
    done = scan("-", *AGAINST, "--warnings", "unread.txt", stdin='{"text": "calm"}\n' + "{\n" * 30)
    assert (done.returncode, done.stderr.count("broken JSON")) == (0, 20)
    assert "Could not read 30 rows." in done.stderr
    assert len((sample / "unread.txt").read_text().splitlines()) == 30


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing/*.jsonl"], "no such file"),
        (["corpus.jsonl", "--text-column", "body"], "has no column 'body'"),
        (["corpus.jsonl", "--against", "test.jsonl"], "already a split 'test'"),
        (["corpus.jsonl", "--output", "corpus.jsonl"], "used twice"),
        (["corpus.jsonl", "--clean-items", "unseen.xlsx"], "name a .csv or .jsonl file"),
        (["corpus.jsonl", "--drop-train"], "only --clean-copy"),
        (["hf://datasets/some/set", "--split", "train"], "OWNER/NAME@REVISION"),
    ],
)
def test_bad_input_is_one_message(scan, arguments, cause):
    done = scan(*arguments, *AGAINST)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_pinned_corpus_must_match(scan, sample):
    pin = hashlib.sha256((sample / "corpus.jsonl").read_bytes()).hexdigest()
    assert rows_of(scan("corpus.jsonl", *AGAINST, "--format", "jsonl", "--sha256", pin))
    failed = scan("reworded.jsonl", *AGAINST, "--sha256", pin)
    assert (failed.returncode, failed.stdout) == (1, "")


def test_a_hub_dataset_is_scanned_under_its_address(scan, sample, serve, monkeypatch):
    rows = list(map(json.loads, (sample / "corpus.jsonl").read_text().splitlines()))
    monkeypatch.setattr(loopback_hub, "ROWS", rows)
    hub = {
        "HF_ENDPOINT": serve(loopback_hub.hub_page),
        "HF_HOME": str(sample),
        "HF_UPDATE_DOWNLOAD_COUNTS": "0",
    }
    address, flags = f"hf://datasets/some/set@{loopback_hub.REVISION}", (*AGAINST, "--format", "jsonl")
    done = scan(address, "--split", "test", *flags, "--clean-copy", "clean", **hub)
    local = rows_of(scan("corpus.jsonl", *flags))
    assert rows_of(done) == [row | {"file": address} for row in local] != []
    assert len((sample / "clean/rows.jsonl").read_text().splitlines()) == len(rows) - len(local)


@pytest.mark.parametrize(
    ("flags", "model"),
    [([], None), (["--embeddings"], EMBEDDING_MODEL), (["--embedding-model", "own"], "own")],
)
def test_the_matcher_gets_the_chosen_model(sample, monkeypatch, flags, model):
    asked = []
    monkeypatch.setattr(
        "mathaudit.leakage.scan.Index", lambda items, name: asked.append(name) or Index(items)
    )
    monkeypatch.chdir(sample)
    assert CliRunner().invoke(commands, ["scan", "corpus.jsonl", *AGAINST, *flags]).exit_code == 0
    assert asked == [model]


def test_progress_shows_only_on_a_terminal(scan, sample):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, "-m", "mathaudit", "scan", "corpus.jsonl", *AGAINST]
    done = subprocess.run(command, cwd=sample, stdout=subprocess.PIPE, stderr=terminal, text=True, check=True)
    shown = os.read(screen, 10_000)
    os.close(terminal)
    os.close(screen)
    piped = scan("corpus.jsonl", *AGAINST)
    assert b"characters/s" in shown
    assert "characters/s" not in piped.stderr
    assert done.stdout == piped.stdout


def test_grade_takes_its_own_benchmark_from_the_clean_items_of_several(scan, mathaudit, sample):
    lines = (sample / "test.jsonl").read_text().splitlines(keepends=True)
    (sample / "reversed.jsonl").write_text("".join(reversed(lines)))
    both = *AGAINST, "--against", "reversed.jsonl", "--format", "jsonl"
    hits = rows_of(scan("corpus.jsonl", *both, "--clean-items", "unseen.csv"))
    grade = "grade", "replies.jsonl", "--format", "jsonl"
    answered = {row["item"] for row in rows_of(mathaudit(*grade, cwd=sample))} & set(range(len(lines)))
    for name in ("sample", "reversed"):
        graded = rows_of(mathaudit(*grade, "--items", "unseen.csv", "--benchmark", name, cwd=sample))
        leaked = {hit["item"] for hit in hits if hit["benchmark"] == name}
        assert {row["item"] for row in graded} == answered - leaked != answered
    unnamed = mathaudit(*grade, "--items", "unseen.csv", cwd=sample)
    assert (unnamed.returncode, "--benchmark" in unnamed.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "leaked", "said"),
    [([], {0, 1}, "sure and likely hits"), (["--confidence", "sure"], {0}, "sure hits only")],
)
def test_every_output_counts_the_chosen_confidence_and_says_so(sample, monkeypatch, flags, leaked, said):
    class Doubting(Index):
        def search_many(self, *arguments):
            levels = Confidence.SURE, Confidence.LIKELY
            found = super().search_many(*arguments)
            return [[hit._replace(confidence=levels[hit.item]) for hit in hits] for hits in found]

    monkeypatch.setattr("mathaudit.leakage.scan.Index", Doubting)
    monkeypatch.chdir(sample)
    lines = (sample / "test.jsonl").read_text().splitlines(keepends=True)
    (sample / "two.jsonl").write_text("".join(lines[:2]))
    outputs = "--clean-copy", "clean", "--clean-items", "unseen.jsonl", "--format", "jsonl", "--strict"
    done = CliRunner().invoke(commands, ["scan", "two.jsonl", *AGAINST, *outputs, *flags])
    rows = list(map(json.loads, done.stdout.splitlines()))
    assert [(row["confidence"], row["leak"]) for row in rows] == [("sure", True), ("likely", 1 in leaked)]
    assert f"{len(leaked)} of 28 items" in done.stderr
    assert "1 sure, 1 likely" in done.stderr
    assert (done.stderr + str(done.exception)).count(said) == 4
    assert (sample / "clean/two.jsonl").read_text() == "".join(lines[len(leaked) : 2])
    listed = {json.loads(line)["item"] for line in (sample / "unseen.jsonl").read_text().splitlines()}
    assert listed == set(range(28)) - leaked
