import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.expectations import SUITES
from mathaudit.grading.stages import gate_grading, read_leaderboards
from mathaudit.io.expectations import SCHEMA_SUITE

DAMAGE = [
    ("schemas", "grades", "SELECT * REPLACE (item::DOUBLE AS item) FROM data", "item double"),
    ("log_sizes", "replies", "FROM data WHERE false", "has_replies"),
    ("reply_copies", "grades", "FROM data UNION ALL (FROM data LIMIT 1)", "copies"),
    ("grade_values", "grades", "SELECT * REPLACE ('luck' AS cause) FROM data", "luck"),
    ("grade_values", "grades", "SELECT * REPLACE (true AS correct) FROM data", "column_B=outcome_is_correct"),
    ("grade_totals", "grades", "FROM data WHERE item > 0", "column_B=graded_by_us"),
    ("grade_totals", "replies", "FROM data WHERE item > 0", "column=strays"),
    ("grade_totals", "grades", "SELECT * REPLACE (NULL::VARCHAR AS cause) FROM data", "column=misplaced"),
    ("relabelled_values", "relabelled", "SELECT * REPLACE (item + 99 AS item) FROM data", "column=matches"),
    ("relabelled_values", "relabelled", "SELECT * REPLACE ('removed' AS label) FROM data", "column_A=kept"),
    ("point_sums", "replies", "SELECT * REPLACE ('luck' AS outcome) FROM data", "column=short_of_all"),
    (
        "revised_point_sums",
        "replies",
        "SELECT * REPLACE (if(correct, 'luck', outcome) AS outcome) FROM data",
        "column=short_of_all",
    ),
    ("published_values", "published", "SELECT * REPLACE ('other' AS benchmark) FROM data", "other"),
]


@pytest.fixture
def data(data_folder, tmp_path):
    (tmp_path / "board.csv").write_text("model,percent\nheron,61.9\n")
    board = {"benchmark": "sample", "model_column": "model", "percent_column": "percent"}
    read_leaderboards([tmp_path / "board.csv"], [board], data_folder / "published/all.parquet")
    return {
        name: sorted((data_folder / name).iterdir())
        for name in ("replies", "grades", "recorded", "relabelled", "published")
    }


def test_sound_data_passes(data, tmp_path):
    gate_grading(data, tmp_path / "summary.json")
    assert all(suite.name in (tmp_path / "summary.json").read_text() for suite in SUITES)


def test_every_suite_is_shown_to_fail():
    assert {suite for suite, *_ in DAMAGE} == {suite.name for suite in (SCHEMA_SUITE, *SUITES)}


@pytest.mark.parametrize(("suite", "name", "query", "shown"), DAMAGE)
def test_damage_fails_its_suite(refusal, suite, name, query, shown):
    said = refusal(gate_grading, name, query)
    assert said.startswith(f"Suite {suite} failed expect_") and shown in said


def test_a_second_run_of_a_model_is_refused_with_advice(refusal):
    with pytest.raises(BadInput, match="more than one run of 'wren-small'"):
        refusal(gate_grading, "replies", "FROM data UNION ALL (FROM data LIMIT 1)")
