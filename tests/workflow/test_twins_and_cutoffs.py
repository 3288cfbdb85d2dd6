import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mathaudit.errors import CheckFailed
from mathaudit.quality.robustness_gate import gate_robustness


def test_the_sample_finds_its_planted_edge(sample_build):
    verdicts = {row["model"]: row["verdict"] for row in sample_build.table("cutoff_scores")}
    assert [model for model, verdict in verdicts.items() if verdict == "higher before"] == ["heron"]
    assert len(sample_build.table("matched_items")) == 14
    report = (sample_build.results / "report.md").read_text(encoding="utf-8")
    for said in (
        "of 4 models tested on quizzes, 1 scores",
        "The baseline is beaten",
        "With 14 items against 28",
    ):
        assert said in report
    assert "figures/twin_measures.svg" in report
    assert "figures/cutoff_scores.svg" in report


@pytest.mark.parametrize(
    ("name", "column", "value", "suite"),
    [
        ("twin_comparisons", "auc", 2.0, "twin_values"),
        ("twin_draws", "item", 47, "twin_draw_sizes"),
        ("cutoff_sides", "before_tasks", 1, "cutoff_totals"),
    ],
)
def test_the_gate_stops_damaged_data(sample_build, tmp_path, name, column, value, suite):
    names = "twin_comparisons", "twin_draws", "cutoff_sides"
    data = {each: [sample_build.results / "data" / each / "all.parquet"] for each in names}
    table = pq.read_table(data[name][0])
    data[name] = [tmp_path / "damaged.parquet"]
    rows = [row | {column: value} for row in table.to_pylist()]
    pq.write_table(pa.Table.from_pylist(rows, table.schema), data[name][0])
    with pytest.raises(CheckFailed, match=suite):
        gate_robustness(tmp_path / "summary.json", **data)
