import json
import textwrap

import pytest

import mathaudit
from mathaudit.errors import BadInput
from mathaudit.leakage.corpus import OVERLAP, PIECE

PROSE = "The harbour was quiet, and the gulls had gone inland before the weather.\n"
TABLES = ["jsonl", "json", "csv", "tsv", "parquet", "jsonl.gz", "json.bz2", "csv.xz", "jsonl.zst"]


def found(scan, *fields):
    return [tuple(getattr(match, field) for field in fields) for match in scan.matches]


@pytest.mark.parametrize("ending", TABLES)
def test_every_table_gives_the_same_hits(save, test_split, questions, ending):
    texts = [PROSE, f'Zoë said, "try this".\n{textwrap.fill(questions[1], 40)}', PROSE, questions[0]]
    scan = mathaudit.scan(save(f"corpus.{ending}", [{"text": text} for text in texts]), test_split)
    assert found(scan, "doc", "item", "kind", "ngram_13") == [
        (1, 1, "verbatim", True),
        (3, 0, "verbatim", True),
    ]
    assert all(texts[match.row][match.start : match.end] == match.excerpt for match in scan.matches)
    assert (scan.summary.documents, scan.warnings) == (4, [])


@pytest.mark.parametrize("name", ["book.txt", "book.txt.gz", "book.txt.zst", "book.jsonl", "book.parquet"])
def test_a_problem_at_any_cut_of_a_long_document_is_found_once(save, test_split, questions, name):
    step = PIECE - OVERLAP
    starts = [step - 60, PIECE - 60, 2 * step + 950, 2 * step + 1_950, 2 * step + PIECE - 60]
    text = ""
    for start, question in zip(starts, questions, strict=False):
        text = (text + PROSE * 4_000)[: start - 1] + f"\n{question}\n"
    scan = mathaudit.scan(save(name, [{"text": text + PROSE}]), test_split)
    assert found(scan, "doc", "item", "start") == [(0, item, start) for item, start in enumerate(starts)]
    if ".txt" in name:
        assert found(scan, "line") == [(text.count("\n", 0, start) + 1,) for start in starts]


@pytest.mark.parametrize("against", [{}, [], 7, {"test": None}, {"sums": {}}])
def test_benchmarks_are_given_by_split(save, against):
    with pytest.raises(BadInput, match="files by split"):
        mathaudit.scan(save("corpus.jsonl", [{"text": PROSE}]), against)


def test_documents_are_counted_across_a_folder_and_a_glob(save, test_split, questions, tmp_path):
    save("data/b/late.csv", [{"text": PROSE}, {"text": questions[1]}])
    save("data/a.jsonl", [{"text": questions[0]}, {"text": PROSE}])
    save("data/.hidden.jsonl", [{"text": questions[2]}])
    save("data/stats.json", [{"rows": 4}])
    (tmp_path / "data/cover.png").write_bytes(b"\x89PNG")
    for corpus in (tmp_path / "data", f"{tmp_path}/data/**/*.*"):
        scan = mathaudit.scan(corpus, test_split)
        assert found(scan, "doc", "row", "item") == [(0, 0, 0), (3, 1, 1)]
        assert (scan.summary.files, scan.summary.passed_over, len(scan.warnings)) == (2, 2, 2)


def test_chats_are_read_in_each_usual_shape(save, test_split, questions):
    reply = {"role": "assistant", "content": f"{questions[0]}\nThe answer is 75."}
    parts = [{"type": "image_url", "image_url": {"url": "x"}}, {"type": "text", "text": questions[2]}]
    rows = [
        {"messages": [{"role": "system", "content": None}, {"role": "user", "content": questions[0]}, reply]},
        {"conversations": [{"from": "human", "value": questions[1]}]},
        {"messages": [{"role": "user", "content": parts}]},
    ]
    scan = mathaudit.scan(save("chats.jsonl", rows), test_split)
    assert found(scan, "item", "column") == [(0, "messages.1"), (1, "conversations.0"), (2, "messages.0")]
    assert scan.matches[0].same_answer


def test_named_columns_are_joined(save, test_split, questions):
    story, _, question = questions[0].partition(". ")
    corpus = save("split.csv", [{"Body": f"{story}.", "Ask": question}])
    scan = mathaudit.scan(corpus, test_split, text_column=["body", "ask"])
    assert found(scan, "item", "kind") == [(0, "verbatim")]


def test_an_empty_text_column_does_not_pass_in_silence(save, test_split, questions):
    corpus = save("corpus.csv", [{"input": "", "body": questions[0]}])
    assert mathaudit.scan(corpus, test_split).warnings == [f"{corpus}: every text is empty"]


def test_bad_rows_are_counted_and_located(test_split, questions, tmp_path):
    lines = [b"{broken", b"", b'{"id": 1}', b'{"text": "caf\xe9"}', b"7", b'{"text": {"a": 1}}']
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_bytes(b"\n".join([*lines, json.dumps({"text": questions[0]}).encode()]))
    scan = mathaudit.scan(corpus, test_split)
    assert (found(scan, "doc", "line"), scan.summary.unread) == ([(5, 7)], 5)
    assert [warning.split(": ")[0] for warning in scan.warnings] == [
        f"{corpus}, line {line}" for line in (1, 3, 4, 5, 6)
    ]


def test_a_binary_cell_that_is_not_utf8_costs_only_its_row(save, test_split, questions):
    corpus = save("corpus.parquet", [{"text": b"caf\xe9"}, {"text": questions[0].encode()}])
    scan = mathaudit.scan(corpus, test_split)
    assert found(scan, "doc", "item") == [(1, 0)]
    assert scan.warnings == [f"{corpus}, row 1: the row is not UTF-8 text"]


@pytest.mark.parametrize("ending", ["jsonl", "parquet"])
def test_a_row_over_the_limit_costs_only_itself(save, test_split, questions, ending):
    scan = mathaudit.scan(
        save(f"big.{ending}", [{"text": "a" * 16_000_001}, {"text": questions[0]}]), test_split
    )
    assert found(scan, "doc", "item") == [(1, 0)]
    assert "over the limit of 16,000,000" in scan.warnings[0]


@pytest.mark.parametrize("ending", ["jsonl.gz", "json.bz2", "csv.xz", "jsonl.zst", "parquet"])
def test_a_file_cut_short_never_passes_as_clean(save, test_split, questions, ending):
    corpus = save(f"corpus.{ending}", [{"text": question} for question in questions])
    corpus.write_bytes(corpus.read_bytes()[:-200])
    with pytest.raises(BadInput, match=corpus.name):
        mathaudit.scan(corpus, test_split)


def test_hits_on_train_are_not_leaks(checkout, test_split):
    sample = checkout / "config/sample"
    scan = mathaudit.scan(sample / "corpus.jsonl", {"test": test_split, "train": sample / "train.jsonl"})
    assert set(found(scan, "split", "leak")) == {("test", True), ("train", False)}
    leaked = {match.item for match in scan.matches if match.leak}
    assert set(scan.summary.clean_items()) == set(range(scan.summary.sizes["test"])) - leaked
