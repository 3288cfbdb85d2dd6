"""The shape of an answer: a list, tuple, matrix or relation, with the text of each value at its leaves.

The LaTeX parser is given only the leaves, since it cannot tell `(3, 8)` the point from the interval.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from mathaudit.grading.plain import quantity
from mathaudit.text.latex import is_enclosed, split


@dataclass(frozen=True)
class Listing:
    """Values in no order: solutions, or a set. `joints` are the words and commas between them."""

    items: tuple["Shape", ...]
    joints: tuple[str, ...] = ()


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

_JOINT = re.compile(r"[,;] ?(?:and |or )?| (?:and|or) ")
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
    parts, joints = split(text, _JOINT)
    items = tuple(_item(variant) for part in parts if part for variant in _both_signs(part))
    return items[0] if len(items) == 1 else Listing(items, tuple(joint.strip(",; ") for joint in joints))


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
