"""The items that the explorer holds."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.store.query import connect, stream
from mathaudit.store.schema import footer_of

MAX_ITEMS = 12_000
MAX_TEXT = 10_000
"""Characters of one question or solution."""
MAX_CHARACTERS = 10_000_000
"""Of all items, with their steps."""

_CHOOSE = Path(__file__).with_name("chosen_items.sql")
_DESCRIBE = Path(__file__).with_name("explored_items.sql")


class Explorer(NamedTuple):
    items: list[dict[str, Any]]
    total: int


def explorer_of(data: Mapping[str, list[Path]]) -> Explorer:
    items, size = [], 0
    limits = {"most_items": MAX_ITEMS, "longest": MAX_TEXT, "most_characters": MAX_CHARACTERS}
    with connect(data) as database:
        for name, limit in limits.items():
            database.execute(f"SET VARIABLE {name} = {limit}")
        database.execute(_CHOOSE.read_text(encoding="utf-8"))
        for (item,) in stream(database, _DESCRIBE.read_text(encoding="utf-8")):
            if (size := size + len(item)) > MAX_CHARACTERS:
                break
            items.append(json.loads(item))
    return Explorer(items, sum(footer_of(file)["rows"] for file in data["items"]))
