import bz2
import csv
import gzip
import io
import json
import lzma
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.errors import BadInput
from mathaudit.io.columns import MAX_ROW_CHARACTERS, column_advice
from mathaudit.io.rows import columns_of, read_rows

ROWS = [
    {"question": 'Zoë\'s "big" box, or; not', "answer": "1+1\n\n#### 2"},
    {"question": "b", "answer": "007"},
]
JSONL = "".join(json.dumps(row) + "\n" for row in ROWS)


def as_csv(rows=ROWS, separator=",", header=("question", "answer")):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([header, *(row.values() for row in rows)])
    return text.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def table(path):
    return [{name: row.text(name) for name in ROWS[0]} for row in read_rows(path, ["answer"], ["question"])]


def answers(path, name="answer"):
    return [row.problem or row.text(name) for row in read_rows(path, [name])]


FORMS = [
    ("a.jsonl", JSONL),
    ("a.NDJSON", "\ufeff\n" + JSONL.replace("\n", "\r\n{}\r\n \r\n")),
    ("a.jsonl", JSONL.replace("\\n", "\\r\\n")),
    ("a.jsonl", json.dumps(ROWS)),
    ("a.json", JSONL),
    ("a.json", "\ufeff" + json.dumps(ROWS, indent=2)),
    ("a.json", "".join(json.dumps(row, indent=2) + "\n" for row in ROWS)),
    ("a.jsonl.gz", gzip.compress(JSONL[:20].encode()) + gzip.compress(JSONL[20:].encode())),
    ("a.csv.zst", pa.compress(as_csv().encode(), "zstd", asbytes=True)),
    ("a.tsv", as_csv(separator="\t")),
    *(("a.csv", as_csv(separator=separator)) for separator in ",;\t|"),
    ("a.csv", "\ufeffsep=:\r\n" + as_csv(separator=":")),
    ("a.csv", as_csv(header=(" Question", "ANSWER "))),
    ("a.csv", "Answer\n\n" + as_csv() + ",\n\n"),
    ("a.csv", "Keys, checked;\n;\n" + as_csv(separator=";")),
    ("a.csv", as_csv().replace("\r\n", ",,\r")),
]


@pytest.mark.parametrize(("name", "content"), FORMS, ids=range(len(FORMS)))
def test_every_form_gives_the_same_rows(saved, name, content):
    path = saved(name, content)
    assert table(path) == ROWS
    assert [column.strip().lower() for column in columns_of(path)] == ["question", "answer"]


