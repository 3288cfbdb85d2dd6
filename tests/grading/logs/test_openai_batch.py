import json
import random

import pytest
from click.testing import CliRunner

from mathaudit.cli.grading import grade
from mathaudit.errors import BadInput
from mathaudit.grading.logs.read import read_replies

CHAT = {"choices": [{"message": {"role": "assistant", "content": "10"}, "finish_reason": "stop"}]}


def line(name, body=CHAT, status=200):
    response = {"status_code": status, "body": {"model": "gpt"} | body}
    return {"id": "batch_req", "custom_id": name, "response": response, "error": None}


@pytest.fixture
def joined(saved):
    """Read a batch against a benchmark whose golds are 10, 11 and 12, with any further columns."""

    def join(lines, id_column=None, **columns):
        rows = [
            {"question": f"Q{row}", "answer": f"So.\n#### {10 + row}"}
            | {name: cells[row] for name, cells in columns.items()}
            for row in range(3)
        ]
        batch = saved("batch.jsonl", [line(one) if isinstance(one, str) else one for one in lines])
        return list(read_replies(batch, against=saved("sums.jsonl", rows), id_column=id_column))

    return join


@pytest.mark.parametrize(
    ("ids", "options", "golds"),
    [
        (["request-1", "request-0"], {}, {"request-0": "10", "request-1": "11"}),
        (["gsm8k-003", "gsm8k-001"], {}, {"gsm8k-001": "10", "gsm8k-003": "12"}),
        (["r-9", "r-5"], {"idx": ["5.0", "7.0", "009"]}, {"r-5": "10", "r-9": "12"}),
        (["c", "a"], {"unique_id": "abc"}, {"a": "10", "c": "12"}),
        (["r-9", "r-5"], {"idx": [5, 7, 9]}, {"r-5": "10", "r-9": "12"}),
        (["r-1", "r-2"], {"id_column": "n", "n": [1, 2, 3]}, {"r-1": "10", "r-2": "11"}),
    ],
)
def test_joins(joined, ids, options, golds):
    assert {reply.id: reply.gold for reply in joined(ids, **options)} == golds


@pytest.mark.parametrize(
    ("ids", "options", "cause"),
    [
        (["r-1", "r-2"], {}, "could mean the row counted from 0 or the row counted from 1"),
        (["r-0", "r-1", "r-2"], {"idx": [2, 1, 0]}, "could mean the column 'idx' or the row counted from 0"),
        (["r-0", "r-7"], {}, "fits the id 'r-7'"),
        (["r-0", "r-3"], {}, "fits"),
        (["q0-s0", "q1-s1"], {}, "fits"),
        (["a"], {"id_column": "n", "n": "aab"}, "'n' does not give each row an id of its own"),
        (["a"], {"id_column": "n"}, "has no column 'n'"),
        (["r-0", {"custom_id": "r-1", "response": {"body": {}}}], {}, "line 2: has no field 'choices'"),
    ],
)
def test_refusals(joined, ids, options, cause):
    with pytest.raises(BadInput, match=cause):
        joined(ids, **options)


def test_any_part_of_a_batch_is_joined_rightly_or_refused(joined):
    chance = random.Random(0)
    for _ in range(40):
        first, rows = chance.randrange(2), chance.sample(range(3), chance.randint(1, 3))
        ids = [f"request-{row + first}" for row in rows]
        if (2 if first else 0) in rows:
            assert [reply.item for reply in joined(ids)] == sorted(rows)
        else:
            with pytest.raises(BadInput, match="could mean"):
                joined(ids)


def test_each_endpoints_replies(joined):
    completions = {"choices": [{"text": "a", "finish_reason": "length"}, {"text": "b"}]}
    message = {"type": "message", "content": [{"type": "output_text", "text": "c"}, {"type": "refusal"}]}
    responses = {
        "output": [{"type": "reasoning", "summary": []}, message],
        "incomplete_details": {"reason": "max_output_tokens"},
    }
    replies = joined([line("2", responses), line("1", completions), line("0")])
    assert [(r.item, r.sample, r.response, r.cut_off, r.question) for r in replies] == [
        (0, 0, "10", False, "Q0"),
        (1, 0, "a", True, "Q1"),
        (1, 1, "b", False, "Q1"),
        (2, 0, "c", True, "Q2"),
    ]
    assert {(reply.model, reply.task) for reply in replies} == {("gpt", "sums")}


def test_failed_requests_are_left_out_but_tell_where_the_numbers_start(joined, capsys):
    expired = {"custom_id": "r-0", "response": None, "error": {"code": "batch_expired"}}
    (reply,) = joined([expired, "r-1", line("r-2", {"error": {"message": "no"}}, 400)])
    assert reply.gold == "11"
    assert "left out 2 of 3 requests" in capsys.readouterr().err


def test_the_command_asks_for_the_benchmark_and_then_grades(saved):
    batch, benchmark = saved("batch.jsonl", [line("r-0")]), saved("sums.csv", "question,answer\nQ,10\n")
    with pytest.raises(BadInput, match="--against"):
        list(read_replies(batch))
    result = CliRunner().invoke(grade, [str(batch), "--against", str(benchmark), "--format", "jsonl", "-j1"])
    assert json.loads(result.stdout)["correct"] is True
