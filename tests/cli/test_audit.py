import csv
import json
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import duckdb
import pytest

import mathaudit as package
from mathaudit.config import grouping
from mathaudit.config.known import Known
from mathaudit.config.loading import load_settings, read_config
from mathaudit.config.local_logs import with_local_logs
from mathaudit.config.pinned import pins_of
from mathaudit.config.questions import Digest
from mathaudit.config.settings import files_of_logs
from mathaudit.errors import BadInput
from mathaudit.grading.configured import configured_logs
from mathaudit.grading.logs.read import read_replies
from mathaudit.io.files import sha256_of
from mathaudit.report.page import write_index

HENS = [
    {
        "question": f"Ann has {n} hens and buys 3 more. How many has she now?",
        "answer": f"{n} + 3 = {n + 3}\n#### {n + 3}",
    }
    for n in range(2, 26)
]
BOATS = [
    {"question": f"A fleet of {n} boats doubles. What is its size?", "answer": f"#### {2 * n}"}
    for n in range(5)
]


def replies(items, prompt="{}", **cells):
    golds = [item["answer"].rpartition(" ")[2] for item in items]
    return [
        {"question": prompt.format(item["question"]), "gold": gold, "response": f"It is {gold}.", **cells}
        for item, gold in zip(items, golds, strict=True)
    ]


def rows_of(settings, reference):
    source, file = reference.split("/")
    path = settings.sources[source].folder / settings.sources[source].files[file].path
    return [json.loads(line) for line in path.read_text().splitlines()]


def settings_of(audit):
    return load_settings(read_config(audit.config), [audit.config])


@pytest.fixture
def drafted(tmp_path, monkeypatch):
    """A dry run, with no mirror and no download unless asked."""
    monkeypatch.delenv("MATHAUDIT_MIRROR", raising=False)

    def draft(*paths, **options):
        options = {"download": False, "dry_run": True} | options
        return package.audit(paths or [tmp_path / "logs"], tmp_path / "out", **options)

    return draft


@pytest.fixture
def published(saved, serve, monkeypatch):
    """Pin the hens' problems and labels on a loopback server. The result holds the files that it gives."""
    labels = [item | {"cleaning_status": "consensus"} for item in HENS[1:]]
    files = {"test": saved("site/test.jsonl", HENS), "labels": saved("site/labels.jsonl", labels)}
    served = {f"/{file.name}": file.read_bytes() for file in files.values()}
    url = serve(lambda path: (200, served[path]) if path in served else (404, b""))
    sources = {
        name: {
            "url": url + "/{path}",
            "revision": "v1",
            "files": {"all": {"path": f.name, "sha256": sha256_of(f)}},
        }
        for name, f in files.items()
    }
    keys = {
        "splits": {"test": "test/all"},
        "columns": {"question": "question"},
        "labels": {"file": "labels/all"},
    }
    settings = load_settings({"name": "hens", "sources": sources, "keys": keys})
    known = Known("hens", "Hens", settings, [Digest.of(item["question"]) for item in HENS])
    monkeypatch.setattr(grouping, "known_benchmarks", lambda: [known])
    return served


def test_a_folder_of_logs_gives_a_report_and_a_new_log_only_new_work(mathaudit, build, saved, tmp_path):
    saved("logs/x.txt", "Notes")
    saved("logs/first | é.jsonl", replies(HENS, task="hens"))
    corpus = saved("corpus.jsonl", [{"text": HENS[3]["question"]}, {"text": "Nothing of note."}])
    command = "audit", ".", "--corpus", corpus, "--directory", ".", "--cores", 1
    done = mathaudit(*command, cwd=tmp_path)
    results = tmp_path / "results/hens"
    assert done.returncode == 0 and f"Report: {results / 'report.html'}" in done.stdout, done.stderr
    assert "x.txt" in done.stderr and "Did the test set leak?" in done.stdout

    def graded():
        return {file: file.stat().st_mtime_ns for file in results.glob("data/[gh]*/*.parquet")}

    before = graded()
    backwards = replies(HENS[::-1], "Question: {}\nAnswer:", task="hens_cot")
    backwards[0]["response"] = "It is 1000."
    saved("logs/a second.jsonl", backwards)
    done = mathaudit(*command, cwd=tmp_path)
    assert done.returncode == 0 and done.stdout.count("Report:") == 1, done.stderr
    assert before and before.items() < graded().items() and done.stderr.count("left out") == 2
    with (results / "tables/accuracy.csv").open(encoding="utf-8") as file:
        assert {row["model"] for row in csv.DictReader(file)} == {"first | é", "a second"}
    assert duckdb.sql(
        f"SELECT item FROM '{results}/data/replies/*.parquet' WHERE NOT correct"
    ).fetchall() == [(23,)]
    assert mathaudit("verify", results).returncode == 0


