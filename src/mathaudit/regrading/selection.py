"""Which replies of several logs a command grades."""

import re
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.reply import Reply
from mathaudit.regrading.log import Log
from mathaudit.rows.read import read_rows


def listed_items(file: Path) -> set[int]:
    items = set()
    for row in read_rows(file, ["item"]):
        if not (number := re.fullmatch(r"(\d{1,18})(?:\.0+)?", text := row.text("item").strip())):
            raise BadInput(f"{row.place}: {text!r} is not an item number")
        items.add(int(number[1]))
    return items


def replies_of(logs: Sequence[Log], items: Container[int] | None) -> Iterator[Reply]:
    """A model that an earlier log had too is told apart by its log's place, so two runs are never pooled."""
    first_log: dict[tuple[str, str], int] = {}
    for place, log in enumerate(logs, 1):
        for reply in log.replies():
            if items is None or reply.item in items:
                is_first = first_log.setdefault((reply.task, reply.model), place) == place
                yield reply if is_first else reply._replace(model=f"{reply.model} (log {place})")
    if not first_log:
        raise BadInput("there is no reply to grade" + ("" if items is None else " among the listed items"))
