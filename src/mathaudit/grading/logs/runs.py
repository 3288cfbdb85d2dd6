"""Runs. A run is one model's replies to one benchmark, and may lie in several files."""

from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import Reply

if TYPE_CHECKING:
    from mathaudit.grading.regrade import Log


def replies_of(logs: Sequence["Log"], items: Container[int] | None = None) -> Iterator[Reply]:
    """The replies of all the logs, or those to `items`. A reply's `task` and `model` name its run.

    A model that an earlier log also has gets its log's number, so that two runs are never pooled.
    """
    first_log: dict[tuple[str, str], int] = {}
    for place, log in enumerate(logs, 1):
        for reply in log.replies():
            if items is None or reply.item in items:
                is_first = first_log.setdefault((reply.task, reply.model), place) == place
                yield reply if is_first else reply._replace(model=f"{reply.model} (log {place})")
    if not first_log:
        raise BadInput("there is no reply to grade" + ("" if items is None else " among the listed items"))