def test_benchmarks_are_told_apart_by_their_questions(drafted, saved):
    saved("logs/a.jsonl", replies(HENS, task="farm"))
    saved("logs/b.jsonl", replies(HENS[20:], "Solve: {}\nBe brief.", task="farm_cot"))
    saved("logs/c.jsonl", replies(BOATS, task="farm"))
    saved("logs/d.jsonl", [{"gold": row["gold"], "response": "1"} for row in replies(HENS)])
    hens, boats = map(settings_of, drafted())
    assert (list(hens.grading.logs), list(boats.grading.logs)) == (["a", "b", "d"], ["c"])
    assert {log.benchmark for log in hens.grading.logs.values()} == {"farm (a.jsonl)"}
    assert (boats.name, boats.title) == ("farm-c-jsonl", "farm (c.jsonl)")
    assert [row["item"] for row in rows_of(hens, hens.grading.logs["b"].items)] == [20, 21, 22, 23]
    assert hens.grading.logs["a"].items is hens.grading.logs["d"].items is None


def test_a_dataset_serves_the_logs_that_ask_its_questions(drafted, saved):
    saved("logs/a.jsonl", replies(HENS[:9]))
    saved("logs/hens.jsonl", HENS)
    boats = saved("logs/boats.jsonl", BOATS)
    alone, joined = drafted()
    assert settings_of(alone).grading is None and any("grading" in check for check in alone.unchecked)
    settings = settings_of(joined)
    assert rows_of(settings, settings.keys.splits["test"]) == HENS and settings.grading
    with pytest.raises(BadInput, match="has none of the logs' items"):
        drafted(boats.with_name("a.jsonl"), against=boats)


def test_a_pinned_benchmark_brings_its_files_once(drafted, saved, published):
    saved("logs/a.jsonl", replies(HENS[7:9], "Work it out. {} Box it.", task="mine"))
    drafted(download=True)
    published.clear()
    (audit,) = drafted(download=True)
    settings = settings_of(audit)
    assert (audit.title, settings.keys.splits, settings.keys.labels.file) == (
        "Hens",
        {"test": "test/all"},
        "labels/all",
    )
    assert rows_of(settings, settings.grading.logs["a"].items) == [
        {"logged": n, "item": n + 7, "question": HENS[n + 7]["question"]} for n in range(2)
    ]


def test_files_that_cannot_be_had_are_named_and_added_later(drafted, saved, published):
    saved("logs/a.jsonl", replies(HENS))
    kept = dict(published)
    published.clear()
    (audit,) = drafted(download=True)
    assert "404" in audit.unchecked[0] and "MATHAUDIT_MIRROR" in audit.unchecked[0]
    settings = settings_of(audit)
    assert len(rows_of(settings, settings.keys.splits["test"])) == len(HENS)
    audit.config.write_text(audit.config.read_text().replace("title: Hens", "title: Ours"))
    published |= kept
    (audit,) = drafted(download=True)
    assert audit.title == "Ours" and settings_of(audit).keys.labels
    assert not any("MATHAUDIT_MIRROR" in check for check in audit.unchecked)


def test_edits_outlive_logs_that_come_change_and_go(drafted, saved):
    a, b = (saved(f"logs/{name}.jsonl", replies(HENS)[: 24 - n]) for n, name in enumerate("ab"))
    (audit,) = drafted()
    audit.config.write_text(audit.config.read_text().replace("model: a\n", "model: Ours  # tuned\n"))
    saved("logs/a.jsonl", replies(HENS, note="again"))
    b.rename(b.with_name("c.jsonl"))
    settings = settings_of(drafted()[0])
    assert {name: log.model for name, log in settings.grading.logs.items()} == {"a": "Ours", "c": "c"}
    assert "# tuned" in (text := audit.config.read_text()) and sha256_of(a) in text and "b.jsonl" not in text


def test_two_runs_of_a_model_stay_apart_and_a_copy_is_left_out(drafted, saved):
    for name, note in ("a", 1), ("b", 2), ("copy", 2):
        saved(f"logs/{name}/{name}.jsonl", replies(HENS, model="m", note=note))
    audits = drafted()
    assert [log.model for log in settings_of(audits[0]).grading.logs.values()] == ["m", "m (b)"]
    assert "copy.jsonl" in audits.left_out[0]


