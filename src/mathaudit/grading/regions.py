"""Sets of real numbers, written as intervals, inequalities, points, or unions of these."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from mathaudit.grading.shapes import Bracketed, Listing, Relation, SetOperation, Shape

BELOW, ABOVE = r"-\infty", r"\infty"

_VARIABLE = re.compile(
    r"[a-df-zA-Z](?:_\w)?|\\(?:alpha|beta|theta|lambda|mu|omega|phi|varphi)|[a-z]\([a-z]\)"
)
_REALS = re.compile(r"(?i:(?:all )?real(?: number)?s)|\\mathbb ?\{?R\}?|R")
_REVERSED = {">": "<", r"\ge": r"\le"}


class Span(NamedTuple):
    low: str
    high: str
    has_low: bool = False
    has_high: bool = False


class Region(NamedTuple):
    """`parts` joined from left to right, each by the set sign before it."""

    parts: tuple["Region | Span", ...]
    signs: tuple[str, ...]


def region_of(shape: Shape) -> Region | Span | None:
    match shape:
        case str() if _REALS.fullmatch(shape):
            return Span(BELOW, ABOVE)
        case Bracketed((str(low), str(high)), brackets):
            return Span(low, high, brackets[0] == "[", brackets[1] == "]")
        case SetOperation(items, signs):
            return _joined([region_of(item) for item in items], signs)
        case Listing(items, joints) if len(variables(shape)) <= 1:
            parts = [region_of(item) or _point(item) for item in items]
            excludes = any(isinstance(item, Relation) and r"\ne" in item.signs for item in items)
            one_sided = all(isinstance(item, Relation) and _is_bound(item) for item in items)
            meets = "or" not in joints and (excludes or one_sided)
            return _joined(parts, ("and" if meets else r"\cup",) * (len(parts) - 1))
        case Relation((str(), items), (r"\in",)):
            return region_of(items)
        case Relation():
            return _solutions(ascending(shape))
    return None


def variables(shape: Shape) -> set[str]:
    """The variables that the shape's inequalities and equations bound."""
    if isinstance(shape, Listing):
        return {name for item in shape.items for name in variables(item)}
    if isinstance(shape, Relation):
        return {item for item in shape.items if isinstance(item, str) and _VARIABLE.fullmatch(item)}
    return set()


def ascending(relation: Relation) -> Relation:
    """`b > a` as `a < b`."""
    if all(sign in _REVERSED for sign in relation.signs):
        return Relation(relation.items[::-1], tuple(_REVERSED[sign] for sign in relation.signs[::-1]))
    return relation


def spans(region: Region | Span) -> Iterator[Span]:
    if isinstance(region, Span):
        yield region
    else:
        for part in region.parts:
            yield from spans(part)


def is_union(region: Region | Span) -> bool:
    return isinstance(region, Span) or (set(region.signs) <= {r"\cup"} and all(map(is_union, region.parts)))


def members(region: Region | Span, ranks: Mapping[str, int]) -> set[int]:
    """The region as a finite set: 2r is the end of rank r, and 2r + 1 the stretch from it to the next."""
    if isinstance(region, Span):
        low, high = 2 * ranks[region.low], 2 * ranks[region.high]
        inside = set(range(low + (not region.has_low), high + region.has_high))
        return inside - {2 * ranks[BELOW], 2 * ranks[ABOVE]}
    operations: dict[str, Callable[[set[int], set[int]], set[int]]] = {
        r"\cup": set.union,
        r"\cap": set.intersection,
        r"\setminus": set.difference,
        # People write `x < 1 and x > 3` for the two pieces, not for the empty set.
        "and": lambda first, second: first & second or first | second,
    }
    found: set[int] = set()
    for sign, part in zip((r"\cup", *region.signs), region.parts, strict=False):
        found = operations[sign](found, members(part, ranks))
    return found


def _is_bound(relation: Relation) -> bool:
    return ascending(relation).signs in (("<",), (r"\le",))


def _joined(parts: list[Region | Span | None], signs: tuple[str, ...]) -> Region | None:
    return None if None in parts else Region(tuple(part for part in parts if part is not None), signs)


def _point(shape: Shape) -> Span | None:
    return Span(shape, shape, True, True) if isinstance(shape, str) else None


def _solutions(relation: Relation) -> Region | Span | None:
    closed = [sign == r"\le" for sign in relation.signs]
    ordered = set(relation.signs) <= {"<", r"\le"}
    match relation.items, relation.signs:
        case (str(low), str(name), str(high)), _ if ordered and _VARIABLE.fullmatch(name):
            return Span(low, high, *closed)
        case (str(name), str(value)), (sign,) if _VARIABLE.fullmatch(name):
            if ordered:
                return Span(BELOW, value, has_high=closed[0])
            if sign == r"\ne":
                return Region((Span(BELOW, value), Span(value, ABOVE)), (r"\cup",))
            return _point(value) if sign == "=" else None
        case (str(value), str(name)), _ if ordered and _VARIABLE.fullmatch(name):
            return Span(value, ABOVE, has_low=closed[0])
    return None
