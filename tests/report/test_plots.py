import re
from xml.etree import ElementTree

import pytest

from mathaudit.grading import plots as rules
from mathaudit.keys import plots as items
from mathaudit.leakage import plots as leaks
from mathaudit.report.theme import save
from mathaudit.robustness.plots import families
from mathaudit.robustness.schemas import OURSELVES

PHONE = 343  # pixels between the page's margins


def text_of(svg):
    return " ".join(ElementTree.fromstring(svg.encode()).itertext())


def drawn(chart, folder):
    save(chart, folder / "plot.svg")
    return (folder / "plot.svg").read_text(encoding="utf-8")


def test_a_large_grid_is_bounded_and_hides_no_fault(tmp_path):
    rows = [
        {"split": "test", "item": item, "label": "consensus", "class": "REPRODUCED", "faulty": item == 77_777}
        for item in range(100_000)
    ]
    svg = drawn(items.by_class(rows), tmp_path)
    assert svg.count("<path") < items.MOST_CELLS + 50
    assert re.findall(r'aria-label="(test \d+: [^"]*)"', svg) == ["test 77777: faulty key"]
    assert "A square stands for 40" in svg


def test_only_models_that_change_place_are_marked(tmp_path):
    correct = {"mathaudit": (9, 8, 1), "other": (7, 8, 1), "strict": (0, 0, 0), "unfit": (1, 2, 3)}
    rows = [
        {
            "benchmark": "b",
            "model": model,
            "rule": rule,
            "percent": 10 * counts[at],
            "mismatch": rule == "unfit",
        }
        for at, model in enumerate("xyz")
        for rule, counts in correct.items()
    ]
    svg = drawn(rules.ranks(rows), tmp_path)
    assert set(re.findall(r"place: changes place; model: (\w)", svg)) == {"x", "y"}
    assert "strict is not drawn: it gives every model 0.0%" in text_of(svg)
    assert "unfit is not drawn: it looks for a form" in text_of(svg)


def test_each_split_has_bars_of_its_own(tmp_path):
    counts = [("test", "REPRODUCED", 6), ("test", "ANSWER_IN_PROSE", 3), ("test", "PRINTED_STEP_WRONG", 1)]
    rows = [
        dict(zip(("split", "class", "items"), row, strict=True))
        for row in [*counts, ("train", "NO_STEPS", 5)]
    ]
    assert re.findall(r"\d+ of \d+", text_of(drawn(items.by_support(rows), tmp_path))) == [
        "9 of 10",
        "1 of 10",
        "5 of 5",
    ]


def test_a_scan_that_finds_nothing_has_a_picture(tmp_path):
    rows = [{"split": "test", "items": 8, "sure": 0, "likely": 0, "clean": 8}]
    assert "0 of 8 0 of 8 8 of 8" in text_of(drawn(leaks.exposure(rows), tmp_path))


def test_recall_is_drawn_from_the_rows_that_were_not_tuned_on(tmp_path):
    trial = {"probe": "p", "measure": "recall", "text": "whole text", "method": "mathaudit", "documents": 9}
    text = text_of(drawn(leaks.methods([trial | {"percent": 88.89, "odd_percent": 75}]), tmp_path))
    assert "75.0%" in text and "4 odd rows" in text and "88" not in text


@pytest.mark.parametrize(("measurer", "is_credited"), [("Doe 2024", True), (OURSELVES, False)])
def test_others_gaps_are_credited(measurer, is_credited, tmp_path):
    row = {
        "comparison": "New",
        "family": "f",
        "mean_gap": 2,
        "least_gap": 1,
        "most_gap": 3,
        "measured_by": measurer,
    }
    assert (f"Source: {measurer}" in text_of(drawn(families([row]), tmp_path))) == is_credited


def test_every_figure_fits_a_phone_at_nearly_full_size(sample_build):
    figures = (sample_build.results / "figures").glob("*.svg")
    widths = {file.stem: float(ElementTree.parse(file).getroot().get("width")) for file in figures}
    assert {"keys_by_support", "test_exposure"} <= widths.keys()
    assert not {name: width for name, width in widths.items() if 0.9 * width > PHONE}


def test_keys_alone_have_a_picture(keys_build):
    assert "figures/keys_by_support.svg" in (keys_build.results / "report.md").read_text("utf-8")
