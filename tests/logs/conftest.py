import json

import pytest


@pytest.fixture
def saved(tmp_path):
    """Save a text as it is, a list as JSON lines, or an object as indented JSON."""

    def save(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        (tmp_path / name).parent.mkdir(exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent=2)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save
