"""The page stays bounded, and says what it leaves out."""

import csv
import io
import json
from base64 import b64decode

import duckdb
import pytest

from mathaudit.io.store import Schema
from mathaudit.keys.chapter import KEYS
from mathaudit.report import page as explorer
from mathaudit.report import page as tables
from mathaudit.report.document import AuditTables, chapter_of, summary_of
from mathaudit.report.page import write_page
from mathaudit.report.part import LABELS

ITEMS = 1_000_000
QUOTED = {
    "items": "'How many?' AS question, '1 + 1 = 2' AS solution",
    "standings": f"item = {ITEMS - 1} AS faulty",
    "full_classes": "'REPRODUCED' AS class",
    "full_steps": "0 AS step, 0 AS start_offset, 9 AS end_offset, 'EXACT' AS verdict, '2' AS shown",
    "corrections": "0 AS step, 'wrong_step' AS kind, '' AS printed, '' AS reason WHERE false",
}


@pytest.fixture(scope="module")
def million(tmp_path_factory):
    folder = tmp_path_factory.mktemp("million")
    for name, columns in QUOTED.items():
        rows = f"FROM range({ITEMS}) AS r(item) SELECT 'train' AS split, item, {columns}"
        duckdb.execute(f"COPY ({rows}) TO '{folder / name}.parquet' (KV_METADATA {{mathaudit: '{{}}'}})")
    return {name: [folder / f"{name}.parquet"] for name in QUOTED}


def page_from(results, folder, data):
    tables, csv, figures = (
        sorted(results.glob(files)) for files in ("tables/*.parquet", "tables/*.csv", "figures/*.svg")
    )
    rendered = AuditTables(tables, credits={LABELS: "a review"})
    summary = summary_of({"keys": KEYS}, ["keys"], rendered)
    chapter = chapter_of(KEYS, results / "expectations/keys.json", rendered)
    graph, origins = {"fetch": [], "report": ["fetch"]}, {table.stem: [] for table in tables}
    write_page(folder / "report.html", "Many", summary, [chapter], [], graph, origins, csv, figures, data)
    return folder / "report.html"


def test_of_a_million_items_the_faulty_come_first(million, sample_build, tmp_path, visit):
    report = page_from(sample_build.results, tmp_path, million)
    page = visit(report)
    assert report.stat().st_size < 5_000_000
    assert page.inner_text("#item h3") == f"train {ITEMS - 1}"
    assert (
        f"of 1,000,000 items, in that order, and leaves out {ITEMS - explorer.MAX_ITEMS:,}"
        in page.inner_text("#left-out")
    )
    page.click("#more")
    assert page.locator("#matches li").count() == 100


def test_text_is_bounded_too(million, monkeypatch):
    monkeypatch.setattr(explorer, "MAX_CHARACTERS", 10_000)
    held = explorer.explorer_of(million).items
    assert 9_000 < len(json.dumps(held, separators=(",", ":"))) < 10_100


def test_the_same_data_gives_the_same_bytes(sample_build, tmp_path):
    data = {name: sorted(sample_build.results.glob(f"data/{name}/*")) for name in [*QUOTED, "labels"]}
    shuffled = {name: files[::-1] for name, files in data.items()}
    first = page_from(sample_build.results, tmp_path / "a", data).read_bytes()
    assert first == page_from(sample_build.results, tmp_path / "b", shuffled).read_bytes()
    assert str(sample_build.results).encode() not in first


@pytest.mark.parametrize("limit", range(1_000, 1_012))
def test_a_long_table_downloads_whole_rows(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(tables, "MAX_DOWNLOAD", limit)
    rows = [['é\n"b"\n']] * (tables.MAX_ROWS + 1)
    with Schema(1, {"text": "string"}).writer(tmp_path / "review.parquet", version="") as add:
        for row in rows:
            add(row)
    with (tmp_path / "review.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    view = tables.view_of(tmp_path / "review.parquet", tmp_path / "review.csv")
    assert (len(view.rows), view.total, view.whole) == (tables.MAX_ROWS, len(rows), False)
    assert (
        list(csv.reader(io.StringIO(b64decode(view.download).decode()), strict=True)) == rows[: limit // 12]
    )
