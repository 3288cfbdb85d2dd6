import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.logs.read import read_replies

SAID = {"role": "assistant", "content": "It is 7."}


def keys(path, **options):
    return [(reply.item, reply.sample) for reply in read_replies(path, **options)]


@pytest.mark.parametrize(
    ("cell", "gold"),
    [(7, "7"), (7.0, "7"), (0, "0"), (1e-7, "0.0000001"), (None, ""), (["7"], "7"), ("3 + 4\n#### 7", "7")],
)
def test_golds(saved, cell, gold):
    (reply,) = read_replies(saved("t.jsonl", [{"gold": cell, "response": "7"}]))
    assert reply.gold == gold


@pytest.mark.parametrize(
    ("cell", "responses"),
    [
        (0, ["0"]),
        (None, [""]),
        ([], [""]),
        (["a", None, 2.5], ["a", "", "2.5"]),
        (SAID, ["It is 7."]),
        ([SAID, {"role": "user", "content": "Thanks"}], ["It is 7."]),
        ([[SAID], [SAID]], ["It is 7.", "It is 7."]),
    ],
)
def test_responses(saved, cell, responses):
    path = saved("t.jsonl", [{"gold": "7", "response": cell}])
    assert [reply.response for reply in read_replies(path)] == responses


def test_every_format_reads_the_same(saved, tmp_path):
    columns = {"gold": [7.0, None, 2.5], "response": ["a\nb", "", None], "score": [0.5, None, -1.0]}
    table = pa.table(columns)
    pq.write_table(table, tmp_path / "t.parquet")
    sheet = saved("t.csv", '\ufeffGold;Response;score;note\r\n7;"a\r\nb";0.5;\r\n;;;x\r\n2.5;;-1;\r\n')
    for path in (tmp_path / "t.parquet", saved("t.jsonl", table.to_pylist()), sheet):
        found = [(r.gold, r.response, r.verifier_score) for r in read_replies(path, verifier_column="score")]
        assert found == [("7", "a\nb", 0.5), ("", "", None), ("2.5", "", -1)]


@pytest.mark.parametrize(
    ("column", "expected"),
    [("id", [(0, 0), (1, 0), (0, 1)]), ("item", [(9, 0), (4, 0), (9, 1)]), ("x", [(0, 0), (1, 0), (2, 0)])],
)
def test_items_count_from_zero_unless_the_table_numbers_them(saved, column, expected):
    assert keys(saved("t.csv", f"{column},gold,response\n9,1,1\n4,2,2\n9,1,3\n")) == expected


def test_an_id_means_the_same_in_each_table_of_a_folder(saved, tmp_path):
    saved("a.csv", "id,gold,response\np,1,1\n")
    saved("b.csv", "id,gold,response\nq,2,2\np,1,1\n")
    assert keys(tmp_path, model="m") == [(0, 0), (1, 0), (0, 1)]


def test_a_model_is_renamed_unless_there_are_several(saved):
    rows = "model,gold,response\na,1,1\n"
    assert [reply.model for reply in read_replies(saved("one.csv", rows), model="m")] == ["m"]
    with pytest.raises(BadInput, match="holds several models"):
        keys(saved("two.csv", rows + "b,1,1\n"), model="m")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"gold": [["1", "2"]]}, "'gold' holds a list of lists"),
        ({"response": {"text": "1"}}, "'response' holds an object"),
        ({"id": " "}, "'id' is empty"),
        ({"correct": 0.5}, "'correct' holds '0.5'"),
        ({"score": "high"}, "'score' holds 'high'"),
        ({"response": ["1", "2"]}, "'score' needs one value for each of 2"),
    ],
)
def test_a_bad_cell_is_named(saved, fields, message):
    row = {"gold": "1", "response": "1", "score": 1}
    with pytest.raises(BadInput, match=f"t.jsonl, line 2: {message}"):
        keys(saved("t.jsonl", [row, row | fields]), verifier_column="score")