@given(
    st.lists(st.fixed_dictionaries(dict.fromkeys(ROWS[0], st.text('a1 ,;|\t"\né'))), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_csv_round_trip(tmp_path_factory, rows, separator):
    rows = [{"question": row["question"], "answer": row["answer"] + "x"} for row in rows]
    path = tmp_path_factory.getbasetemp() / "round.csv"
    path.write_bytes(as_csv(rows, separator).encode())
    assert table(path) == rows


@pytest.mark.parametrize("layout", ['{"answer": %s}', '[{"answer": %s}]'])
@pytest.mark.parametrize("number", ["0.10", "9" * 30, "0.00000001", "-3", "0." + "3" * 40, "true"])
def test_json_numbers_lose_nothing(saved, layout, number):
    assert answers(saved("a.json", layout % number)) == [number]


def test_parquet_keeps_types_and_reaches_nested_fields(tmp_path):
    path = tmp_path / "a.parquet"
    columns = {"Doc": [{"Key": "007"}, None], "score": pa.array([0.1, float("nan")], pa.float32())}
    pq.write_table(pa.table(columns), path)
    assert columns_of(path) == ["Doc", "score"]
    assert answers(path, "doc.key") == ["007", ""]
    assert answers(path, "score") == ["0.1", ""]
    with pytest.raises(BadInput, match="'Doc', 'score'; the nearest is 'score'"):
        answers(path, "scores")


def test_names(saved):
    path = saved("a.jsonl", '{"A": 1, "a": 2, "Doc": {"x.y": [3, 4]}, "n": null, "other": 5}')
    [row] = read_rows(path, ["a", ("text", "doc.x.y.1")], ["n", "absent", "doc"])
    assert row.values == {"a": 2, "doc.x.y.1": 4, "n": None, "doc": {"x.y": [3, 4]}}
    assert row.text("n") == row.text("absent") == ""
    with pytest.raises(BadInput, match="line 1: 'doc' holds an object"):
        row.text("doc")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"answer": ', "broken JSON"),
        ('{"answer": 1} {"answer": 2}', "more text follows"),
        ("17", "not a JSON object"),
        ('{"other": 1}', "no field 'answer'"),
        ('{"answer": ' + "[" * 100_000, "nested beyond"),
        ('{"answer": ' + "1" * 5000 + "}", "4,300 digits"),
        ("x" * (2 * MAX_ROW_CHARACTERS + 9), "over the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_costs_only_its_row(saved, bad, cause):
    first, second = read_rows(saved("a.jsonl", f'{bad}\n\n{{"answer": "ok"}}'), ["answer"])
    assert first.values == {}
    with pytest.raises(BadInput, match=f"a.jsonl, line 1: .*{cause}"):
        first.text("answer")
    assert (second.index, second.place[-6:], second.text("answer")) == (1, "line 3", "ok")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [("1", "has 1"), ("1,2,3", "has 3"), ('"a"b,2', "quote"), ("x" * (MAX_ROW_CHARACTERS + 9), "limit")],
    ids=lambda text: text[:9],
)
def test_a_bad_csv_row_costs_only_itself(saved, bad, cause):
    rows = list(read_rows(saved("a.csv", f'id,answer\n1,"a\nb"\n{bad}\n3,ok\n'), ["answer"]))
    assert [row.place[-1] for row in rows] == ["2", "4", "5"]
    assert cause in rows[1].problem
    assert rows[2].text("answer") == "ok"


def test_a_deep_row_of_an_array_costs_only_itself(saved):
    deep = "[" * 5000 + "]" * 5000
    first, second = answers(saved("a.json", f'[{{"answer": {deep}}}, {{"answer": 2}}]'))
    assert "nested beyond" in first
    assert second == "2"


def test_typed_tables(saved):
    assert answers(saved("a.csv", 'id, answer\n1, "a, b"\n')) == ["a, b"]
    assert answers(saved("a.csv", "answer\na; b\nc; d\n")) == ["a; b", "c; d"]
    assert answers(saved("a.tsv", 'id\tanswer\n1\t"No," he said\n')) == ['"No," he said']


FAULTS = [
    ("a.jsonl", "", "is empty"),
    ("a.jsonl", "\n\n", "has no rows"),
    ("a.jsonl", "plain words\n", "line 1: broken JSON"),
    ("a.csv", "question,answer\n", "has no rows"),
    ("a.json", "[]", "has no rows"),
    ("a.xls", "PK", "save the workbook as .xlsx"),
    ("a.csv", as_csv().encode("cp1252"), "save it as UTF-8"),
    ("a.csv", as_csv().encode("utf-16"), "save it as UTF-8"),
    ("a.jsonl", JSONL.encode("utf-16-le"), "save it as UTF-8"),
    ("a.jsonl.gz", gzip.compress(JSONL.encode())[:-12], "cut short"),
    ("a.jsonl.zst", pa.compress(JSONL.encode(), "zstd", asbytes=True)[:-5], "cut short"),
    ("a.jsonl.bz2", bz2.compress(JSONL.encode())[:-12], "cut short"),
    ("a.jsonl.xz", lzma.compress(JSONL.encode())[:-12], "cut short"),
    *((f"a.jsonl.{ending}", JSONL, "damaged") for ending in ("gz", "bz2", "xz", "zst")),
    ("a.parquet", "PAR1 and no more", "not a whole Parquet file"),
    ("a.json", json.dumps(ROWS)[:-9], "broken JSON at row 2"),
    ("a.json", '[{"answer": "' + "x" * (MAX_ROW_CHARACTERS + 10**6) + '"}]', "over the limit"),
    ("a.csv", "Title\nid;answers\n1;2\n", "are 'id', 'answers'; the nearest is 'answers'"),
    ("a.jsonl", '{"solution": 1}', "no column 'answer'. Its columns are 'solution'"),
    ("a.jsonl", '{"Answer": 1, "ANSWER": 2}', "ambiguous"),
    ("a.csv", "answer,answer\n1,2\n", "ambiguous"),
    ("a.csv", 'id,answer\n1,"open\n2,b\n', "line 2: a quote is left open"),
    ("a.csv", 'id,answer\n1,"open\n2,"b"\n3,c\n', "line 2: a quote is left open"),
]


@pytest.mark.parametrize(("name", "content", "message"), FAULTS, ids=[fault[2] for fault in FAULTS])
def test_faults_of_the_file(saved, name, content, message):
    with pytest.raises(BadInput, match=f"{name}.*{message}"):
        answers(saved(name, content))


def test_advice_follows_the_missing_column_and_not_the_words_of_a_message(saved):
    options = {"answer": "--answer-column"}
    with (
        pytest.raises(BadInput, match=r"Name the answer column with --answer-column$"),
        column_advice(options),
    ):
        answers(saved("a.jsonl", '{"solution": 1}'))
    with pytest.raises(BadInput, match=r"is empty$"), column_advice(options):
        answers(saved("has no column 'answer'.jsonl", ""))


@pytest.mark.parametrize(("ending", "codec"), [("bz2", bz2), ("xz", lzma)])
def test_bzip2_and_xz(saved, ending, codec):
    assert table(saved(f"a.jsonl.{ending}", codec.compress(JSONL.encode()))) == ROWS


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        answers(tmp_path / "gone.csv")
    with pytest.raises(BadInput, match="is a folder"):
        columns_of(tmp_path)


def test_standard_input_can_be_recognised_and_then_read(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(JSONL.encode())))
    assert columns_of(Path("-")) == ["question", "answer"]
    assert table(Path("-")) == ROWS
