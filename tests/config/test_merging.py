from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from mathaudit.config.merging import merged
from mathaudit.errors import BadInput

PATH = Path("a.yaml")
OLD = "title: A\nlogs:\n  a:\n    sha256: x\n    model: m\n  b:\n    sha256: y\n"


def test_the_users_values_and_comments_stay_and_pins_follow_the_files():
    own = OLD.replace("A", "Mine  # as in the paper").replace("x", "edited").replace("m\n", "ours\n")
    new = "title: B\nlogs:\n  a: {sha256: z, model: n}\n  c: {sha256: w, beside: [p, q]}\n"
    assert merged(OLD, new, own, PATH) == (
        "title: Mine  # as in the paper\nlogs:\n  a:\n    sha256: z\n    model: ours\n"
        "  c:\n    sha256: w\n    beside: [p, q]\n"
    )


def test_what_the_user_took_out_stays_out():
    own = OLD.replace("  b:\n    sha256: y\n", "")
    assert merged(OLD, OLD.replace("y", "z"), own, PATH) == own


def test_a_shared_value_is_not_changed_twice():
    with pytest.raises(BadInput, match="anchor"):
        merged(OLD, OLD.replace("x", "z"), OLD.replace("x", "&pin x") + "other: *pin\n", PATH)


def mappings(values):
    return st.dictionaries(st.sampled_from("abc"), values, min_size=1)


CONFIGS = mappings(mappings(mappings(st.sampled_from([2, True, "no", "a: #b", "x"]))))


@settings(max_examples=40)
@given(CONFIGS, CONFIGS, st.sampled_from([False, None, True]), st.sampled_from(["\n", "\r\n"]))
def test_a_config_that_was_only_restyled_gets_the_new_values(old, new, flow, line_end):
    own = yaml.safe_dump(old, default_flow_style=flow).replace("\n", line_end)
    text = merged(yaml.safe_dump(old), yaml.safe_dump(new), f"# Mine{line_end}{own}", PATH)
    assert yaml.safe_load(text) == new and text.startswith("# Mine")
