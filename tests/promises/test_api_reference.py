import pytest
from api_reference import PAGE, reference


def test_the_page_is_up_to_date():
    pytest.importorskip("inspect_ai")
    pytest.importorskip("datatrove")
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python scripts/api_reference.py"
