"""A corpus that is a folder or a glob of shards."""

import gzip
import json
import os
import re
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from builds import only

from mathaudit.config.loading import load_settings, read_config
from mathaudit.config.shards import shards_of
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io import shards as listing
from mathaudit.io.pins import Pin
from mathaudit.leakage.matcher.hits import THRESHOLD
from mathaudit.leakage.stages import gather_shards, scan_shards
from mathaudit.workflow import sharded
from mathaudit.workflow.sharded import Sharded

CONFIG = only("leakage") + (
    "sources:\n  mine:\n    folder: .\n    files:\n      web:\n        path: web\n"
    "leakage: {corpora: {corpus: {file: mine/web, shards_per_job: 3}}}\n"
)
ODD = "c {x} | é.jsonl"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def written(folder, **files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return folder


def rows_of(file):
    return pq.ParquetFile(file).read().to_pylist()


def test_a_build_scans_each_shard_once_and_gives_one_files_tables(
    sample_build, build, mathaudit, checkout, tmp_path
):
    lines = (checkout / "config/sample/corpus.jsonl").read_text("utf-8").splitlines(keepends=True)
    parts = {"a.jsonl": lines[:3], "b/1.jsonl.gz": lines[3:6], ODD: lines[6:9], "d.jsonl": lines[9:]}
    web = written(tmp_path / "web", **{name: "".join(rows) for name, rows in parts.items()})
    written(web, **{"info.json": '{"version": 1}', "weights.bin": "?"})
    shutil.copytree(sample_build.results, tmp_path / "work/results/sample", ignore=lambda *_: ["history"])
    (config := tmp_path / "audit.yaml").write_text(CONFIG)

    def scans():
        return {file: file.stat().st_mtime_ns for file in tmp_path.glob("work/.scans/sample/*/*.json")}

    # At first one shard is missing, one has other rows, and one is to go.
    (web / "a.jsonl").rename(tmp_path / "a.jsonl")
    written(web, **{"d.jsonl": lines[0], "e.jsonl": lines[1]})
    build(tmp_path / "work", "--configfile", config, "--until", "gather_shards")
    before = scans()
    assert len(before) == 5 and len(list(tmp_path.glob("work/logs/sample/scan_shards/*"))) == 2

    assert mathaudit("pin", "mine", "--configfile", config).returncode == 0
    (tmp_path / "a.jsonl").rename(web / "a.jsonl")
    written(web, **{"d.jsonl": "".join(parts["d.jsonl"])})
    (web / "e.jsonl").unlink()
    assert "sha256" in mathaudit("pin", "mine", "--configfile", config).stdout
    built = build(tmp_path / "work", "--configfile", config)
    assert before.items() < scans().items() and len(scans()) == len(before) + 2

    for table in built.results.glob("tables/*.csv"):
        if "shard" not in table.stem:
            assert built.table(table.stem) == sample_build.table(table.stem)
    hits = built.table("shard_hits")
    assert len(hits) == len(built.table("found_pairs"))
    assert all(parts[hit["shard"]][int(hit["row"])] == lines[int(hit["doc"])] for hit in hits)
    for page in ("pairs.md", "report.html"):
        assert "(a.jsonl, row " in (built.results / page).read_text("utf-8")
    assert "passed over 1 of 5 shards, such as info" in (built.results / "report.md").read_text("utf-8")

    assert [file.name for file in built.results.glob("raw/mine/*/*")] == ["web.shards.jsonl"]
    assert f"lists 5 shards of {web}" in mathaudit("trace", built.results / "pairs.md").stdout
    assert mathaudit("crate", built.results, tmp_path / "crate").returncode == 0
    assert shards_of(web)[0].sha256 in (tmp_path / "crate/ro-crate-metadata.json").read_text("utf-8")
    assert mathaudit("verify", built.results).returncode == 0
    written(web, **{"a.jsonl": lines[0]})
    (web / "d.jsonl").unlink()
    done = mathaudit("verify", built.results, "--format", "jsonl")
    faults = {(row["status"], Path(row["file"]).name) for row in map(json.loads, done.stdout.splitlines())}
    assert done.returncode == 1 and faults == {("changed", "a.jsonl"), ("missing", "d.jsonl")}
    shutil.rmtree(web)
    elsewhere = mathaudit("verify", tmp_path / "crate/audit")
    assert elsewhere.returncode == 0 and "were not checked" in elsewhere.stderr


def test_the_headline_counts_sure_and_likely_items(sample_build):
    leaks = [row for row in sample_build.table("found_pairs") if row["counts_as"] == "leak"]
    sure = {row["item"] for row in leaks if row["confidence"] == "sure"}
    likely = {row["item"] for row in leaks} - sure
    report = (sample_build.results / "report.md").read_text("utf-8")
    assert (
        sure
        and f"sure for {len(sure)} and, on weaker evidence, likely for {len(likely) or 'none'}." in report
    )
    assert ": leak, sure" in (sample_build.results / "pairs.md").read_text("utf-8")


@pytest.fixture
def corpus(tmp_path):
    def planned(path="web", sha256=None, is_job=False):
        pin = Pin(source="mine", file="web", folder=tmp_path, path=path, sha256=sha256)
        return Sharded(pin, tmp_path / "lists", is_job)

    written(tmp_path / "web", **{f"{n}.jsonl": json.dumps({"text": f"Note {n}."}) + "\n" for n in range(5)})
    return planned


@pytest.fixture
def scanned(sample_build, tmp_path):
    def scan(planned, between=lambda: None):
        problems, kept = [sample_build.results / "data/problems/test.parquet"], str(tmp_path / "kept")
        planned.save_list()
        between()
        settings = [], problems, "test", THRESHOLD
        for at in range(len(planned.shards)):
            scan_shards(str(planned.list), str(planned.folder), at, at + 1, *settings, 1, kept)
        files = {n: tmp_path / f"{n}.parquet" for n in ("scans", "hits", "flags", "excerpts", "shards")}
        gather_shards(planned.list, "c", *settings, "", kept, **files)
        return {name: rows_of(file) for name, file in files.items()}

    return scan


def test_twin_shards_count_twice_and_unread_rows_name_their_shard(corpus, scanned, sample_build, tmp_path):
    question = rows_of(sample_build.results / "data/problems/test.parquet")[2]["question"]
    text = "{broken\n" + json.dumps({"text": question}) + "\n"
    written(tmp_path / "twins", **{"a.jsonl": "", "b.jsonl": text, "c.jsonl": text})
    data = scanned(corpus("twins"))
    assert [(h["shard"], h["row"], h["doc"]) for h in data["hits"]] == [("b.jsonl", 1, 1), ("c.jsonl", 1, 3)]
    (scan,) = data["scans"]
    assert (scan["documents"], scan["unread"]) == (2, 2)
    assert scan["first_unread"].startswith("b.jsonl, line 1")
    assert {(row["documents_flagged"], row["items"]) for row in data["flags"]} == {(2, 1)}


def test_shards_that_cannot_be_scanned_stop_the_build(corpus, scanned, tmp_path):
    with pytest.raises(CheckFailed, match=r"0\.jsonl: has changed"):
        scanned(corpus(), lambda: written(tmp_path / "web", **{"0.jsonl": "{}"}))
    with pytest.raises(BadInput, match=r"corpora\.c\.columns"):
        scanned(corpus(written(tmp_path / "other", **{"a.jsonl": '{"body": "Hens."}'}).name))
    (tmp_path / "other/b.jsonl.gz").write_bytes(gzip.compress(b'{"text": "Hens."}\n' * 99)[:-20])
    with pytest.raises(BadInput, match=r"b\.jsonl\.gz: is damaged"):
        scanned(corpus("other"))


def test_groups_hold_only_shards_with_no_scan(corpus, tmp_path, monkeypatch):
    def stretches(size):
        return [group.rpartition("-")[0] for group in corpus().groups_to_scan(tmp_path / "kept", size)]

    assert (stretches(None), stretches(2)) == (["0-5"], ["0-2", "2-4", "4-5"])
    monkeypatch.setattr(sharded, "GROUP_BYTES", 3 * corpus().shards[0].bytes)
    assert stretches(None) == ["0-3", "3-5"]
    written(tmp_path / "kept", **{f"{shard.content}.json": "" for shard in corpus().shards})
    (tmp_path / "web/2.jsonl").rename(tmp_path / "web/renamed.jsonl")
    assert stretches(2) == []
    written(tmp_path / "web", **{"-first.jsonl": "{}"})
    assert stretches(2) == ["0-1"]


def test_a_pin_names_the_shards_that_moved_but_a_running_build_keeps_its_list(corpus, tmp_path):
    (planned := corpus()).save_list()
    written(tmp_path / "web", **{"1.jsonl": "{}", "9.jsonl": "{}"})
    (tmp_path / "web/0.jsonl").unlink()
    with pytest.raises(CheckFailed, match=re.escape("0.jsonl is gone, 1.jsonl is changed, 9.jsonl is new")):
        corpus(sha256=planned.pin.sha256)
    assert corpus(sha256=planned.pin.sha256, is_job=True).shards == planned.shards


def test_a_shard_is_hashed_again_only_if_it_changed(corpus, tmp_path, monkeypatch):
    read, sha256_of = [], listing.sha256_of
    monkeypatch.setattr(listing, "_SETTLED_NS", 0)
    monkeypatch.setattr(listing, "sha256_of", lambda file: read.append(file.name) or sha256_of(file))
    first = corpus().shards
    assert corpus().shards == first and len(read) == 5
    file = tmp_path / "web/3.jsonl"
    status = file.stat()
    while file.stat().st_ctime_ns == status.st_ctime_ns:
        file.write_text(file.read_text().replace("Note", "Nota"))
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert corpus().shards[3] != first[3] and read[5:] == ["3.jsonl"]


def test_a_glob_names_shards_from_its_folder(tmp_path):
    web = written(
        tmp_path / "web [1]", **dict.fromkeys(["a/1.jsonl", "b/1.jsonl", "b/2.csv", ".c/1.jsonl"], "")
    )
    assert [shard.name for shard in shards_of(web / "**/*.jsonl")] == ["a/1.jsonl", "b/1.jsonl"]
    (web / "lost.jsonl").symlink_to("nowhere")
    for pattern in (web, web / "*.parquet"):
        with pytest.raises(BadInput, match="no such file"):
            shards_of(pattern)


def test_a_corpus_may_not_hold_the_working_folder(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path / "web")
    with pytest.raises(BadInput, match="holds the working folder"):
        corpus()
    assert len(corpus("web/*.jsonl").shards) == 5


@pytest.mark.parametrize(
    ("entry", "leakage", "message"),
    [
        ({}, {"splits": {"train": "mine/web"}}, "only a corpus may be"),
        ({"rows": 3}, {"corpora": {"web": {"file": "mine/web"}}}, "without `rows`"),
    ],
)
def test_only_a_corpus_may_be_in_shards(entry, leakage, message):
    sources = {"mine": {"folder": ".", "files": {"web": {"path": "*.jsonl", **entry}}}}
    with pytest.raises(BadInput, match=message):
        load_settings({"extends": "sample", "sources": sources, "leakage": leakage})


def test_an_audit_takes_a_folder_as_one_corpus_and_follows_it(corpus, mathaudit, checkout, tmp_path):
    def drafted(given):
        test, work = checkout / "config/sample/test.jsonl", tmp_path / "work"
        done = mathaudit("audit", test, "--corpus", given, "--directory", work, "--dry-run")
        assert done.returncode == 0, done.stderr
        settings = load_settings(read_config(work / "test.yaml"), [work / "test.yaml"])
        (only_corpus,) = settings.leakage.corpora.values()
        return settings.pin(only_corpus.file).sha256

    assert drafted(tmp_path / "web") == corpus().pin.sha256
    written(tmp_path / "web", **{"new.jsonl": '{"text": "Hens."}'})
    assert drafted(tmp_path / "web") == drafted(tmp_path / "web/*.jsonl") == corpus().pin.sha256


def test_an_audit_inside_its_corpus_scans_none_of_its_own_files(corpus, mathaudit, checkout, tmp_path):
    work = written(tmp_path / "web/audit", **{"results/other/pairs.md": "Hens."})
    done = mathaudit(
        "audit", checkout / "config/sample/test.jsonl", "--corpus", ".", "--dry-run", cwd=tmp_path / "web"
    )
    assert done.returncode == 0, done.stderr
    assert list(read_config(work / "test.yaml")["leakage"]["corpora"]) == list("01234")
