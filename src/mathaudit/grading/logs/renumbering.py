"""Give a log's items the numbers, and the bare questions, that they have in their benchmark."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mathaudit.grading.logs.fields import Reply, faults_at, item_number
from mathaudit.io.rows import read_rows


def renumbered(replies: Iterable[Reply], table: Path) -> Iterator[Reply]:
    """The replies whose item `table` lists, by `logged` and any `task`, with its `item` and `question`."""
    items: dict[tuple[str, int], tuple[int, str]] = {}
    for row in read_rows(table, ["logged", "item"], ["task", "question"]):
        with faults_at(row.place, "a row of items"):
            logged, item = (item_number(row.values.get(name), name) for name in ("logged", "item"))
        items[row.text("task"), logged] = item, row.text("question")
    for reply in replies:
        if found := items.get((reply.task, reply.item)) or items.get(("", reply.item)):
            item, question = found
            yield reply._replace(
                item=item, question=question or reply.question, id=reply.id or str(reply.item)
            )
