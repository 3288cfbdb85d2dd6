"""The sample's report, in Chromium."""

import hashlib
import json
import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
OPEN_ALL = "for (const drawer of document.querySelectorAll('details')) drawer.open = true"


def listed(page):
    return page.locator("#matches b").all_inner_texts()


def names(rows):
    return list(dict.fromkeys(f"{row['split']} {row['item']}" for row in rows))


def test_it_opens_with_each_question_and_its_finding(visit, report):
    written = json.loads(report.with_name("findings.json").read_bytes())
    assert written["format_version"] == 1
    assert [said["part"] for said in written["findings"]] == ["keys", "grading", "leakage", "robustness"]
    page = visit(report)
    assert page.locator("#findings .finding").all_inner_texts() == [f["finding"] for f in written["findings"]]
    assert page.locator(".levels li > *").all_inner_texts() == [
        said[key] for said in written["concerns"] for key in ("question", "level", "size")
    ]


def test_every_figure_is_drawn_and_every_link_leads_somewhere(visit, report):
    page = visit(report)
    assert page.locator("figure svg").count() == len(list(report.parent.glob("figures/*.svg"))) > 4
    ids = page.locator("[id]").evaluate_all("all => all.map(one => one.id)")
    assert len(ids) == len(set(ids))
    links = page.locator("a:not([download])").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert {link[1:] for link in links if not link.startswith("#item/")} <= set(ids)


def test_filters_and_search(visit, report, sample_build):
    page = visit(report)
    page.get_by_label("Class", exact=True).select_option("PRINTED_STEP_WRONG")
    wrong = sample_build.table("full_wrong_steps")
    assert listed(page) == names(wrong)
    page.get_by_label("Split", exact=True).select_option("train")
    assert listed(page) == names(row for row in wrong if row["split"] == "train")

    page.reload()
    page.get_by_label("Label", exact=True).select_option("revised")
    assert sorted(listed(page)) == sorted(names(sample_build.table("revised_items")))
    page.get_by_label("Finding", exact=True).select_option("miscopied operand")
    assert listed(page) == names(
        r for r in sample_build.table("findings") if r["kind"] == "miscopied_operand"
    )

    page.reload()
    page.get_by_role("searchbox").fill("Train 3")
    assert listed(page)[0] == "train 3"
    page.get_by_role("searchbox").fill(page.locator("#item .quoted").first.inner_text().upper())
    assert listed(page) == ["train 3"]
    page.get_by_role("searchbox").fill("(.*")
    assert listed(page) == [] and "No item matches" in page.inner_text("#item")


def test_an_address_names_an_item(visit, report):
    page = visit(report, "#item/test/5")
    expect(page.locator("#item h3")).to_have_text("test 5")
    expect(page.locator("#item h3")).to_be_in_viewport()
    assert page.inner_text("#item .badge.WRONG") == "✗ wrong, exact value 70"
    page.goto(f"{report.as_uri()}#item/test/999")
    expect(page.locator("#item")).to_contain_text("does not hold the item test 999")
    page.go_back()
    expect(page.locator("#item h3")).to_have_text("test 5")


def test_a_square_of_the_grid_leads_to_its_item(visit, report):
    page = visit(report)
    page.click("#figure-items_by_class [data-item='test 13']")
    expect(page.locator("#item h3")).to_have_text("test 13")


def test_twins_stand_side_by_side_and_follow_their_item(visit, report):
    page = visit(report, "#item/test/0")
    left, right = (
        side.bounding_box() for side in page.locator("#pairs .pair").first.locator(".quoted").all()
    )
    assert left["y"] == right["y"] and left["x"] < right["x"]
    assert page.locator("#pairs .pair mark").count()
    assert "verbatim" in page.locator("#item .pair").first.inner_text()


def test_a_table_sorts_by_value(visit, report):
    page = visit(report)
    page.click("#figure-rule_ranks a")
    table = page.locator("#table-accuracy")
    expect(table).to_be_in_viewport()
    for descending in (False, True):
        table.get_by_role("button", name="percent").click()
        scores = list(map(float, table.locator("td:nth-child(7)").all_inner_texts()))
        assert scores == sorted(scores, reverse=descending) and len(set(scores)) > 2


def test_a_download_is_the_version_that_its_table_names(visit, report):
    table = visit(report, "#table-full_label_classes").locator("#table-full_label_classes")
    with table.page.expect_download() as started:
        table.get_by_text("Download CSV").click()
    assert started.value.suggested_filename == "full_label_classes.csv"
    version = hashlib.sha256(started.value.path().read_bytes()).hexdigest()[:12]
    assert re.search(f"version {version}.*Sources: sample", table.inner_text())


def test_provenance(visit, report, sample_build):
    shown = visit(report).locator("#provenance").text_content()
    artifacts = json.loads(report.with_name("manifest.json").read_bytes())["artifacts"]
    assert "report.html" in artifacts
    for facts in artifacts.values():
        assert facts["rule"] in shown or facts["rule"].startswith("fetch_")
        if source := facts.get("source"):
            assert source["sha256"] in shown and (source["licence"] or "not stated") in shown


def test_by_keyboard_alone(visit, report):
    page = visit(report)
    press = page.keyboard.press

    def tab_to(selector):
        for _ in range(40):
            press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab does not reach {selector}")

    for stop in ("nav a[href='#keys']", ".drawer > summary", "th button"):
        tab_to(stop)
        press("Enter")
    expect(page.locator("th[aria-sort=ascending]")).to_be_visible()
    page.goto(f"{report.as_uri()}#items")
    tab_to("input")
    page.keyboard.type("13")
    tab_to("#matches a")
    press("ArrowDown")
    expect(page.locator("#item h3")).to_have_text("train 13")
    press("Enter")
    expect(page).to_have_url(re.compile("#item/train/13$"))


def test_nothing_widens_a_phone(visit, report):
    page = visit(report, viewport=PHONE)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.locator("#matches a").nth(1).click()
    expect(page.locator("#item h3")).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_in_either_scheme(visit, report, scheme):
    def luminance(selector, part):
        colour = page.locator(selector).first.evaluate("(one, part) => getComputedStyle(one)[part]", part)
        channels = [((int(value) / 255 + 0.055) / 1.055) ** 2.4 for value in re.findall(r"\d+", colour)]
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True)) + 0.05

    page = visit(report, color_scheme=scheme)
    paper = luminance("body", "backgroundColor")
    assert (paper > 0.5) == (scheme == "light")
    for text in [("h1", "color"), (".note", "color"), (".badge.EXACT", "color"), ("figure text", "fill")]:
        assert max(paper, luminance(*text)) / min(paper, luminance(*text)) >= 4.5, text
    page.click("#theme")
    assert (luminance("body", "backgroundColor") > 0.5) != (scheme == "light")


def test_without_scripts_the_findings_and_tables_remain(visit, report):
    page = visit(report, java_script_enabled=False)
    page.click("#keys .drawer > summary")
    assert page.is_visible("#findings") and page.is_visible("#table-suspects td")
    assert not page.is_visible("#filters")
