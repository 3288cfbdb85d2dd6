"""The keys, the scan and the logs number their items apart, and the page gives each item one name."""

import pytest

from mathaudit.grading.schemas import QUESTIONS
from mathaudit.keys.schemas import CLASSES, ITEMS
from mathaudit.leakage.schemas import PROBLEMS
from mathaudit.report.evidence import evidence_of

KEYS = [("Ann has 2 hens.", "2"), ("Bo has 3 cats.", "3"), ("Cy has 1,000 ants.", "1,000")]


@pytest.fixture
def named(tmp_path):
    def name(part, schema, data, rows):
        files = {
            "items": (ITEMS, [("test", item, *key) for item, key in enumerate(KEYS)]),
            "full_classes": (CLASSES, [("test", n, "", key[1], "", True) for n, key in enumerate(KEYS)]),
            data: (schema, rows),
        }
        for file, (columns, content) in files.items():
            with columns.writer(tmp_path / file) as add:
                for row in content:
                    add(row)
        names = evidence_of({file: tmp_path / file for file in files}).names[part]
        return ["{} {}".format(*names[row[:2]]) for row in rows]

    return name


@pytest.mark.parametrize(
    ("task", "logged", "expected"),
    [
        ("b", [("Bo has\n3 cats. ", "3"), ("Di has 4 dogs.", "3")], ["test 1", "b 1"]),
        ("b", [("Q: Ann has 2 hens. A:", "2"), ("Q: Ann has 2 hens. Q: Di? A:", "4")], ["test 0", "b 1"]),
        ("b", [("", "2"), ("", "7"), ("", "1000")], ["test 0", "test 1", "test 2"]),
        ("b", [("", "2"), ("", "7"), ("", "8")], ["b 0", "b 1", "b 2"]),
        ("test", [("Di has 4 dogs.", "2")], ["test (logs) 0"]),
    ],
    ids=["renumbered", "in a prompt", "by number", "same answer by chance", "named like a split"],
)
def test_a_logged_item_is_a_keys_only_if_it_is_the_same(named, task, logged, expected):
    rows = [(task, item, text or None, gold, text) for item, (text, gold) in enumerate(logged)]
    assert named("grading", QUESTIONS, "questions", rows) == expected


def test_a_scanned_item_is_a_keys_only_if_it_is_the_same(named):
    scanned = [("test", 0, KEYS[0][0]), ("test", 1, "Di has 4 dogs."), ("dev", 0, "Ed has 5 pigs.")]
    rows = [(split, item, True, question, "", "") for split, item, question in scanned]
    assert named("leakage", PROBLEMS, "problems", rows) == ["test 0", "test (scan) 1", "dev 0"]
