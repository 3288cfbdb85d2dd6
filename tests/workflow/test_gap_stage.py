import json

import pytest

from mathaudit.config.loading import load_settings
from mathaudit.errors import BadInput
from mathaudit.robustness.chapter import ROBUSTNESS


def test_the_sample_has_every_kind_of_comparison(sample_build):
    comparisons = {row["comparison"] for row in sample_build.table("model_gaps")}
    assert comparisons == {"variants", "twin-replies", "twin-accuracies", "twin-differences"}
    twins = {(row["comparison"], row["model"]): row for row in sample_build.table("twin_gaps")}
    assert float(twins["twin-accuracies", "wren-small"]["z"]) == 4.10
    assert any("different procedures" in row["warning"] for row in sample_build.table("gap_warnings"))


def test_figures_are_in_the_report_and_the_manifest(sample_build):
    report = (sample_build.results / "report.md").read_text(encoding="utf-8")
    artifacts = json.loads((sample_build.results / "manifest.json").read_bytes())["artifacts"]
    for figure in ROBUSTNESS.figures:
        assert f"]({figure.file} " in report
        assert f"tables/{figure.table}.parquet" in artifacts[figure.file]["inputs"]


def test_a_comparison_has_one_source():
    comparisons = {"variants": {"accuracies": "sample/accuracies"}}
    with pytest.raises(BadInput, match="exactly one of"):
        load_settings({"extends": "sample", "robustness": {"gap": {"comparisons": comparisons}}})
