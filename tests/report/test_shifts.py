"""The table of what each change does to each score."""

from random import Random

import duckdb
import pyarrow as pa
import pytest

from mathaudit.io.tables import table_named
from mathaudit.report.concern import SHIFTS

REPLY = "benchmark VARCHAR, model VARCHAR, item INT, sample INT"
EMPTY = {
    "grades": f"{REPLY}, rule VARCHAR, correct BOOL, outcome VARCHAR, cause VARCHAR",
    "recorded": f"{REPLY}, score VARCHAR, correct BOOL",
}


def reply(item, model="m", sample=0, **more):
    return {"benchmark": "B", "model": model, "item": item, "sample": sample, **more}


def shifts(replies, **data):
    data["replies"] = [{"outcome": "correct" if row["correct"] else "wrong", **row} for row in replies]
    with duckdb.connect() as database:
        for name, columns in EMPTY.items():
            if name not in data:
                database.execute(f"CREATE TABLE {name} ({columns})")
        for name, rows in data.items():
            database.register(name, pa.Table.from_pylist(rows))
        return database.sql(table_named(SHIFTS).given(data).query).to_arrow_table().to_pylist()


def test_an_items_samples_share_its_weight():
    ours = [reply(0, sample=at, correct=True) for at in range(3)] + [reply(1, correct=True)]
    (row,) = shifts(ours, recorded=[{**row, "score": "s", "correct": row["item"] == 0} for row in ours])
    assert (row["items"], row["mathaudit"], row["changed"], row["shift"]) == (2, 100, 50, -50)


def test_a_rule_that_does_not_fit_is_left_out():
    ours = [reply(item, correct=True) for item in range(4)]
    grades = [
        reply(
            item,
            rule=rule,
            correct=item >= misses,
            outcome="correct" if item >= misses else "no_answer",
            cause="c",
        )
        for rule, misses in {"fit": 2, "unfit": 3}.items()
        for item in range(4)
    ]
    assert [(row["name"], row["shift"]) for row in shifts(ours, grades=grades)] == [("fit", -50)]


def test_leaks_are_left_out_by_their_question_and_only_if_all_were_sought():
    problems = [{"split": "test", "item": 9 - at, "is_test": True, "digest": f"q{at}"} for at in range(4)]
    hits = [{"split": "test", "item": 9, "is_leak": True}, {"split": "test", "item": 8, "is_leak": False}]
    ours = [reply(item, correct=item < 2, question=f"q{item}") for item in range(4)]
    ours += [reply(item, "other", correct=True, question=f"q{item}") for item in range(5)]
    (row,) = shifts(ours, problems=problems, hits=hits)
    assert (row["model"], row["kept"], row["mathaudit"], row["changed"]) == ("m", 3, 50, 33.33)


@pytest.mark.parametrize(("removed", "corrected"), [(0.1, 0.01), (0, 0.01), (0.3, 0.2)])
def test_the_interval_covers_the_true_shift(removed, corrected):
    """A model solves 90% of the sound items, and none of the removed or corrected ones by the old key."""
    chance, runs, ours, labelled = Random(1), 300, [], []
    for run in range(runs):
        for item in range(200):
            draw, solved = chance.random(), chance.random() < 0.9
            ours.append(reply(item, f"m{run}", correct=solved and draw >= removed + corrected))
            labelled.append(reply(item, f"m{run}", correct_on_label=None if draw < removed else solved))
    truth = 90 * (removed + corrected)
    rows = shifts(ours, relabelled=labelled)
    assert sum(row["low"] <= truth <= row["high"] for row in rows) >= 0.93 * runs
    assert max(row["high"] - row["low"] for row in rows) < 20
