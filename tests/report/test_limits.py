"""The page stays bounded, and says what it leaves out."""

import csv
import io
import json
from base64 import b64decode

import duckdb
import pytest
from playwright.sync_api import expect

from mathaudit.io.store import Schema
from mathaudit.report import evidence, table_view

ITEMS = 1_000_000
QUOTED = {
    "items": "'How many?' AS question, '1 + 1 = 2' AS solution",
    "standings": f"item = {ITEMS - 1} AS faulty",
    "full_classes": "'REPRODUCED' AS class, '2' AS answer",
    "full_steps": "0 AS step, 0 AS start_offset, 9 AS end_offset, 'EXACT' AS verdict, '2' AS shown, "
    "NULL::TEXT AS fault",
}


@pytest.fixture(scope="module")
def million(tmp_path_factory):
    folder = tmp_path_factory.mktemp("million")
    for name, columns in QUOTED.items():
        rows = f"FROM range({ITEMS}) AS r(item) SELECT 'train' AS split, item, {columns}"
        duckdb.execute(f"COPY ({rows}) TO '{folder / name}.parquet' (KV_METADATA {{mathaudit: '{{}}'}})")
    return {name: [folder / f"{name}.parquet"] for name in QUOTED}


def test_of_a_million_items_the_faulty_come_first(million, page_of, visit):
    report = page_of(million, "keys")
    page = visit(report)
    assert report.stat().st_size < 5_000_000
    assert page.inner_text("#item h3") == f"train {ITEMS - 1}"
    left_out = f"of 1,000,000 items, in that order, and leaves out {ITEMS - evidence.MAX_ITEMS:,}"
    assert left_out in page.inner_text("#left-out")

    page.get_by_role("button", name="Next").click()
    assert page.inner_text("#item h3") == "train 49" and page.inner_text("#items .pages p") == "51 to 100"
    page.press("#items [aria-current]", "ArrowUp")
    assert page.inner_text(":focus b") == "train 48" and page.inner_text("#items .pages p") == "1 to 50"
    page.goto(f"{report.as_uri()}#item/train/7777")
    expect(page.locator("#items [aria-current] b")).to_have_text("train 7777")
    expect(page.locator("#items [aria-current]")).to_be_in_viewport()


def test_text_is_bounded_too(million, monkeypatch):
    monkeypatch.setattr(evidence, "MAX_ITEM_BYTES", 400_000)  # It is reached with rows still to be fetched.
    held = evidence.evidence_of(million).items
    assert 399_000 < sum(len(json.dumps(item, separators=(",", ":"))) for item in held) <= 400_000


def test_with_little_room_each_kind_of_flip_keeps_a_reply_and_the_rest_are_counted(
    sample_data, page_of, visit, monkeypatch
):
    def kinds(replies):
        return {
            (reply["model"], *one[:2], one[4]) for reply in replies for one in reply["readings"] if one[4]
        }

    whole = evidence.evidence_of(sample_data()).replies
    monkeypatch.setattr(evidence, "MAX_REPLY_BYTES", len(json.dumps(whole)) // 2)
    monkeypatch.setattr(evidence, "MAX_SUSPECTS", 2)
    held = evidence.evidence_of(sample_data()).replies
    assert len(held) < len(whole) and kinds(held) == kinds(whole)

    page = visit(page_of(sample_data(), "keys", "grading"))
    listed = page.locator("#flips > .browser .matches li").count()
    assert page.inner_text("#flips .count") == f"22 flips, of which this page holds {listed}"
    assert "holds the first 2 of 6" in page.inner_text("#suspects")


def test_the_same_data_gives_the_same_bytes(sample_build, sample_data, page_of):
    parts = "keys", "grading", "leakage"
    first = page_of(sample_data(), *parts).read_bytes()
    assert first == page_of({name: files[::-1] for name, files in sample_data().items()}, *parts).read_bytes()
    assert str(sample_build.results).encode() not in first


@pytest.mark.parametrize("limit", range(1_000, 1_012))
def test_a_long_table_downloads_whole_rows(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(table_view, "MAX_DOWNLOAD", limit)
    rows = [['é\n"b"\n']] * (table_view.MAX_ROWS + 1)
    with Schema(1, {"text": "string"}).writer(tmp_path / "review.parquet", version="") as add:
        for row in rows:
            add(row)
    with (tmp_path / "review.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    links = table_view.Links(evidence.Evidence([], 0, [], 0, [], [], set(), [], {}))
    view = table_view.view_of(tmp_path / "review.parquet", tmp_path / "review.csv", links, "keys")
    assert (len(view.rows), view.total, view.whole) == (table_view.MAX_ROWS, len(rows), False)
    assert (
        list(csv.reader(io.StringIO(b64decode(view.download).decode()), strict=True)) == rows[: limit // 12]
    )
