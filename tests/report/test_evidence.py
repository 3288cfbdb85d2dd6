"""From a figure of the sample's report to the text behind it, in Chromium."""

import pyarrow as pa
import pyarrow.parquet as pq
from playwright.sync_api import expect

from mathaudit.config.settings import Log
from mathaudit.grading.stages import regrade

STRICT, FLEXIBLE = "lm-eval-0.4.13-strict", "lm-eval-0.4.13-flexible"


def row_of(page, model, rule):
    return page.locator("#table-accuracy tr").filter(has_text=model).filter(has_text=rule)


def test_from_a_models_row_to_a_reply_and_on_to_its_item(visit, report):
    page = visit(report, "#table-accuracy")
    row = row_of(page, "wren-small", STRICT)
    assert row.locator("td").all_inner_texts()[9:11] == ["-11.11", "2"]
    row.get_by_role("link").click()
    expect(page.locator("#flips > .browser .count")).to_have_text("2 flips")
    expect(page.locator("#flip h3")).to_be_in_viewport()
    assert page.inner_text("#flip h3") == "test 0"
    assert page.locator("#flip .at-issue dd").all_inner_texts() == ["✓ accepts 75.00", "✗ rejects 75.00"]
    assert f"✗ {STRICT}" in page.locator("#flip .badge").all_inner_texts()
    marks = page.locator("#flip .reply .step")
    assert "".join(marks.all_inner_texts()) == "75.00"
    assert marks.first.evaluate("mark => mark.previousSibling.data").endswith("84 - 9 = 75.\n#### ")

    page.locator("#flip").get_by_text("Go to the item").click()
    expect(page.locator("#item h3")).to_have_text("test 0")
    expect(page.locator("#item h3")).to_be_in_viewport()
    page.locator("#item").get_by_text(f"wren-small: {FLEXIBLE} rejects").click()
    expect(page.locator("#flip .at-issue dt").last).to_have_text(FLEXIBLE)
    for _ in range(3):
        page.go_back()
    expect(row).to_be_in_viewport()


def test_a_mismatch_stands_apart_from_graders_errors(visit, report, sample_build):
    page = visit(report, "#table-accuracy")
    fitting = sum(int(row["flips"]) for row in sample_build.table("rule_fit") if row["mismatch"] == "false")
    assert page.inner_text("#flips > .browser .count") == f"{fitting} flips"
    apart = page.locator("#table-accuracy .apart + tbody td:nth-child(2)")
    assert apart.all_inner_texts() == ["heron", "wren-large"]
    row_of(page, "heron", STRICT).get_by_role("link").click()
    expect(page.locator("#mismatch h3")).to_be_in_viewport()
    assert page.inner_text("#mismatches .count").startswith("13 flips, of which this page holds ")
    assert "finds no answer" in page.locator("#mismatch .at-issue").last.inner_text()


def test_a_suspect_shows_both_answers_who_gave_them_and_a_reply(visit, report):
    page = visit(report, "#table-suspects")
    page.locator("#table-suspects td a").nth(1).click()
    suspect = page.locator("#suspect")
    expect(suspect.locator("h3")).to_have_text("test 11")
    expect(suspect.locator("h3")).to_be_in_viewport()
    assert suspect.locator(".quoted").first.inner_text().endswith("?")
    assert suspect.locator("dt").all_inner_texts() == ["Key: 1080", "Rival: 1440"]
    assert all("heron" in models or "wren" in models for models in suspect.locator("dd").all_inner_texts())
    assert "1440" in suspect.locator(".reply").inner_text()


def test_a_miscopied_number_is_marked_in_the_key(visit, report):
    page = visit(report, "#item/test/20")
    assert page.locator("#item .fault-at").all_inner_texts() == ["67"]
    assert page.inner_text("#item .fault-at + .badge") == "✗ miscopied operand"
    assert "Suggested: 76" in page.inner_text("#item .fault")


def test_pairs_stand_side_by_side_and_lead_to_their_item(visit, report):
    page = visit(report, "#pairs")
    pair = page.locator("#pairs .pair").nth(1)
    left, right = pair.locator(".quoted").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert right.inner_text() == f"… {left.inner_text()} …" and not pair.locator("mark").count()
    assert page.locator("#pairs .pair mark").count()
    related = page.locator("#pairs [data-counts-as='no leak'] .verdict").text_content()
    assert related.split()[:4] == ["no", "leak", "related,", "score"]
    assert page.locator("#table-found_pairs tr").last.locator("td").last.text_content() == ""
    pair.get_by_role("link").click()
    expect(page.locator("#item h3")).to_have_text("test 1")
    assert "verbatim, sure" in page.inner_text("#item .pair")


