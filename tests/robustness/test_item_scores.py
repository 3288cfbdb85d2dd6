from mathaudit.grading.regrade import Log
from mathaudit.robustness.item_scores import scored_replies, scores_of


def test_a_table_of_verdicts_is_read_by_named_columns(saved):
    table = saved("t.jsonl", [{"uid": f"q{n // 2}", "system": "big", "ok": n < 3} for n in range(6)])
    log = Log(table, verdict_column="ok", id_column="uid", model_column="system")
    (scores,) = scores_of(scored_replies([log], "mathaudit", 1, [])).values()
    assert (scores.model, scores.originals()) == ("big", {0: 1, 1: 0.5, 2: 0})
