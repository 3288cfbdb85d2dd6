"""Choose the items, suspects, replies and pairs that the page quotes, within limits of size."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection
from jinja2.utils import htmlsafe_json_dumps

from mathaudit.io.store import Views, connect, stream

MAX_ITEMS = 12_000
MAX_TEXT = 10_000
"""Characters of one question or solution."""
MAX_ITEM_BYTES = 8_000_000
"""Of all items with their steps, as JSON in ASCII."""
MAX_SUSPECTS = 300
MAX_REPLY_BYTES = 2_500_000
MAX_MISMATCHES = 3
"""For one model, rule and cause. They are all alike, so a few examples do."""
SEPARATORS = ",", ":"

_HERE = Path(__file__).parent
_CHOOSE = [
    "queries/absent.sql",
    "queries/known_items.sql",
    "queries/chosen_replies.sql",
    "queries/chosen_items.sql",
]
_DESCRIBE = "queries/explored_items.sql"

Row = dict[str, Any]
Name = tuple[str, int]
"""An item's split and number. One that only logs have takes their benchmark for its split."""


class Evidence(NamedTuple):
    items: list[Row]
    all_items: int
    suspects: list[Row]
    all_suspects: int
    replies: list[Row]
    flip_counts: list[Row]
    """Of the whole audit, by benchmark, model, rule, verdict and cause."""
    mismatches: set[tuple[str, str, str]]
    """Each benchmark, model and rule where the rule does not fit the replies."""
    pairs: list[Row]
    names: Mapping[str, Mapping[Name, Name]]
    """For each part, the name here of each held item that its tables name."""


def evidence_of(data: Views) -> Evidence:
    limits = {
        "most_items": MAX_ITEMS,
        "longest": MAX_TEXT,
        "most_item_bytes": MAX_ITEM_BYTES,
        "most_suspects": MAX_SUSPECTS,
        "most_reply_bytes": MAX_REPLY_BYTES,
        "most_mismatches": MAX_MISMATCHES,
    }
    with connect(data) as database:
        for name, limit in limits.items():
            database.execute(f"SET VARIABLE {name} = {limit}")
        for query in _CHOOSE:
            database.execute((_HERE / query).read_text(encoding="utf-8"))
        items = _items(database)
        held = {(item["split"], item["item"]) for item in items}

        def rows(query: str) -> list[Row]:
            return list(database.sql(query).to_arrow_table().to_pylist())

        def names(query: str) -> dict[Name, Name]:
            return {row[:2]: row[2:] for row in stream(database, query) if row[2:] in held}

        [counts] = rows("SELECT (SELECT count(*) FROM known) AS items, count(*) AS suspects FROM suspects")
        suspects = rows("SELECT * EXCLUDE (question, key_item) FROM doubted ORDER BY benchmark, rank")
        replies = rows("SELECT reply FROM quoted ORDER BY benchmark, model, log_item, sample")
        return Evidence(
            items,
            counts["items"],
            [suspect for suspect in suspects if (suspect["split"], suspect["item"]) in held],
            counts["suspects"],
            [json.loads(row["reply"]) for row in replies],
            rows("FROM flip_counts ORDER BY ALL"),
            set(stream(database, "SELECT benchmark, model, rule FROM rule_fit WHERE mismatch")),
            rows("FROM pairs ORDER BY place"),
            {
                "keys": {name: name for name in held},
                "grading": names("SELECT benchmark, log_item, split, item FROM logged ORDER BY ALL DESC"),
                "leakage": names("SELECT scan_split, item, split, item FROM scanned"),
            },
        )


def _items(database: DuckDBPyConnection) -> list[Row]:
    """They come in the order of their claim to a place, and leave in that of the explorer's list."""
    items, size = {}, 0
    for listed, described in stream(database, (_HERE / _DESCRIBE).read_text(encoding="utf-8")):
        item = json.loads(described)
        if (size := size + len(htmlsafe_json_dumps(item, separators=SEPARATORS))) > MAX_ITEM_BYTES:
            database.abort()  # Or the rows left unread would block the next query.
            break
        items[listed] = item
    return [items[listed] for listed in sorted(items)]
