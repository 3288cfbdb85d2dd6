import gzip
import json

import pyarrow.parquet as pq
import pytest

from mathaudit.config.loading import load_settings
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.leakage.matcher.hits import THRESHOLD, Document
from mathaudit.leakage.stages import MAX_PAIRS, question_alone, scan_corpus, show_pairs, try_methods


def rows_of(file):
    return pq.ParquetFile(file).read().to_pylist()


def as_lines(texts):
    return "".join(json.dumps({"text": text}) + "\n" for text in texts)


@pytest.fixture
def problems(sample_build):
    return sample_build.results / "data/problems/test.parquet"


@pytest.fixture
def questions(problems):
    return [row["question"] for row in rows_of(problems)]


@pytest.fixture
def scanned(problems, tmp_path):
    def scan(texts, rows=None, threads=1):
        raw = tmp_path / "corpus.jsonl"
        raw.write_text(as_lines(texts))
        files = {name: tmp_path / f"{name}.parquet" for name in ("scans", "hits", "flags", "excerpts")}
        scan_corpus(raw, "c", [], rows, [problems], "test", THRESHOLD, threads, **files)
        page = tmp_path / "pairs.md"
        show_pairs([files["excerpts"]], [files["hits"]], [problems], tmp_path / "texts.parquet", page)
        return page.read_text("utf-8")

    return scan


@pytest.fixture
def tried(problems, tmp_path):
    def run(content, rows=None):
        (tmp_path / "probe.jsonl").write_text(content)
        probes, trials = {"p": {"kind": "copies", "columns": []}}, tmp_path / "trials.parquet"
        try_methods([tmp_path / "probe.jsonl"], problems, probes, {"p": rows}, THRESHOLD, trials)
        return rows_of(trials)

    return run


def test_the_build_finds_what_the_command_finds(sample_build, mathaudit, checkout):
    sample = checkout / "config/sample"
    against = "--against", sample / "test.jsonl", "--against", sample / "train.jsonl"
    done = mathaudit("scan", sample / "corpus.jsonl", *against, "--related", "--format", "jsonl")
    columns = "doc", "split", "item", "kind", "score"
    printed = {tuple(str(row[c]) for c in columns) for row in map(json.loads, done.stdout.splitlines())}
    assert printed == {tuple(row[c] for c in columns) for row in sample_build.table("found_pairs")}
    assert {kind for *_, kind, _ in printed} >= {"verbatim", "renamed", "reworded"}


def test_only_a_copy_of_a_test_item_makes_it_unclean(sample_build, questions):
    pairs = sample_build.table("found_pairs")
    leaked = {int(row["item"]) for row in pairs if row["split"] == "test" and row["kind"] != "related"}
    clean = {int(row["item"]) for row in sample_build.table("clean_items")}
    assert leaked and clean == set(range(len(questions))) - leaked
    assert {row["counts_as"] for row in pairs if row["split"] == "train"} == {"task contamination"}


def test_methods_are_compared_on_the_probes(sample_build):
    found = {
        (row["probe"], row["text"], row["method"]): int(row["found"])
        for row in sample_build.table("scan_methods")
    }
    for text in ("whole text", "question alone"):
        assert found["reworded", text, "mathaudit"] > found["reworded", text, "8-gram"]
    assert found["independent", "whole text", "mathaudit"] == 0


def test_problem_text_is_on_the_page_and_in_no_table(sample_build, questions):
    opening = questions[0][:30]
    assert opening in (sample_build.results / "pairs.md").read_text("utf-8")
    for file in [*sample_build.results.glob("tables/*.csv"), sample_build.results / "report.md"]:
        assert opening not in file.read_text("utf-8")


def test_an_excerpt_shows_where_its_document_goes_on(scanned, questions):
    whole, inside = questions[0], f"Welcome to our page. {questions[0]} Thanks for reading."
    assert f"| {whole} | {whole} |" in scanned([whole])
    assert f"| … {whole} … | {whole} |" in scanned([inside])
    assert "$)? … |" in scanned([f"{whole[:-1]}$)? Thanks."]).replace("\\", "")


def test_a_leak_is_traced_from_its_raw_row(sample_build, mathaudit):
    traced = mathaudit(
        "trace", sample_build.results / "tables/found_pairs.csv", "--item", 0, "--split", "test"
    )
    assert traced.returncode == 0
    assert all(step in traced.stdout for step in ("test.jsonl", "data/problems", "data/hits", "verbatim"))


