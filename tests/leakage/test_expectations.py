import duckdb
import pyarrow.parquet as pq
import pytest

from mathaudit.io.expectations import SCHEMA_SUITE
from mathaudit.leakage.expectations import SUITES
from mathaudit.leakage.schemas import SCHEMAS
from mathaudit.leakage.stages import gate_leakage

DAMAGE = [
    ("schemas", "hits", "SELECT * REPLACE (item::DOUBLE AS item) FROM data", "item double"),
    ("scan_sizes", "scans", "SELECT * REPLACE (0::BIGINT AS documents) FROM data", "column=has_documents"),
    ("scan_sizes", "problems", "FROM data WHERE false", "column=has_problems"),
    ("hit_values", "hits", "SELECT * REPLACE ('similar' AS kind) FROM data", "similar"),
    ("hit_values", "hits", "SELECT * REPLACE ('related' AS kind) FROM data", "column_B=is_copy"),
    ("hit_values", "hits", "SELECT * REPLACE ('maybe' AS confidence) FROM data", "maybe"),
    ("hit_values", "hits", "SELECT * REPLACE (score + 1 AS score) FROM data", "column=score_in_range"),
    ("hit_values", "hits", "SELECT * REPLACE (start_offset AS end_offset) FROM data", "column=has_span"),
    ("hit_totals", "problems", "SELECT * REPLACE (item + 99 AS item) FROM data", "column=unknown_items"),
    ("hit_totals", "scans", "SELECT * REPLACE (1::BIGINT AS documents) FROM data", "column=unknown_docs"),
    ("hit_totals", "flags", "SELECT * REPLACE (items + 1 AS items) FROM data", "column=agree"),
    ("hit_totals", "flags", "FROM data WHERE method <> '8-gram'", "column=methods"),
    ("shard_totals", "shards", "SELECT * REPLACE (unread + 1 AS unread) FROM data", "column=agree"),
    ("shard_totals", "shards", "SELECT * REPLACE (first_doc + 1 AS first_doc) FROM data", "column=strays"),
    ("shown_pairs", "pair_texts", "SELECT * REPLACE (doc + 99 AS doc) FROM data", "column=strays"),
    ("shown_pairs", "pair_texts", "SELECT * REPLACE ('' AS doc_text) FROM data", "column=blanks"),
    ("trial_totals", "trials", "FROM data WHERE doc > 0", "column_A=verdicts"),
    ("trial_totals", "trials", "FROM data WHERE method <> '8-gram'", "column=methods"),
    ("trial_totals", "trials", "SELECT * REPLACE (true AS right_item) FROM data", "column=impossible"),
]


@pytest.fixture
def data(data_folder):
    """The sample's, with its corpus taken as one shard."""
    hits, database = str(data_folder / "hits/corpus.parquet"), duckdb.connect()
    database.read_parquet(hits).create("hits")
    database.sql("SELECT * REPLACE ('a.jsonl' AS shard) FROM hits").write_parquet(hits)
    scan = pq.read_table(data_folder / "scans/corpus.parquet").to_pylist()[0]
    with SCHEMAS["shards"].writer(data_folder / "shards/corpus.parquet") as add:
        add(("corpus", "a.jsonl", 0, scan["documents"], scan["unread"], None))
    return {name: sorted((data_folder / name).iterdir()) for name in SCHEMAS}


def test_sound_data_passes(data, tmp_path):
    gate_leakage(data, tmp_path / "summary.json")
    assert all(suite.name in (tmp_path / "summary.json").read_text() for suite in SUITES)


def test_every_suite_is_shown_to_fail():
    assert {suite for suite, *_ in DAMAGE} == {suite.name for suite in (SCHEMA_SUITE, *SUITES)}


@pytest.mark.parametrize(("suite", "name", "query", "shown"), DAMAGE)
def test_damage_fails_its_suite(refusal, suite, name, query, shown):
    said = refusal(gate_leakage, name, query)
    assert said.startswith(f"Suite {suite} failed expect_") and shown in said
