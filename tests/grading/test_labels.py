import csv
import json
import random

import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.labels import REVIEW_COLUMNS, original_of, read_labels
from mathaudit.io.escape import csv_cell

QUESTIONS = ["Ann's pens?", "-3 is how\nfar from 4?", "Bo's cats?", "Cy's hats?"]
ITEMS = {n: original_of(question, f"#### {n + 10}") for n, question in enumerate(QUESTIONS)}
UNASKED = {n: item._replace(question=None) for n, item in ITEMS.items()}


def suspect(item, decision, **cells):
    usual = {"item": item, "question": QUESTIONS[item], "gold": item + 10, "rival": 99, "decision": decision}
    return dict.fromkeys(REVIEW_COLUMNS, "") | usual | cells


@pytest.fixture
def sheet(tmp_path):
    def read(*rows, delimiter=",", encoding="utf-8"):
        with (tmp_path / "review.csv").open("w", newline="", encoding=encoding) as file:
            lines = [rows[0], *(map(csv_cell, row.values()) for row in rows)]
            csv.writer(file, delimiter=delimiter).writerows(lines)
        return read_labels(tmp_path / "review.csv")

    return read


@pytest.mark.parametrize(
    ("decision", "cells", "label"),
    [
        ("", {}, ("consensus", "")),
        (" Keep. ", {}, ("verified", "")),
        ("REMOVE", {}, ("removed", "")),
        *((text, {}, ("revised", "135")) for text in ("revise to 135", "Revise: 135.0", "revised to $135.")),
        ("revise 13,5", {}, ("revised", "13.5")),
        ("revise -5", {}, ("revised", "-5")),
        ("revise to 1,2", {"gold": "1,2,3"}, ("revised", "1,2")),
        (r"revise to $\frac{X}{2}$", {}, ("revised", r"\frac{X}{2}")),
        ("revise", {"rival": "-x"}, ("revised", "-x")),
        ("revise", {"Revise To": "7.0"}, ("revised", "7")),
        ("revise to", {"revise_to": 7}, ("revised", "7")),
    ],
)
def test_decisions(sheet, decision, cells, label):
    assert sheet(suspect(0, decision, **cells)).rows[0][:2] == label


@pytest.mark.parametrize(
    ("decision", "cells", "cause"),
    [
        ("maybe", {}, "is none of"),
        ("revise the question", {}, "is none of"),
        ("revise total", {}, "is none of"),
        ("revise to", {}, "needs its new answer"),
        ("revise", {"rival": ""}, "needs its new answer"),
        ("revise", {"rival": "2-Jan"}, "became a date"),
        ("revise to 5?", {}, "more than an answer"),
        ("revise to 5 or 6", {}, "more than an answer"),
        ("revise to 5, since it is so", {}, "more than an answer"),
        ("revise to 5", {"revise_to": 6}, "two new answers"),
        ("keep", {"revise_to": 6}, "is not `revise`"),
        ("keep", {"question": "", "gold": ""}, "to find its item"),
    ],
)
def test_an_unclear_row_is_refused(sheet, decision, cells, cause):
    with pytest.raises(BadInput, match=f"review.csv, line 2: .*{cause}"):
        sheet(suspect(0, decision, **cells))


@pytest.mark.parametrize("seed", range(20))
def test_a_resaved_sheet_gives_the_same_labels(sheet, seed):
    draw = random.Random(seed)
    rows = [suspect(0, "keep"), suspect(1, "revise"), suspect(3, "remove")]
    deleted = draw.choice([["question"], ["item", "gold"], ["rank", "reply"]])
    for row in rows:
        asked = row["question"].replace("'", "’").replace("\n", " \r\n").replace(" ", "\xa0")
        row.update(question=draw.choice([asked, asked if "gold" in deleted else "x" * 32_767]))
        row.update(item=f"{row['item']}.0", gold=f"{row['gold']}{draw.choice('.,')}0")
    rows = [{name: row[name] for name in row if name not in deleted} for row in draw.sample(rows, 3)]
    join = sheet(*rows, delimiter=draw.choice(",;\t"), encoding="utf-8-sig").join(ITEMS)
    assert [label.status for label in join.labels.values()] == ["verified", "revised", "consensus", "removed"]
    assert not (join.faults or join.misfit or join.remark)


def test_a_log_without_questions_is_joined_on_item_and_gold(sheet):
    assert sheet(suspect(2, "remove")).join(UNASKED).labels[2].status == "removed"
    assert "the gold '7'" in sheet(suspect(2, "remove"), suspect(0, "", gold=7)).join(UNASKED).misfit


def test_the_same_number_and_gold_do_not_excuse_another_question(sheet):
    assert "no item has" in sheet(suspect(2, "remove", question="Other?")).join(ITEMS).misfit


def test_part_of_a_benchmark_fits_with_a_remark(sheet):
    join = sheet(suspect(0, "keep"), suspect(3, "remove")).join({0: ITEMS[0]})
    assert not join.misfit and join.remark.startswith("1 decision found no item")


def test_the_number_tells_duplicates_apart(sheet):
    join = sheet(suspect(0, "remove")).join({0: ITEMS[0], 1: ITEMS[0]})
    assert [label.status for label in join.labels.values()] == ["removed", "consensus"]


def test_two_decisions_on_one_item_are_refused(sheet):
    with pytest.raises(BadInput, match="line 3: an earlier row"):
        sheet(suspect(0, "keep"), suspect(0, "remove")).join(ITEMS)


def test_a_labelled_set_may_keep_its_questions_in_two_columns(tmp_path):
    (tmp_path / "set.jsonl").write_text(
        json.dumps({"a": "Ann's", "b": "pens?", "cleaning_status": "verified"})
    )
    labels = read_labels(tmp_path / "set.jsonl", ["a", "b"]).join(ITEMS).labels
    assert [label.status for label in labels.values()] == ["verified", "removed", "removed", "removed"]
