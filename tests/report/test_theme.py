import re
from xml.etree import ElementTree

import pytest

from mathaudit.errors import BadInput
from mathaudit.report import theme
from mathaudit.report.theme import save
from mathaudit.robustness import plots as gaps

ROWS = [{"model": "<script>a</script>", "gap": 3.0, "low": 1.0, "high": 5.0, "significant": True}]


def test_an_svg_is_reproducible_and_keeps_text_as_text(tmp_path):
    first, second = tmp_path / "a.svg", tmp_path / "b.SVG"
    save(gaps.intervals(ROWS), first)
    save(gaps.intervals(ROWS), second)
    assert first.read_bytes() == second.read_bytes()
    assert ROWS[0]["model"] in ElementTree.parse(first).getroot().itertext()


@pytest.mark.parametrize("plot", [gaps.intervals, gaps.sets, gaps.families])
def test_of_many_models_the_largest_gaps_are_drawn(plot, tmp_path):
    rows = [
        dict.fromkeys(["model", "family"], f"m{n}")
        | dict.fromkeys(["gap", "low", "high", "mean_gap", "least_gap", "most_gap"], n)
        | {"original": 90, "accuracy": 90 - n, "significant": False}
        for n in range(50)
    ]
    save(plot(rows), tmp_path / "a.svg")
    texts = set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert {row["model"] for row in rows} & texts == {f"m{n}" for n in range(10, 50)}
    assert "The 40 largest gaps of 50" in texts


def test_a_png(tmp_path):
    save(gaps.intervals(ROWS), tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_another_ending_is_refused(tmp_path):
    with pytest.raises(BadInput, match="must end in"):
        save(gaps.intervals(ROWS), tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())


def test_a_builds_figures_use_only_the_themes_colours(sample_build):
    allowed = {*theme.SERIES, theme.INK, theme.MUTED, theme.GRID, "none", "transparent"}
    figures = list((sample_build.results / "figures").glob("*.svg"))
    assert figures
    for figure in figures:
        assert (
            set(re.findall(r' (?:fill|stroke)="([^"]+)"', figure.read_text(encoding="utf-8"))) <= allowed
        ), figure
