import json
import shutil

import duckdb
import pytest

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.pipeline.config import load_settings
from mathaudit.quality.gap_suites import GAP_SUITES
from mathaudit.quality.robustness_gate import gate_robustness
from mathaudit.report.parts.gaps import GAP_FIGURES
from mathaudit.stats.gaps.schemas import GAP_SCHEMAS

DAMAGE = [
    ("gap_totals", "model_gaps", "FROM data UNION ALL FROM data"),
    ("gap_totals", "family_gaps", "FROM data WHERE family <> 'wren'"),
    ("variant_gap_values", "variant_sets", "FROM data WHERE instance > 0"),
    ("variant_gap_values", "variant_gaps", "SELECT * REPLACE (-gap AS gap) FROM data"),
    ("twin_gap_values", "twin_gaps", "SELECT * REPLACE (p / 2 AS p_holm) FROM data"),
    ("twin_gap_values", "twin_gaps", "SELECT * REPLACE (high AS low) FROM data"),
    ("correlation_values", "gap_correlations", "SELECT * REPLACE (models + 1 AS models) FROM data"),
]


def test_the_sample_has_every_kind_of_comparison(sample_build):
    comparisons = {row["comparison"] for row in sample_build.table("model_gaps")}
    assert comparisons == {"variants", "twin-replies", "twin-accuracies", "twin-differences"}
    twins = {(row["comparison"], row["model"]): row for row in sample_build.table("twin_gaps")}
    assert float(twins["twin-accuracies", "wren-small"]["z"]) == 4.10
    assert any("different procedures" in row["warning"] for row in sample_build.table("gap_warnings"))


def test_figures_are_in_the_report_and_the_manifest(sample_build):
    report = (sample_build.results / "report.md").read_text(encoding="utf-8")
    artifacts = json.loads((sample_build.results / "manifest.json").read_bytes())["artifacts"]
    for figure in GAP_FIGURES:
        assert f"]({figure.file} " in report
        assert f"tables/{figure.table}.parquet" in artifacts[figure.file]["inputs"]


def test_a_comparison_has_one_source():
    comparisons = {"variants": {"accuracies": "sample/accuracies"}}
    with pytest.raises(BadInput, match="exactly one of"):
        load_settings({"extends": "sample", "robustness": {"gap": {"comparisons": comparisons}}})


def test_every_suite_is_shown_to_fail():
    assert {suite for suite, *_ in DAMAGE} == {suite.name for suite in GAP_SUITES}


@pytest.mark.parametrize(("suite", "name", "query"), DAMAGE)
def test_damage_fails_its_suite(sample_build, tmp_path, suite, name, query):
    copy = shutil.copytree(sample_build.results / "data", tmp_path / "data")
    data = {each: sorted((copy / each).iterdir()) for each in GAP_SCHEMAS}
    database = duckdb.connect()
    database.read_parquet(str(data[name][0])).create("data")
    database.sql(query).write_parquet(str(data[name][0]))
    with pytest.raises(CheckFailed, match=f"Suite {suite} failed"):
        gate_robustness(tmp_path / "summary.json", **data)
