import re

from mathaudit.grading import plots as rules
from mathaudit.keys import plots as items
from mathaudit.report.theme import save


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
    correct = {"mathaudit": (9, 8, 1), "other": (7, 8, 1), "strict": (0, 0, 0)}
    rows = [
        {"benchmark": "b", "model": model, "rule": rule, "correct": counts[at], "replies": 10}
        for at, model in enumerate("xyz")
        for rule, counts in correct.items()
    ]
    svg = drawn(rules.ranks(rows), tmp_path)
    assert set(re.findall(r"place: changes place; model: (\w)", svg)) == {"x", "y"}
    assert "strict is not drawn: it gives every model 0.0%" in svg
