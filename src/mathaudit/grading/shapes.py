"""The shape of an answer: a list, tuple, matrix or relation, with the text of each value at its leaves.

The LaTeX parser is given only the leaves, since it cannot tell `(3, 8)` the point from the interval.
A shape may also stand for a region: a set of real numbers, written as intervals, inequalities or points.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mathaudit.grading.values import quantity
from mathaudit.text.latex import is_enclosed, split

_SEPARATOR = re.compile(r"[,;] ?(?:and |or )?| (?:and|or) ")
_COMMA = re.compile("[,;]")
_RELATION = re.compile(r"[=<>]|\\(?:le|ge|ne|in|approx)(?![a-zA-Z])")
_SET_SIGN = re.compile(r"\\(?:cup|cap|setminus)(?![a-zA-Z])|(?<=[)\]]) ?[Uu] ?(?=[(\[])|[-\\] ?(?=\\\{)")
_SET_SIGNS = {"U": r"\cup", "u": r"\cup", "-": r"\setminus", "\\": r"\setminus"}
_BUILDER = re.compile(r"[a-zA-Z] ?(?:\\in ?(?:\\mathbb ?\{R\}|R) ?)?[|:](.*)")
_MATRIX = re.compile(
    r"([^&]*?)(?:\\cdot ?|[(\[] ?)?\\begin\{([pb]?matrix|smallmatrix|array)\}"
    r"(?:\{[lcr| ]+\})?(.*)\\end\{\2\} ?[)\]]?"
)
_ROW, _CELL = re.compile(r"\\\\(?:\[\d+[a-z]{2}\])?"), re.compile("&")
_PLUS_MINUS = re.compile(r"\\(?:pm|mp)(?![a-zA-Z])")
_CAPTION = re.compile(r"^([A-Za-z][A-Za-z ]{2,40}(?: \d)?)(?::| is | are )(?=.)")
_PART_NUMBER = re.compile(r"^\((?:[1-9]|[a-d]|i{1,3})\) (?=[a-zA-Z] ?=)")
_QUANTIFIER = re.compile(
    r",? \(?(?:for (?:all|any|every|some) |\\forall "
    r"|(?:where|for) [a-z] is an? (?:arbitrary |any )?integer$)[^=<>]*$"
    r"|(?:,| for| where|,? \() ?[kmn] ?\\in ?(?:\\mathbb ?\{Z\}|Z)\)?$"
)
_DIGIT_COMMA = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d]|,\d)")
_EMPTY = re.compile(r"(?i)\\emptyset|\\?\{ ?\\?\}|(?:the )?empty set|no (?:real )?solutions?")

BELOW, ABOVE = r"-\infty", r"\infty"
_VARIABLE = re.compile(
    r"[a-df-zA-Z](?:_\w)?|\\(?:alpha|beta|theta|lambda|mu|omega|phi|varphi)|[a-z]\([a-z]\)"
)
_REALS = re.compile(r"(?i:(?:all )?real(?: number)?s)|\\mathbb ?\{?R\}?|R")
_REVERSED = {">": "<", r"\ge": r"\le"}


@dataclass(frozen=True)
class Listing:
    """Values in no order: solutions, or a set. `separators` are the words and commas between them."""

    items: tuple["Shape", ...]
    separators: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bracketed:
    """A tuple or an interval."""

    items: tuple["Shape", ...]
    brackets: str


@dataclass(frozen=True)
class Matrix:
    items: tuple["Shape", ...]
    columns: int


@dataclass(frozen=True)
class Relation:
    items: tuple["Shape", ...]
    signs: tuple[str, ...]


@dataclass(frozen=True)
class SetOperation:
    items: tuple["Shape", ...]
    signs: tuple[str, ...]


Shape = str | Listing | Bracketed | Matrix | Relation | SetOperation


class Span(NamedTuple):
    """An interval. It includes the ends that it has."""

    low: str
    high: str
    has_low: bool = False
    has_high: bool = False


class Region(NamedTuple):
    """`parts` joined from left to right, each by the set sign before it."""

    parts: tuple["Region | Span", ...]
    signs: tuple[str, ...]


@lru_cache(maxsize=1 << 14)
def shape_of(text: str) -> Shape:
    """The shape of tidy text."""
    text = _QUANTIFIER.sub("", text)
    # A comma inside digits groups them if the list's own commas have blanks, or if there is no list.
    if not re.search(r"[(\[]|\\\{", text) and (", " in text or "=" in text or "\\" in text):
        text = _DIGIT_COMMA.sub(lambda found: found[0].replace(",", ""), text)
    return _listing(text)


def _listing(text: str) -> Shape:
    if quantity(text).number:
        return text
    parts, separators = split(text, _SEPARATOR)
    items = tuple(_item(variant) for part in parts if part for variant in _both_signs(part))
    return (
        items[0]
        if len(items) == 1
        else Listing(items, tuple(separator.strip(",; ") for separator in separators))
    )


def _both_signs(text: str) -> list[str]:
    if not _PLUS_MINUS.search(text) or text.startswith(("{", r"\{")) or r"\ne" in text:
        return [text]
    return [text.replace(r"\pm", upper).replace(r"\mp", lower) for upper, lower in ("+-", "-+")]


def _item(text: str) -> Shape:
    sides, signs = split(_CAPTION.sub(r"\1=", _PART_NUMBER.sub("", text)), _RELATION)
    if not sides[0] and signs[:1] in (["="], [r"\approx"]):
        sides, signs = sides[1:], signs[1:]
    if signs:
        return Relation(tuple(map(_side, sides)), tuple(signs))
    return _side(sides[0])


def _side(text: str) -> Shape:
    if _EMPTY.fullmatch(text):
        return Listing(())
    if matrix := _MATRIX.fullmatch(text):
        return _matrix(matrix[3], matrix[1].strip()) or text
    parts, signs = split(text, _SET_SIGN)
    if signs:
        return SetOperation(tuple(map(_side, parts)), tuple(_SET_SIGNS.get(sign, sign) for sign in signs))
    return _enclosed(text) if is_enclosed(text) else text


def _enclosed(text: str) -> Shape:
    is_set = text[0] in "{\\"
    inside = text.removeprefix("\\")[1:-1].removesuffix("\\").strip()
    if is_set and (builder := _BUILDER.fullmatch(inside)):
        return _listing(builder[1].strip())
    parts, _ = split(inside, _COMMA)
    if is_set and (len(parts) > 1 or text[0] == "\\"):
        return Listing(tuple(_item(each) for part in dict.fromkeys(parts) for each in _both_signs(part)))
    if len(parts) > 1:
        return Bracketed(tuple(map(_item, parts)), text[0] + text[-1])
    return _item(inside) if text[0] + text[-1] in ("()", "{}", "[]") else text


def _matrix(body: str, factor: str) -> Matrix | None:
    rows = [split(row, _CELL)[0] for row in split(body, _ROW)[0] if row]
    if len({len(row) for row in rows}) != 1 or r"\begin" in body or factor.endswith("+"):
        return None
    cells = [cell for row in rows for cell in row]
    if factor:
        cells = [rf"({'-1' if factor == '-' else factor}) \cdot ({cell})" for cell in cells]
    return Matrix(tuple(cells), len(rows[0]))


def region_of(shape: Shape) -> Region | Span | None:
    match shape:
        case str() if _REALS.fullmatch(shape):
            return Span(BELOW, ABOVE)
        case Bracketed((str(low), str(high)), brackets):
            return Span(low, high, brackets[0] == "[", brackets[1] == "]")
        case SetOperation(items, signs):
            return _combined([region_of(item) for item in items], signs)
        case Listing(items, separators) if len(variables(shape)) <= 1:
            parts = [region_of(item) or _point(item) for item in items]
            excludes = any(isinstance(item, Relation) and r"\ne" in item.signs for item in items)
            one_sided = all(isinstance(item, Relation) and _is_bound(item) for item in items)
            meets = "or" not in separators and (excludes or one_sided)
            return _combined(parts, ("and" if meets else r"\cup",) * (len(parts) - 1))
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


def _combined(parts: list[Region | Span | None], signs: tuple[str, ...]) -> Region | None:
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
