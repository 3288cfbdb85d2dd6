"""The committed tables hold the published figures. CI checks that a rebuild gives these same tables."""

import pytest
from builds import Build


@pytest.fixture
def cells(checkout):
    committed = Build(checkout / "results" / "gsm8k", 0, "")
    return lambda name, *columns: [
        " ".join(row[column] for column in columns) for row in committed.table(name)
    ]


def test_step_verdicts(cells):
    assert cells("step_verdicts", "split", "kind", "exact", "rounded", "wrong", "refused", "unread") == [
        "test annotation 4282 0 0 0 0",
        "test prose 3570 0 2 0 318",
        "train annotation 23714 0 0 2 0",
        "train prose 19643 2 26 0 1711",
    ]


def test_answer_forms(cells):
    assert cells("answer_forms", "form", "items") == [
        *("plain 1303", "commas 14", "negative 2"),
        *("plain 7391", "commas 79", "negative 3"),
    ]


def test_labels_beside_classes(cells):
    columns = "items", "reproduced", "answer_in_prose", "answer_underived", "no_steps", "printed_step_wrong"
    assert cells("label_classes", "label", *columns) == [
        "consensus 1100 1008 42 36 12 2",
        "verified 99 87 4 7 1 0",
        "revised 10 9 0 1 0 0",
        "removed 110 103 4 3 0 0",
    ]


def test_revised_items(cells):
    assert cells("revised_items", "item", "original_answer", "revised_answer") == [
        *("288 3 4", "403 81 135", "454 150 240", "649 162000 160000", "749 3 6"),
        *("823 14 18", "952 360 1800", "1035 35 40", "1071 251 257", "1309 2280 2180"),
    ]


def test_held_answers(cells):
    items = set(cells("wrong_steps", "split", "answer_held", "item"))
    assert (len(items), sum(item.startswith("train true") for item in items)) == (26, 18)


def test_shots(cells):
    assert cells("shot_exposure", "harness", "items_shown") == [
        "inspect-evals-0.28.0 10",
        "lm-eval-0.4.13 4387",
    ]