def test_ones_own_corpus_and_replies_need_no_keys(build, mathaudit, questions, tmp_path):
    lines = as_lines(["Nothing here."]) + "{broken\n" + as_lines([f"Homework.\n{questions[3]}"])
    (tmp_path / "web.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    (tmp_path / "notes.txt").write_text("Swifts sleep on the wing.\n")
    (tmp_path / "audit.yaml").write_text(
        "extends: sample\nkeys: null\nrobustness: null\n"
        "sources: {mine: {folder: ., files: {web: {path: web.jsonl.gz}, notes: {path: notes.txt}}}}\n"
        "leakage:\n  splits: {train: null}\n  probes: null\n"
        "  corpora: {corpus: null, web: {file: mine/web}, notes: {file: mine/notes}}\n"
    )
    built = build(tmp_path, "--configfile", tmp_path / "audit.yaml")
    notes, web = built.table("scanned_corpora")
    assert (notes["documents_hit"], web["documents"], web["unread"]) == ("0", "2", "1")
    assert web["first_unread"].startswith("line 2: ")
    assert [(row["doc"], row["item"]) for row in built.table("found_pairs")] == [("2", "3")]
    report = (built.results / "report.md").read_text("utf-8")
    assert "a copy or near copy of 1 of the 28 test items" in report
    assert "of 57 replies" in report and "Is the answer key right? Not checked" in report
    assert mathaudit("verify", built.results).returncode == 0
    (built.results / "pairs.md").write_text("No leaks.")
    assert mathaudit("verify", built.results).returncode == 1


def test_the_part_is_a_target(planned, tmp_path):
    rules = planned(tmp_path, "leakage", "--configfile", "sample")
    assert {"scan_corpus", "show_pairs", "try_methods", "tables_leakage"} <= rules
    assert not rules & {"ingest", "regrade_replies", "report"}


def test_a_config_without_the_part_has_none_of_its_jobs(keys_build):
    rules = {folder.name for folder in (keys_build.results / "receipts").iterdir()}
    assert not (keys_build.results / "pairs.md").exists()
    assert "report" in rules and not rules & {"scan_corpus", "fetch_sample_corpus"}


def test_the_page_shows_the_surest_of_many_pairs(scanned, questions):
    renamed = questions[0].replace("Imogen", "Odile").replace("14", "23")
    page = scanned([renamed] * 2 * MAX_PAIRS + [questions[1]])
    assert f"{MAX_PAIRS} of {2 * MAX_PAIRS + 1:,} pairs" in page
    assert f"--- |\n| c {2 * MAX_PAIRS}, test 1 | verbatim" in page


def test_threads_change_nothing(scanned, questions):
    texts = [text for question in questions for text in (question, *["Swifts sleep on the wing."] * 99)]
    assert scanned(texts, threads=2) == scanned(texts)


def test_a_corpus_stays_text_on_the_page(scanned, questions):
    page = scanned([questions[1].replace(". ", ". <b>|\n", 1)])
    assert "c 0, test 1" in page.splitlines()[-1] and "<b>|" not in page


def test_pinned_row_counts_are_checked(scanned, tried):
    for run in (lambda: scanned(["a", "b"], rows=3), lambda: tried(as_lines("ab"), rows=3)):
        with pytest.raises(CheckFailed, match="has 2 rows, but the config pins 3"):
            run()


def test_a_copy_of_another_item_is_no_recall(tried, questions):
    verdicts = {
        (row["doc"], row["flagged"], row["right_item"]) for row in tried(as_lines([questions[0]] * 2))
    }
    assert verdicts == {(0, True, True), (1, True, False)}


@pytest.mark.parametrize(
    ("content", "message"), [(as_lines("a") + "{broken\n", "line 2"), (as_lines("a" * 29), "has 28 items")]
)
def test_a_probe_that_cannot_be_scored_is_refused(tried, content, message):
    with pytest.raises(BadInput, match=message):
        tried(content)


@pytest.mark.parametrize(
    "document",
    [
        Document("Question: How many?\nAnswer: \n#### 3"),
        Document("problem: How many?\r\n\r\nSolution: 1 + 2"),
        Document("How many?\n#### 3"),
        Document("How many?", "3"),
    ],
)
def test_the_question_alone_has_no_answer(document):
    assert question_alone(document) == Document("How many?")


@pytest.mark.parametrize(
    ("leakage", "message"),
    [
        ({"test_split": "dev"}, "the splits are test, train"),
        ({"corpora": {"same": {"file": "gsm8k/test"}}}, "the test split's own file"),
        ({"corpora": {"train": None}}, "leakage.corpora"),
        ({"corpora": {"train": {"column": "text"}}}, "nearest valid key is `columns`"),
        ({"probes": {"svamp": {"knd": "copies"}}}, "nearest valid key is `kind`"),
        ({"threshold": 0}, "leakage.threshold"),
    ],
)
def test_a_bad_section_is_explained(leakage, message):
    with pytest.raises(BadInput, match=message):
        load_settings({"leakage": leakage})
