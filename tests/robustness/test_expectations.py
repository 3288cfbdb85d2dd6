import pytest

from mathaudit.robustness.expectations import GAP_SUITES
from mathaudit.robustness.schemas import GAP_SCHEMAS
from mathaudit.robustness.stages import gate_robustness

DAMAGE = [
    ("gap_totals", "model_gaps", "FROM data UNION ALL FROM data"),
    ("gap_totals", "family_gaps", "FROM data WHERE family <> 'wren'"),
    ("variant_gap_values", "variant_sets", "FROM data WHERE instance > 0"),
    ("variant_gap_values", "variant_gaps", "SELECT * REPLACE (-gap AS gap) FROM data"),
    ("variant_gap_values", "variant_gaps", "SELECT * REPLACE (-abs(low) AS low) FROM data"),
    ("twin_gap_values", "twin_gaps", "SELECT * REPLACE (p / 2 AS p_holm) FROM data"),
    ("twin_gap_values", "twin_gaps", "SELECT * REPLACE (high AS low) FROM data"),
    ("correlation_values", "gap_correlations", "SELECT * REPLACE (models + 1 AS models) FROM data"),
    ("twin_values", "twin_comparisons", "SELECT * REPLACE (2.0::DOUBLE AS auc) FROM data"),
    ("twin_draw_sizes", "twin_draws", "SELECT * REPLACE (item * 0 + 47 AS item) FROM data"),
    ("cutoff_totals", "cutoff_sides", "SELECT * REPLACE (before_tasks * 0 + 1 AS before_tasks) FROM data"),
]


@pytest.fixture
def data(data_folder):
    names = *GAP_SCHEMAS, "twin_comparisons", "twin_draws", "cutoff_sides"
    return {name: sorted((data_folder / name).iterdir()) for name in names}


def test_every_suite_of_gaps_is_shown_to_fail():
    assert {suite for suite, *_ in DAMAGE} >= {suite.name for suite in GAP_SUITES}


@pytest.mark.parametrize(("suite", "name", "query"), DAMAGE)
def test_damage_fails_its_suite(refusal, suite, name, query):
    assert refusal(gate_robustness, name, query).startswith(f"Suite {suite} failed")