def test_a_models_run_of_another_task_on_the_same_questions_is_named_by_it(drafted, saved):
    for task in "farm", "farm_cot":
        saved(f"logs/{task}.jsonl", replies(HENS, model="m", task=task))
    assert [log.model for log in settings_of(drafted()[0]).grading.logs.values()] == ["m", "m (farm_cot)"]


def test_a_config_of_the_users_is_not_replaced(drafted, saved):
    saved("logs/a.jsonl", replies(HENS, task="hens"))
    own = saved("out/hens.yaml", "name: mine")
    assert drafted()[0].name == "hens-2" and own.read_text() == "name: mine"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.jsonl", '{"gold": "1", "response": "1"}\n{"gold": "2", "resp', "line 2"),
        ("scores.csv", "model,score\na,1\n", "lm-eval"),
        ("a{1}.jsonl", replies(BOATS), "rename"),
        ("notes.txt", "Notes", "lm-eval"),
    ],
)
def test_a_bad_file_is_left_out_of_a_folder_and_refused_by_name(
    mathaudit, saved, tmp_path, name, content, cause
):
    saved("logs/a.jsonl", replies(HENS))
    bad = saved(f"logs/{name}", content)
    for path, status in (bad.parent, 0), (bad, 2):
        done = mathaudit("audit", path, "--dry-run", cwd=tmp_path)
        assert done.returncode == status and name in done.stderr and cause in done.stderr


@pytest.mark.parametrize("command", ["init", "run"])
def test_other_commands_point_here(mathaudit, saved, tmp_path, command):
    saved("logs/a.jsonl", replies(HENS))
    done = mathaudit(command, "logs", cwd=tmp_path)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "mathaudit audit logs" in done.stderr


def test_the_index_links_each_report_and_keeps_text_as_text(tmp_path):
    audit = {
        "title": "<b>A",
        "link": "a/report.html",
        "findings": {"Why?": "Of 3 <i>"},
        "levels": {"Why?": "small", "How?": "not checked"},
        "unchecked": ["leakage"],
    }
    write_index(tmp_path / "index.html", [audit])
    page = (tmp_path / "index.html").read_text()
    assert (
        '<a href="a/report.html">&lt;b&gt;A</a>' in page
        and "<b>3</b> &lt;i&gt;" in page
        and "leakage" in page
    )
    assert ">small</span>" in page and ">not checked</span>" in page


def test_real_logs_are_known_by_their_questions(drafted, shared, mirrored, monkeypatch):
    monkeypatch.setenv("MATHAUDIT_MIRROR", str(shared / "mirror"))
    audits = drafted(shared / "samples/lm-eval", mirrored("zeroeval", "yi-large.json"))
    gsm8k, math = map(settings_of, audits)
    assert len(gsm8k.grading.logs) == 3 and gsm8k.keys.labels.file == "gsm8k-platinum/test"
    assert len(math.grading.logs) == 1 and math.keys.splits == {"MATH-500": "math500/test"}


@pytest.mark.parametrize("harness", ["lighteval", "opencompass", "simple-evals", "verl"])
def test_a_build_reads_a_harnesss_folder_as_grade_does(drafted, tmp_path, harness):
    written, folder = Path(__file__).parents[1] / "grading/logs/written" / harness, tmp_path / harness
    for file in filter(Path.is_file, written.rglob("*")):
        (copy := folder / unquote(str(file.relative_to(written)))).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    audits, built = drafted(folder), []
    for settings in map(with_local_logs, map(settings_of, audits)):
        pins, logs = pins_of(settings), settings.grading.logs.values()
        references = files_of_logs(logs)
        # A build reads copies, which have lost their folders.
        raw = [tmp_path / "raw" / settings.name / pins[reference].location for reference in references]
        for reference, copy in zip(references, raw, strict=True):
            source, file = reference.split("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(settings.sources[source].folder / settings.sources[source].files[file].path, copy)
        with configured_logs([log.model_dump(mode="json") for log in logs], references, raw) as found:
            built += [reply for log in found for reply in log.replies()]

    def facts(replies):
        return Counter(
            (r.model.partition(" (")[0], r.gold, r.response, r.cut_off, repr(r.recorded)) for r in replies
        )

    assert built and facts(built) == facts(read_replies(folder)) and not audits.left_out
