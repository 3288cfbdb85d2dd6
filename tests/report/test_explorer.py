"""Search, filters, the address and the keyboard, on the sample's items in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from mathaudit.keys.schemas import ITEMS


def listed(page):
    return page.locator("#items .matches b").all_inner_texts()


def names(rows):
    return list(dict.fromkeys(f"{row['split']} {row['item']}" for row in rows))


def control(page, name):
    return page.locator(f"#items [name={name}]")


def test_filters_and_search(visit, report, sample_build):
    page = visit(report)
    everything = listed(page)
    control(page, "class").select_option("printed step wrong")
    wrong = sample_build.table("full_wrong_steps")
    assert listed(page) == names(wrong)
    control(page, "split").select_option("train")
    assert listed(page) == names(row for row in wrong if row["split"] == "train")

    page.click("#items .clear")
    assert listed(page) == everything and page.url.endswith("#items") and not page.is_visible("#items .clear")
    control(page, "label").select_option("revised")
    assert sorted(listed(page)) == sorted(names(sample_build.table("revised_items")))
    control(page, "finding").select_option("miscopied operand")
    assert listed(page) == names(
        r for r in sample_build.table("findings") if r["kind"] == "miscopied_operand"
    )

    page.click("#items .clear")
    control(page, "search").fill("Train 3")
    assert listed(page)[0] == "train 3"
    control(page, "search").fill(page.locator("#item .quoted").first.inner_text().upper())
    assert listed(page) == ["train 3"]
    control(page, "search").fill("(.*")
    assert listed(page) == [] and "No item matches" in page.inner_text("#item")


def test_counts_follow_the_search_and_the_other_filters(visit, report):
    page = visit(report, "#items?class=printed+step+wrong&split=train")
    splits = control(page, "split").locator("option")
    assert splits.all_inner_texts()[-2:] == ["test (3)", "train (3)"]
    assert "miscopied operand (0)" in control(page, "finding").inner_text()
    control(page, "search").fill("train 13")
    assert splits.all_inner_texts()[-2:] == ["test (0)", "train (1)"]


def test_search_ignores_the_kind_of_apostrophe_quote_and_accent(visit, page_of, tmp_path):
    questions = ["Janet’s ducks", "Omar's geese", "The “Café” of Zoe\u0308", 'A "naive" ½–cup']
    with ITEMS.writer(tmp_path / "items.parquet") as add:
        for item, question in enumerate(questions):
            add(("my split/é", item, question, ""))
    page = visit(page_of({"items": [tmp_path / "items.parquet"]}, "keys"))
    for item, typed in enumerate(["janet's", "Omar’s", '"cafe" Zoë', "„naïve“ 1/2-cup"]):
        control(page, "search").fill(typed)
        assert listed(page) == [f"my split/é {item}"]
    page.click("#items .matches a")
    page.reload()
    assert control(page, "search").input_value() == typed and page.inner_text("#item h3") == "my split/é 3"


def test_back_reload_and_a_pasted_link_keep_the_state(visit, report):
    def state(page):
        return control(page, "search").input_value(), listed(page), page.inner_text("#item h3")

    page = visit(report)
    states = [state(page)]
    for act in (
        lambda: control(page, "search").press_sequentially("how many"),
        lambda: control(page, "split").select_option("train"),
        lambda: page.locator("#items .matches a").nth(2).click(),
    ):
        act()
        assert state(page) not in states
        states.append(state(page))
    assert re.search(r"#item/train/\d+\?search=how\+many&split=train$", page.url)
    assert state(visit(report, "#" + page.url.partition("#")[2])) == states[-1]
    page.reload()
    assert state(page) == states.pop()
    for _, entries, shown in reversed(states):
        page.go_back()
        expect(page.locator("#items .matches b")).to_have_text(entries)
        assert page.inner_text("#item h3") == shown
    assert state(page) == states[0]


def test_an_address_names_an_item(visit, report):
    page = visit(report, "#item/test/5")
    expect(page.locator("#item h3")).to_have_text("test 5")
    expect(page.locator("#item h3")).to_be_in_viewport()
    assert page.inner_text("#item .badge.WRONG") == "✗ wrong: the exact value is 70"


@pytest.mark.parametrize(
    ("fragment", "said"),
    [
        ("#item/test/999", "does not hold the item test 999"),
        ("#item/te%E2/5", "does not hold the item te%E2 5"),
        ("#items?split=dev", "No item matches"),
    ],
)
def test_an_address_that_names_nothing_says_so(visit, report, fragment, said):
    assert said in visit(report, fragment).inner_text("#item")


def test_by_keyboard_alone_with_the_focus_in_sight(visit, report):
    page = visit(report)
    press = page.keyboard.press

    def is_focused(selector):
        focused = page.locator(":focus")
        expect(focused).to_be_in_viewport()
        expect(focused).to_have_css("outline-style", "solid")
        return focused.evaluate("(one, selector) => one.matches(selector)", selector)

    def tab_to(selector, key="Tab"):
        for _ in range(15):
            press(key)
            if is_focused(selector):
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("nav a[href='#items']")
    press("Enter")
    tab_to("#items input")
    page.keyboard.type("13")
    tab_to(".matches a")
    press("ArrowDown")
    expect(page).to_have_url(re.compile(r"#item/train/13\?search=13$"))
    press("Enter")
    assert is_focused("#item") and page.inner_text("#item h3") == "train 13"
    tab_to(".clear", "Shift+Tab")
    press("Enter")
    assert is_focused("#items input") and page.url.endswith("#item/train/13")
    tab_to(".matches a")
    press("End")
    assert page.inner_text("#item h3") == listed(page)[-1]

    page.focus("#keys .drawer > summary")
    press("Enter")
    tab_to("th button")
    press("Enter")
    expect(page.locator("th[aria-sort=ascending]")).to_be_visible()
