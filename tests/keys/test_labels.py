import json

import pyarrow.parquet as pq
import pytest

from mathaudit.errors import CheckFailed
from mathaudit.keys.labels import write_labels
from mathaudit.keys.schemas import ITEMS

COLUMNS = {"question": "question", "answer": "answer", "label": "cleaning_status"}


@pytest.fixture
def join(tmp_path):
    def run(questions, labelled):
        items, raw, labels = (tmp_path / name for name in ("items.parquet", "labels.jsonl", "labels.parquet"))
        with ITEMS.writer(items) as add:
            for item, question in enumerate(questions):
                add(("test", item, question, "#### 1"))
        rows = (
            {"question": question, "answer": "So 9.\n#### 9", "cleaning_status": "revised"}
            for question in labelled
        )
        raw.write_text("\n".join(map(json.dumps, rows)))
        write_labels(raw, items, labels, COLUMNS)
        return [(row["label"], row["label_answer"]) for row in pq.read_table(labels).to_pylist()]

    return run


def test_an_absent_item_was_removed(join):
    assert join(["a", "b", "c"], ["c", "a"]) == [("revised", "9"), ("removed", None), ("revised", "9")]


@pytest.mark.parametrize(
    ("questions", "labelled", "message"),
    [
        (["a"], ["a", "z"], "line 2 has a question that no item has"),
        (["a"], ["a", "a"], "line 2 repeats the question"),
        (["a", "a"], ["a"], "line 1 has a question that 2 items share"),
    ],
)
def test_a_row_without_exactly_one_item_is_an_error(join, questions, labelled, message):
    with pytest.raises(CheckFailed, match=message):
        join(questions, labelled)
