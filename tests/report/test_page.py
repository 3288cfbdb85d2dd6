"""The sample's report, in Chromium."""

import hashlib
import json
import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
OPEN_ALL = "for (const drawer of document.querySelectorAll('details')) drawer.open = true"


def test_it_opens_with_each_question_and_its_finding(visit, report):
    written = json.loads(report.with_name("findings.json").read_bytes())
    assert written["format_version"] == 1
    assert [said["part"] for said in written["findings"]] == ["keys", "grading", "leakage", "robustness"]
    page = visit(report)
    assert "Its problems, models & scores are invented" in page.inner_text("header")
    assert page.locator("#findings .finding").all_inner_texts() == [f["finding"] for f in written["findings"]]
    assert page.locator(".levels li > *").all_inner_texts() == [
        said[key] for said in written["concerns"] for key in ("question", "level", "size")
    ]


def test_the_advice_leads_to_the_evidence(visit, report):
    page = visit(report)
    for part, shown in {"grading": "#flips", "leakage": "#pairs", "robustness": "#table-model_gaps"}.items():
        page.locator(f"#summary-{part} dd a").first.click()
        page.wait_for_function(
            "one => Math.abs(one.getBoundingClientRect().top) < 200", arg=page.query_selector(shown)
        )


def test_every_figure_is_drawn_and_every_link_leads_somewhere(visit, report):
    page = visit(report)
    assert page.locator("figure svg").count() == len(list(report.parent.glob("figures/*.svg"))) > 4
    ids = page.locator("[id]").evaluate_all("all => all.map(one => one.id)")
    assert len(ids) == len(set(ids))
    links = page.locator("a:not([download])").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert {re.split("[/?]", link)[0][1:] for link in links} | {"suspects", "flips", "pairs"} <= set(ids)


def test_a_square_of_the_grid_leads_to_its_item(visit, report):
    page = visit(report)
    page.click("#figure-items_by_class [data-item='test 13']")
    expect(page.locator("#item h3")).to_have_text("test 13")


def test_a_table_sorts_by_value(visit, report):
    page = visit(report)
    page.click("#figure-rule_ranks a")
    table = page.locator("#table-accuracy")
    expect(table).to_be_in_viewport()
    for descending in (False, True):
        table.get_by_role("button", name="percent").click()
        scores = list(map(float, table.locator("tbody").first.locator("td:nth-child(7)").all_inner_texts()))
        assert scores == sorted(scores, reverse=descending) and len(set(scores)) > 2


def test_fractions_and_money_sort_as_numbers(visit, report):
    ordered = [
        "−$1,200.50",
        "-3/4",
        "1e-05",
        "1/3",
        r"\frac12",
        "2/3",
        "1 1/2",
        r"\dfrac{7}{4}",
        r"\$9",
        "$18.50",
    ]
    ordered += ["25%", "100/3", "1,080", r"10,\!000", "a2", "a10", ""]
    table = visit(report, "#table-suspects").locator("#table-suspects")
    table.locator("tbody").first.evaluate(
        """(body, texts) => {
            body.replaceChildren();
            for (const text of texts) body.insertRow().insertCell().append(text);
        }""",
        sorted(ordered),
    )
    table.locator("th button").first.click()
    assert table.locator("td").all_text_contents() == ordered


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


def test_nothing_widens_a_phone(visit, report):
    page = visit(report, viewport=PHONE)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for name, one in (("suspects", "suspect"), ("flips", "flip"), ("items", "item")):
        entry = page.locator(f"#{name} .matches a").nth(1)
        entry.click()
        expect(page.locator(f"#{one} h3")).to_have_text(entry.locator("b").inner_text())
        expect(page.locator(f"#{one} h3")).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_in_either_scheme(visit, report, scheme):
    def luminance(selector, part):
        colour = page.locator(selector).first.evaluate("(one, part) => getComputedStyle(one)[part]", part)
        channels = [((int(value) / 255 + 0.055) / 1.055) ** 2.4 for value in re.findall(r"\d+", colour)]
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True)) + 0.05

    page = visit(report, color_scheme=scheme)
    paper = luminance("body", "backgroundColor")
    assert (paper > 0.5) == (scheme == "light")
    for text in [
        ("h1", "color"),
        (".note", "color"),
        ("#item .badge.EXACT", "color"),
        ("figure text", "fill"),
    ]:
        assert max(paper, luminance(*text)) / min(paper, luminance(*text)) >= 4.5, text
    page.press("#theme", "Enter")
    assert (luminance("body", "backgroundColor") > 0.5) != (scheme == "light")
    page.reload()
    assert (luminance("body", "backgroundColor") > 0.5) != (scheme == "light")
    assert page.get_attribute("#theme", "aria-pressed") == ("true" if scheme == "light" else "false")


def test_without_scripts_the_findings_and_tables_remain(visit, report):
    page = visit(report, java_script_enabled=False)
    page.click("#keys .drawer > summary")
    assert page.is_visible("#findings") and page.is_visible("#table-suspects td")
    assert not page.is_visible("#items .filters")
