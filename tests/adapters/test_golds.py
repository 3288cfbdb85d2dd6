"""Every way into the grader reads a gold alike."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mathaudit import grade
from mathaudit.adapters.lm_eval_task import process_results
from mathaudit.adapters.rewards import TrlReward, compute_score
from mathaudit.grading.logs.read import read_replies
from mathaudit.grading.regrade import Request, regraded

NAN = float("nan")
STORED = [
    (["5"], "5", 1),
    (["5", "five"], "5", 1),
    (["7", None, "2 + 3\n#### 5"], "5", 1),
    ([1, 2], "2", 1),
    ([1, 2], "[1, 2]", 0),
    ("[1, 2]", "[1, 2]", 1),
    ("[1, 2]", "2", 0),
    (5.0, "5", 1),
    (0, "0", 1),
    (1e-7, "10^{-7}", 1),
    *((missing, "nan", None) for missing in (NAN, None, "", "nan", [], [NAN])),
]
IN_MEMORY = [
    (np.array(["7", "5"]), "5", 1),
    (np.array(5), "5", 1),
    (np.array([0.1], dtype=np.float32), "0.1", 1),
    (np.float32(NAN), "nan", None),
    (pa.scalar(["7", "5"]), "5", 1),
    (pa.scalar(None), "None", None),
    (Decimal("5E+2"), "500", 1),
    (Fraction(1, 2), "0.5", 1),
    (b"5", "5", 1),
]


def reward_of(result):
    return None if result.outcome == "unreadable_gold" else result.correct


@pytest.mark.parametrize(("gold", "answer", "reward"), STORED + IN_MEMORY)
def test_the_function_and_the_adapters_agree(gold, answer, reward):
    reply = rf"\boxed{{{answer}}}"
    assert reward_of(grade(gold, reply)) == reward
    assert TrlReward()([reply], answer=[gold]) == [reward]
    assert compute_score("sums", reply, gold) == (reward or 0)
    assert process_results({"answer": gold}, [reply]) == {"mathaudit": reward or 0}


@pytest.mark.parametrize(("gold", "answer", "reward"), STORED)
def test_files_agree(saved, tmp_path, gold, answer, reward):
    rows = [{"gold": gold, "response": rf"\boxed{{{answer}}}"}]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "t.parquet")
    for path in (saved("t.jsonl", rows), tmp_path / "t.parquet"):
        (graded,) = regraded(read_replies(path), Request((), for_tables=False), jobs=1)
        assert reward_of(graded.rulings["mathaudit"].grade) == reward


@pytest.mark.parametrize("gold", [{"5": "5"}, [[5, 6], [7, 8]]])
def test_other_shapes_are_not_guessed_at(gold):
    assert grade(gold, r"\boxed{5}").outcome == "unreadable_gold"
