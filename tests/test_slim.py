"""What the slim distribution refuses. scripts/check_slim.sh tries a real install of it."""

import pytest

import mathaudit
from mathaudit import bundle
from mathaudit.cli import main
from mathaudit.grading.rules import rule_named


@pytest.fixture(autouse=True)
def slim(monkeypatch):
    monkeypatch.setattr(bundle, "IS_SLIM", True)


def test_other_names_and_rules_say_what_to_install(monkeypatch):
    monkeypatch.delitem(vars(mathaudit), "vary", raising=False)
    with pytest.raises(ImportError, match=r"mathaudit\.vary .*pip install"):
        from mathaudit import vary  # noqa: F401
    with pytest.raises(ImportError, match=r"minerva .*pip install"):
        rule_named("minerva")
    assert rule_named("strict")("18", "#### 18").correct


def test_a_command_says_what_to_install(capsys):
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "pip install" in capsys.readouterr().err
