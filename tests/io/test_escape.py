import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.io.escape import csv_cell, markdown_text, terminal_text


@pytest.mark.parametrize("text", ["=1+1", " =A1", "+SUM(A1)", "-2+3", "@x", "\tx", "\n=1", "-1+A1"])
def test_formulas_are_disarmed(text):
    assert csv_cell(text) == "'" + text


@pytest.mark.parametrize("text", ["-3", "-1/2", "-1,200", "-.5", "-1e-7", "-12.5%", "-$4", "a=b", ""])
def test_numbers_and_words_stay(text):
    assert csv_cell(text) == text


def test_other_cells():
    assert [csv_cell(value) for value in (None, True, False, -3)] == ["", "true", "false", "-3"]


@pytest.mark.parametrize("text", ["PRINTED_STEP_WRONG", "3 * 4 = 12", "a < b & c > d", "-3", "1.5 (x)"])
def test_harmless_markdown_stays_readable(text):
    assert markdown_text(text) == text


def test_github_extensions_are_escaped():
    assert markdown_text("$5\nto $6 https://a.example") == r"\$5 to \$6 https\://a.example"


@given(st.lists(st.sampled_from([*"*_`|\\<>[]()!#-+~&=1. \na", "&amp;", "<b>", "---"])).map("".join))
def test_markdown_renders_as_the_text_itself(installed, text):
    parser = installed("markdown_it").MarkdownIt().enable(["table", "strikethrough"])
    escaped = markdown_text(text)
    for page in (escaped, f"| {escaped} |\n|---|"):
        parts = [part for block in parser.parse(page) for part in block.children or []]
        assert {part.type for part in parts} <= {"text"}
        assert "".join(part.content for part in parts) == " ".join(text.split())


def test_terminal_controls_are_shown():
    assert terminal_text("é\x1b[2J\n\x9b\u202e\ud800") == r"é\x1b[2J\n\x9b\u202e\ud800"
