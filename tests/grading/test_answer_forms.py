from collections import Counter

import pytest

from mathaudit.grading.answer_forms import form_of, probe_forms
from mathaudit.grading.harness_rules import HARNESS_RULES

EXAMPLES = {
    "plain": ["0", " 18\n"],
    "commas": ["2,125", "1,000,000"],
    "negative": ["-3", "-1,200"],
    "decimal": ["18.0", ".5", "-1,200.25"],
    "fraction": ["3/4", "-1/2"],
    "percent": ["25%", "2.5%"],
    "dollars": ["$18", "-$1,200.50"],
    "other": ["", "1,23", "18.", "ten", "3 eggs", r"\boxed{3}"],
}


@pytest.mark.parametrize("form", EXAMPLES)
def test_form_of(form):
    assert {form_of(answer) for answer in EXAMPLES[form]} == {form}


def test_forms_of_the_real_keys(real_keys):
    assert Counter(map(form_of, real_keys["test"])) == {"plain": 1303, "commas": 14, "negative": 2}
    assert Counter(map(form_of, real_keys["train"])) == {"plain": 7391, "commas": 79, "negative": 3}


def test_every_rule_meets_every_form_of_key_once_a_reply():
    rows = probe_forms()
    assert {(row.rule, row.key_form) for row in rows} == {
        (rule, form) for rule in HARNESS_RULES for form in EXAMPLES if form != "other"
    }
    assert len({(row.rule, row.key, row.reply) for row in rows}) == len(rows)


@pytest.mark.parametrize(
    ("key", "reply", "reply_form", "same_value", "accepted"),
    [
        ("2,125", "2125", "plain", True, True),
        ("18", "18.0", "decimal", True, True),
        ("18", "$18", "dollars", True, True),
        ("-3", "-3", "negative", True, True),
        ("3/4", "3/4", "fraction", True, True),
        ("3/4", "0.75", "decimal", True, False),
        ("3/4", r"\frac{3}{4}", "latex fraction", True, False),
        ("25", "25%", "percent", True, False),
        ("18", r"\boxed{18}", "boxed", True, False),
        ("18", "118", "plain", False, False),
        ("250000", "250001", "plain", False, True),
    ],
)
def test_probes_of_one_release(key, reply, reply_form, same_value, accepted):
    rows = {(row.key, row.reply): row for row in probe_forms() if row.rule == "inspect-0.3.285-numeric"}
    row = rows[key, reply]
    assert (row.reply_form, row.same_value, row.accepted) == (reply_form, same_value, accepted)
