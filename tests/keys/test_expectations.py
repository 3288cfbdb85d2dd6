from functools import partial

import pytest

from mathaudit.io.expectations import SCHEMA_SUITE
from mathaudit.keys.expectations import SUITES
from mathaudit.keys.stages import gate_keys

PINS = [
    {"data": "items", "split": "test", "rows": 28},
    {"data": "items", "split": "train", "rows": None},
    {"data": "labels", "split": "test", "rows": 25},
]

REMARK = "FROM data UNION ALL SELECT 'test', 0, {}, '{}', '1', '{}', NULL, '{}'"
FINDING, CORRECTION = f"{REMARK}, '1', '2', NULL", f"{REMARK}, 0, 1"

DAMAGE = [
    ("schemas", "steps", "SELECT * REPLACE (item::DOUBLE AS item) FROM data", "item double"),
    ("counts", "items", "FROM data WHERE item > 0", "27"),
    ("uniqueness", "classes", "FROM data UNION ALL (FROM data WHERE item = 7)", "classes"),
    ("step_values", "steps", "SELECT * REPLACE ('MAYBE' AS verdict) FROM data", "MAYBE"),
    ("step_values", "steps", "SELECT * REPLACE (9999 AS end_offset) FROM data", "inside_solution"),
    ("class_values", "classes", "SELECT * REPLACE (NULL::VARCHAR AS class) FROM data", "not_be_null"),
    ("totals", "steps", "FROM data WHERE item > 0", "equations"),
    ("totals", "classes", "SELECT * REPLACE ('REPRODUCED' AS class) FROM data", "items_classed_wrong"),
    ("witnesses", "witnesses", "SELECT * REPLACE (false AS confirmed) FROM data", "confirmed"),
    ("witnesses", "witnesses", "FROM data WHERE false", "confirmed"),
    ("uniqueness", "full_steps", "FROM data UNION ALL (FROM data LIMIT 1)", "full_steps"),
    ("step_values", "full_steps", "SELECT * REPLACE (9999 AS end_offset) FROM data", "full"),
    ("class_values", "full_classes", "SELECT * REPLACE ('FINE' AS class) FROM data", "FINE"),
    ("full_totals", "full_steps", "FROM data WHERE item > 0", "steps_read"),
    ("full_totals", "full_classes", "SELECT * REPLACE ('REPRODUCED' AS class) FROM data", "classed_wrong"),
    ("witnesses", "full_witnesses", "FROM data WHERE false", "full"),
    ("remarks", "findings", FINDING.format(0, "hunch", 2, "why"), "column=known_kind"),
    ("remarks", "findings", FINDING.format(99, "miscopied_operand", 2, "why"), "column=step_exists"),
    ("remarks", "corrections", CORRECTION.format(0, "wrong_step", 2, ""), "column=has_reason"),
    ("remarks", "corrections", CORRECTION.format(0, "wrong_step", 1, "why"), "column=has_effect"),
    ("standings", "findings", FINDING.format(0, "miscopied_operand", 2, "why"), "column_B=has_fault"),
    ("standings", "standings", "SELECT * REPLACE (true AS safe) FROM data", "column=safe_only_if_sound"),
    ("suspect_values", "suspects", "SELECT * REPLACE ('wrong_key' AS kind) FROM data", "may_accuse"),
    ("suspect_values", "suspects", "SELECT * REPLACE (rank + 1 AS rank) FROM data", "place"),
    ("label_values", "labels", "SELECT * REPLACE ('fine' AS label) FROM data", "fine"),
    ("label_values", "labels", "FROM data WHERE false", "row_count"),
    ("label_join", "labels", "FROM data WHERE item > 0", "labelled_items"),
]


@pytest.fixture
def data(data_folder):
    return {each.name: sorted(each.iterdir()) for each in data_folder.iterdir()}


def test_sound_data_passes(data, tmp_path):
    gate_keys(data, PINS, tmp_path / "summary.json")
    assert all(suite.name in (tmp_path / "summary.json").read_text() for suite in SUITES)


def test_every_suite_is_shown_to_fail():
    assert {suite for suite, *_ in DAMAGE} == {suite.name for suite in (SCHEMA_SUITE, *SUITES)}


@pytest.mark.parametrize(("suite", "name", "query", "shown"), DAMAGE)
def test_damage_fails_its_suite(refusal, suite, name, query, shown):
    said = refusal(partial(gate_keys, pins=PINS), name, query)
    assert said.startswith(f"Suite {suite} failed expect_") and shown in said
