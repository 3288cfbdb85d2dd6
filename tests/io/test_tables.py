from collections import Counter

import pytest

from mathaudit.bundle import PACKAGE
from mathaudit.io.tables import table_named


def test_no_two_packages_declare_the_same_table():
    assert set(Counter(file.stem for file in PACKAGE.glob("*/tables/*.sql")).values()) == {1}


def test_one_file_declares_a_table_for_each_reader():
    conservative, full = table_named("wrong_steps"), table_named("full_wrong_steps")
    assert (full.name, full.file) == ("full_wrong_steps", conservative.file)
    assert (conservative.reads[:2], full.reads[:2]) == (["steps", "classes"], ["full_steps", "full_classes"])
    assert "FROM steps" in conservative.query
    assert "FROM full_steps" in full.query


def test_only_a_full_section_declares_a_full_table():
    with pytest.raises(KeyError):
        table_named("full_findings")
