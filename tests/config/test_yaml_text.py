import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.config.yaml_text import scalar, with_value


@given(st.text() | st.from_regex(r"[0-9e._x-]{1,10}|no|null|On", fullmatch=True))
def test_text_stays_text(text):
    assert yaml.safe_load(f"key: {scalar(text)}") == {"key": text}
    assert "\n" not in scalar(text)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a:\n    b:   old   # why\n", "a:\n    b:   new   # why\n"),
        ("a:\n  b: 'old'", "a:\n  b: 'new'"),
        ("a:\n  b:   # later\n  c: 1\n", "a:\n  b: new   # later\n  c: 1\n"),
        ("a:\n  b:\nc: 1\n", "a:\n  b: new\nc: 1\n"),
        ("a:\n   c: é😀 # why\n\n# next\nd: 1\n", "a:\n   c: é😀 # why\n   b: new\n\n# next\nd: 1\n"),
        ("a:\n  c: |\n    text\n\nd: 1\n", "a:\n  c: |\n    text\n  b: new\n\nd: 1\n"),
        ("a: { c: 1 }\n", "a: { c: 1, b: new }\n"),
        ("c:\n- 1\n- 2", "c:\n- 1\n- 2\na:\n  b: new"),
        ("\ufeffc: 1\r\n", "\ufeffc: 1\r\na:\r\n  b: new\r\n"),
        ("c: &x old\na:\n  b: *x\n", "c: &x old\na:\n  b: new\n"),
        ('{\n\t"c": 1\n}', '{\n\t"c": 1, "a": {"b": "new"}\n}'),
    ],
)
def test_only_the_value_changes(before, after):
    assert with_value(before, ["a", "b"], "new") == after


KEYS = st.sampled_from("abc")
TREES = st.recursive(
    st.none() | st.text("x1 #:\n", max_size=5),
    lambda inner: st.dictionaries(KEYS, inner) | st.lists(inner, max_size=2),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, TREES), st.sampled_from([True, False, None, "json"]))
def test_any_layout_reads_back(tree, flow):
    text = json.dumps(tree, indent=2) if flow == "json" else yaml.safe_dump(tree, default_flow_style=flow)
    load = json.loads if flow == "json" else yaml.safe_load
    assert load(with_value(text, ["new", "b"], "007")) == {**tree, "new": {"b": "007"}}