def test_a_document_that_is_an_item_leads_to_it_too(visit, page_of, sample_data, tmp_path):
    data = sample_data()
    pairs, items = pq.read_table(data["pair_texts"]), pq.read_table(data["items"][1]).to_pylist()
    pair = pairs.to_pylist()[0] | {"doc": 4, "doc_text": f"{items[4]['question']} …"}
    pq.write_table(pa.Table.from_pylist([pair], pairs.schema), tmp_path / "pairs.parquet")
    page = visit(page_of(data | {"pair_texts": [tmp_path / "pairs.parquet"]}, "leakage"))
    assert page.locator("#pairs .pair a").all_inner_texts() == ["test 0", "train 4"]
    page.locator("#pairs .pair a").last.click()
    expect(page.locator("#item h3")).to_have_text("train 4")
    assert (
        page.locator("#item .pair").count() == 1 and not page.locator("#item > div > .heading .alarm").count()
    )


def test_an_item_that_only_the_logs_have_opens(visit, page_of, sample_data):
    page = visit(page_of(sample_data("replies", "grades", "quotes", "questions"), "grading"), "#flips")
    question = page.locator("#flip .quoted").last.inner_text()
    page.locator("#flip").get_by_text("Go to the item").click()
    expect(page.locator("#item h3")).to_be_in_viewport()
    assert page.inner_text("#item h3").startswith("sample ") and question in page.inner_text("#item")
    assert "known only from the logs" in page.inner_text("#item")


def test_an_item_that_only_the_scan_has_opens(visit, page_of, sample_data):
    page = visit(page_of(sample_data("problems", "pair_texts"), "leakage"), "#table-found_pairs")
    page.locator("#table-found_pairs td a").nth(2).click()
    expect(page.locator("#item h3")).to_have_text("test 19")
    assert "known only from the scan" in page.inner_text("#item") and page.is_visible("#item .pair")


def test_a_long_reply_is_folded_around_its_marks(visit, page_of, sample_data, tmp_path):
    data, opening = sample_data(), "😀 Let me think. " * 100
    quotes = pq.read_table(data["quotes"])
    rows = quotes.to_pylist()
    for row in rows:
        row["text"] = opening + row["text"]
        row |= {
            end: row[end] + len(opening) for end in ("start_offset", "end_offset") if row[end] is not None
        }
    pq.write_table(pa.Table.from_pylist(rows, quotes.schema), tmp_path / "quotes.parquet")
    page = visit(page_of(data | {"quotes": [tmp_path / "quotes.parquet"]}, "grading"), "#flips")
    assert len(page.inner_text("#flip .reply")) < 600 and page.locator("#flip .reply .step").count()
    page.press("#flip .unfold", "Enter")
    assert page.inner_text("#flip .reply").startswith(opening)


def test_a_logs_own_verdict_is_one_flip_even_beside_our_copy_of_its_rule(visit, page_of, saved, tmp_path):
    replies = [
        {"question": "Seven?", "gold": "7", "response": "#### 7", "correct": False},
        {"question": "Eight?", "gold": "8", "response": "#### 8", "correct": True},
    ]
    doc = {"question": "Nine?", "answer": "#### 9"}
    sample = {"doc_id": 0, "doc": doc, "target": "#### 9", "resps": [["#### 9.0"]], "filtered_resps": ["9.0"]}
    raw = [
        saved("own.jsonl", replies),
        saved(
            "samples_gsm8k_2026-01-01T00-00-00.jsonl", [sample | {"filter": "strict-match", "exact_match": 0}]
        ),
    ]
    logs = [Log(file=f"logs/{name}", benchmark=name).model_dump() for name in "ab"]
    data = {
        name: tmp_path / f"{name}.parquet"
        for name in ("replies", "grades", "recorded", "quotes", "questions")
    }
    regrade(raw, ["logs/a", "logs/b"], logs, [], **data)
    page = visit(page_of(data, "grading"), "#flips")
    assert page.inner_text("#flips .count") == "2 flips"
    assert page.locator("#flips .matches p").all_inner_texts() == [
        "the log rejects: cause unknown",
        f"{STRICT} rejects: comparison",
    ]
