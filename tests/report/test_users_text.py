"""An audit of keys alone, whose text looks like markup and formulas."""

import json

import pytest

MARKUP = "</script><script>document.title = 'ran'</script><img src=x.png><!--<script> &amp;"
SOLUTIONS = [
    f"{MARKUP}\n😀𝒳😀 She has 2 + 2 = 5 pears. 😀 Then 3 * 3 = <<3*3=9>>9.\n#### 9",
    "It drops to -2 + 7 = 6.\n#### 6",
    f"So 1 + 1 = 2. {'w' * 20_000} Then 2 + 2 = 4.\n#### 4",
]


@pytest.fixture(scope="module")
def report(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("markup")
    rows = (json.dumps({"question": f"{MARKUP}?", "answer": solution}) for solution in SOLUTIONS)
    (folder / "test.jsonl").write_text("\n".join(rows))
    source = {"folder": ".", "licence": MARKUP, "citation": MARKUP, "files": {"test": {"path": "test.jsonl"}}}
    config = {"name": "own", "title": MARKUP, "sources": {"mine": source}}
    (folder / "audit.yaml").write_text(json.dumps(config | {"keys": {"splits": {"test": "mine/test"}}}))
    return build(folder, "--configfile", folder / "audit.yaml", name="own").results / "report.html"


def test_markup_is_shown_as_text(visit, report):
    page = visit(report, "#item/test/0")
    assert page.title() == page.inner_text("h1") == f"Audit of {MARKUP}"
    assert page.inner_text("#item .solution").startswith(MARKUP)
    assert MARKUP in page.inner_text(".source")
    assert page.locator("img").count() == 0 and page.locator("script").count() == 2


def test_marks_keep_their_place_after_astral_characters(visit, report):
    page = visit(report, "#item/test/0")
    assert page.locator(".step.WRONG").all_inner_texts() == ["2 + 2 = 5"]
    assert page.locator(".step.annotation").all_inner_texts() == ["<<3*3=9>>"]
    page.locator(".badge").evaluate_all("badges => badges.forEach(badge => badge.remove())")
    assert page.text_content("#item .solution") == SOLUTIONS[0]


def test_a_long_item_is_cut_and_says_so(visit, report):
    page = visit(report, "#item/test/2", viewport={"width": 360, "height": 740})
    assert "only its start is shown" in page.inner_text("#item")
    assert page.inner_text("#item .solution").endswith("w…")
    assert page.locator(".badge").all_inner_texts() == ["✓ 2"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_what_is_not_configured_is_left_out(visit, report):
    page = visit(report)
    assert page.locator("nav .links a").all_inner_texts() == ["Keys", "Items", "Provenance"]
    assert page.locator(".levels .level").all_inner_texts()[1:] == ["not checked"] * 3
    assert (
        not page.is_visible("select[name=label]")
        and not page.locator("#table-findings, #suspects, #flips, #pairs").count()
    )


def test_a_download_holds_no_live_formula(visit, report):
    page = visit(report, "#table-corrections")
    with page.expect_download() as started:
        page.click("#table-corrections .download")
    assert ",'- 2 + 7 = 6," in started.value.path().read_text()