@pytest.mark.parametrize("last", ["Total,,,1", ",Total,,1"])
def test_a_spreadsheets_total_is_no_reply(saved, last):
    table = "question,gold,response,score\nTotal,3,,1\n"
    assert len(keys(saved("t.csv", table))) == 1
    with pytest.raises(BadInput, match="line 3: 'Total' seems to sum up"):
        keys(saved("t.csv", table + last))


def test_a_missing_column_names_its_option(saved):
    with pytest.raises(BadInput, match=r"'gold', 'output'.*--response-column"):
        keys(saved("t.csv", "gold,output\n1,1\n"))


def test_a_workbook_is_not_taken_for_an_inspect_log(saved):
    with pytest.raises(BadInput, match="is no Excel workbook"):
        keys(saved("t.xlsx", "PK\x03\x04"))


OWN_NAMES = [
    {"gold": "7", "response": "7", "uid": "a", "system": "big", "is_correct": "yes", "score": 0.5},
    {"gold": "7", "response": "8", "uid": "a", "system": "big", "is_correct": "no", "score": 1},
]


def test_verdict_id_and_model_columns_can_be_named(saved, capsys):
    named = {"verdict_column": "is_correct", "id_column": "uid", "model_column": "system"}
    replies = read_replies(saved("t.jsonl", OWN_NAMES), **named)
    assert [(r.model, r.id, r.item, r.sample, r.recorded["recorded"]) for r in replies] == [
        ("big", "a", 0, 0, True),
        ("big", "a", 0, 1, False),
    ]
    assert not capsys.readouterr().err


def test_an_unused_column_of_verdicts_is_pointed_out(saved, capsys):
    assert not any(reply.recorded for reply in read_replies(saved("t.jsonl", OWN_NAMES)))
    assert capsys.readouterr().err.endswith("add --verdict-column 'is_correct'\n")


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        ({"verdict_column": "score"}, "line 1: 'score' holds '0.5'"),
        ({"id_column": "id"}, "has no column 'id'"),
        ({"model_column": "name"}, "has no column 'name'"),
    ],
)
def test_a_named_column_must_be_usable(saved, named, cause):
    with pytest.raises(BadInput, match=cause):
        keys(saved("t.jsonl", OWN_NAMES), **named)


@pytest.mark.parametrize("last", ["Total,,3,", "Total,,3,2", "Summe,,3,", "x,Grand total,3,"])
def test_a_total_with_summed_golds_is_no_model(saved, last):
    with pytest.raises(BadInput, match=r"line 3: .*remove the row"):
        keys(saved("t.csv", "note,model,gold,response\nfirst,m,3,3\n" + last))


def test_a_reply_without_a_model_is_pointed_out(saved, capsys):
    assert len(keys(saved("t.csv", "model,gold,response\nm,3,3\n,mean,4\n"))) == 2
    assert "name no model" in capsys.readouterr().err


def test_a_models_name_has_one_unicode_form(saved):
    path = saved("t.csv", "model,gold,response\ncaf\u00e9,1,1\ncafe\u0301,2,2\n")
    assert {reply.model for reply in read_replies(path)} == {"caf\u00e9"}
    assert len(keys(path, model="m")) == 2


@pytest.mark.parametrize(
    ("gold", "response", "warned"),
    [
        ("So the answer is 7.", "7", True),
        ("So the answer is 7.", "Add the 3 and the 4.\n#### 7", True),
        ("7", "So the answer is 7.", False),
        ("Add the 3 and the 4.\n#### 7", "7", False),
        ("no real roots", r"\boxed{7}", False),
        (r"\left( \frac{\pi}{2}, \sqrt{3} \right)", "7", False),
    ],
)
def test_swapped_columns_get_a_warning(saved, capsys, gold, response, warned):
    keys(saved("t.jsonl", [{"gold": gold, "response": response}] * 3))
    assert ("--gold-column response --response-column gold" in capsys.readouterr().err) == warned
