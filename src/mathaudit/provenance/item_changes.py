"""The items that were added, removed, edited or classed anew between two copies of a benchmark."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from mathaudit.provenance.pairing import Content, Pair

_EXCERPT, _LEAD = 60, 20


class Difference(NamedTuple):
    """`before` is None for what is new, and `after` for what is gone."""

    kind: str
    name: str
    before: object
    after: object
    split: str | None = None
    item: int | None = None
    """In the later copy, unless it was removed."""
    reader: str | None = None
    item_before: int | None = None
    item_after: int | None = None
    field: str | None = None
    """What was edited: `question`, `solution` or `answer`."""


class Reading(NamedTuple):
    answer: str | None
    classes: dict[str, str]
    """By reader."""


class Copy(NamedTuple):
    contents: Sequence[Content]
    reading: Callable[[int], Reading]


def item_changes(
    earlier: Copy, later: Copy, pairs: Iterable[Pair], split: str | None = None
) -> Iterator[Difference]:
    """An item that only moved is no change."""
    for old, new in pairs:
        item = old if new is None else new
        name = f"{split or 'item'} {item if old in (None, item) else f'{old} -> {new}'}"
        row = Difference("", name, None, None, split, item, item_before=old, item_after=new)
        if old is not None and new is not None:
            readings = earlier.reading(old), later.reading(new)
            yield from _edits(row, earlier.contents[old], later.contents[new], *readings)
            yield from _new_classes(row, *readings)
        elif old is not None:
            yield row._replace(kind="removed", before=_opening(earlier.contents[old]))
        elif new is not None:
            yield row._replace(kind="added", after=_opening(later.contents[new]))


def _edits(row: Difference, old: Content, new: Content, was: Reading, now: Reading) -> Iterator[Difference]:
    for field, before, after in zip(Content._fields, old, new, strict=True):
        if before == after:
            continue
        if field == "solution" and was.answer != now.answer:
            edit = row._replace(field="answer", before=was.answer, after=now.answer)
        else:
            start = max(0, _first_difference(before, after) - _LEAD)
            edit = row._replace(field=field, before=_excerpt(before, start), after=_excerpt(after, start))
        yield edit._replace(kind="edited", name=f"{row.name} ({edit.field})")


def _new_classes(row: Difference, was: Reading, now: Reading) -> Iterator[Difference]:
    for reader, before in was.classes.items():
        if before != (after := now.classes.get(reader, before)):
            name = f"{row.name} ({reader} reader)"
            yield row._replace(kind="item", name=name, before=before, after=after, reader=reader)


def _first_difference(before: str, after: str) -> int:
    return next(at for at, (old, new) in enumerate(zip_longest(before, after)) if old != new)


def _opening(content: Content) -> str:
    return _excerpt(content.question or content.solution, 0)


def _excerpt(text: str, start: int) -> str:
    return "…" * (start > 0) + text[start : start + _EXCERPT] + "…" * (len(text) > start + _EXCERPT)
