"""LaTeX as text: its brackets, its boxes, and its rewriting for the parser."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_BRACKET = re.compile(r"[(\[{]|[)\]}]|\\begin|\\end")
_OPENERS = ("(", "[", "{", r"\begin")

_BOX = re.compile(r"\\(?:boxed|fbox|framebox(?:\[[^\]]{0,20}\]){0,2})(?![a-z])\s*+")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_UNBRACED = re.compile(r"-?[\\0-9][^\s$]*|[A-Za-z]\b(?! [a-z])")
_BETWEEN = re.compile(
    r"(?:[\s$,;.*]|\\[][(), ]|\\q?quad|\\text\{ ?(?:and|or) ?\}|and|or|\b[a-z](?:_\w)? ?=)*+"
)
_MAX_ARGUMENT = 10_000
_MAX_BOXES = 50

_NAMES = re.compile(
    r"(?<![\\a-zA-Z])([a-z]??)(sqrt|cbrt|(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|exp|pi|alpha|beta|theta"
    r"|lambda|omega|phi)(?![a-z]{2})"
)
_TAKES_ARGUMENTS = re.compile(r"\\(?:frac|binom)(?![a-zA-Z])|\\sqrt(?![a-zA-Z])(?: ?\[[^\]]*\])?|\^")
_ONE_TOKEN = re.compile(r"\\[a-zA-Z]+|\w")
_ONE_VALUE = re.compile(r"-?(?:\d+(?:\.\d+)?|\\(?!sqrt|frac)[a-zA-Z]+|[a-zA-Z])")
# The parser takes these letters for constants even with an index, so rare ones stand in.
_INDEXED = {"E": r"\Xi", "e": r"\varpi", "I": r"\iota"}
_NOT_AN_ARGUMENT = r"(?<![\d.^_/])"


class Box(NamedTuple):
    start: int
    end: int
    content: str


def _depths(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """The place of each bracket, and the depth after it."""
    depth = 0
    for found in _BRACKET.finditer(text, start):
        depth += 1 if found[0] in _OPENERS else -1
        yield found.start(), depth


def nesting(text: str) -> int:
    return max((depth for _, depth in _depths(text)), default=0)


def closing(text: str, opening: int) -> int | None:
    """The place of the bracket that closes the one at `opening`."""
    return next((place for place, depth in _depths(text, opening) if depth == 0), None)


def closing_brace(text: str, opening: int) -> int | None:
    """The place of the brace that closes a command's argument, in which other brackets need not pair."""
    depth = 0
    for brace in _BRACE.finditer(text, opening, opening + _MAX_ARGUMENT):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.start()
    return None


def is_enclosed(text: str) -> bool:
    """Whether the first bracket opens the text, and its partner ends it."""
    return text.startswith(("(", "[", "{", r"\{")) and closing(text, 0) == len(text) - 1


def split(text: str, separator: re.Pattern[str]) -> tuple[list[str], list[str]]:
    """The parts of the text, and the separators between them that are outside all brackets."""
    parts, separators = [], []
    start = seen = depth = 0
    for found in separator.finditer(text):
        depth += sum(1 if each in _OPENERS else -1 for each in _BRACKET.findall(text, seen, found.start()))
        seen = found.start()
        if depth == 0:
            parts.append(text[start:seen].strip())
            separators.append(found[0].strip())
            start = found.end()
    return [*parts, text[start:].strip()], separators


def boxes_in(text: str) -> list[Box]:
    """The last few boxes that are closed and not empty."""
    boxes: list[Box] = []
    for opening in _box_openings(text):
        box = _box_at(text, opening)
        if not (box and box.content):
            continue
        if not boxes or box.start >= boxes[-1].end:
            boxes.append(box)
        elif boxes[-1].content.strip("$ ") == text[box.start : box.end]:  # a box in a box
            boxes[-1] = boxes[-1]._replace(content=box.content)
    return boxes


def side_by_side(text: str, boxes: list[Box]) -> list[Box]:
    """The last box, and those before it that only commas, `and` or `or` part from it."""
    first = len(boxes) - 1
    while first and _BETWEEN.fullmatch(text, boxes[first - 1].end, boxes[first].start):
        first -= 1
    return boxes[first:]


def last_boxes(text: str) -> Box | None:
    """The span and contents of the last box. Different boxes side by side are one list, never a choice."""
    if not (boxes := boxes_in(text)):
        return None
    boxes = side_by_side(text, boxes)
    return Box(boxes[0].start, boxes[-1].end, ", ".join(dict.fromkeys(box.content for box in boxes)))


def unclosed_box(text: str) -> Box | None:
    """The last box, if the text ends inside it."""
    for opening in _box_openings(text)[-1:]:
        if text[opening.end() : opening.end() + 1] in ("{", "") and not _box_at(text, opening):
            return Box(opening.start(), len(text), text[opening.end() + 1 :].strip())
    return None


def _box_openings(text: str) -> list[re.Match[str]]:
    return list(_BOX.finditer(text))[-_MAX_BOXES:] if "box" in text else []


def _box_at(text: str, opening: re.Match[str]) -> Box | None:
    start = opening.end()
    if text[start : start + 1] != "{":
        bare = _UNBRACED.match(text, start)
        return Box(opening.start(), bare.end(), bare[0]) if bare else None
    end = closing_brace(text, start)
    return None if end is None else Box(opening.start(), end + 1, text[start + 1 : end].strip())


def _mixed_number(found: re.Match[str]) -> str:
    whole, top, bottom = found.groups()
    return rf"({whole} + \frac{{{top}}}{{{bottom}}})" if int(top) < int(bottom) else found[0]


_REWRITES: list[tuple[re.Pattern[str], Any]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", lambda found: found[0].replace(",", "")),
        (r"\\log ?_(\d+(?=[ (])|\w) ?", r"\\log_{\1} "),
        (r"\\log ?(2|10)(?=\()", r"\\log_{\1}"),
        (r"(?<=\d) [xX] (?=\d)", r" \\times "),
        (rf"{_NOT_AN_ARGUMENT}(\d+) ?\\frac\{{(\d+)\}}\{{(\d+)\}}(?!\^)", _mixed_number),
        (rf"{_NOT_AN_ARGUMENT}(\d+) (\d+)/(\d+)", _mixed_number),
        (rf"{_NOT_AN_ARGUMENT}(?<!/ )(\d+)/(\d+)(?= ?[a-zA-Z\\(])", r"\\frac{\1}{\2}"),
        (r"(\d+(?:\.\d+)?) ?°", r"(\1 \\cdot \\frac{\\pi}{180})"),
        (r"(\d+(?:\.\d+)?) ?%", r"(\\frac{\1}{100})"),
        (r"\{(\w+) ?\\choose ?(\w+)\}", r"\\binom{\1}{\2}"),
        (r"(?<![a-zA-Z])abs\(([^()]*)\)", r"|\1|"),
        (r"(?<!\d)\.(?=\d)", "0."),
        (r"\.(?!\d)|(?<![}^_])\{\}", ""),
        (r"_\{ ?\\(max|min) ?\}", r"_{\1}"),
        (r"(?<![a-zA-Z\\])[EeI](?=_)", lambda found: _INDEXED[found[0]]),
        # The parser takes these two for the gamma function and a differential.
        (r"\\gamma(?![a-zA-Z])", r"\\Upsilon "),
        (r"(?<![a-zA-Z\\])([a-z]?)d(?= ?[a-zA-Z\\])(?! ?\\(?:cdot|times|div))", r"\1(d)"),
    )
]


def as_latex(text: str) -> str:
    """Rewrite tidy text, such as `sqrt(2)` or `1 1/2`, as LaTeX that the parser reads as it was meant."""
    text = _braced(_NAMES.sub(r"\1\\\2 ", text).replace(r"\cbrt", r"\sqrt[3]"))
    for pattern, replacement in _REWRITES[: -1 if r"\int" in text else None]:
        text = pattern.sub(replacement, text)
    return text


def _braced(text: str) -> str:
    """Every argument in braces. From the right, so that an argument is whole when its turn comes."""
    for command in reversed(list(_TAKES_ARGUMENTS.finditer(text))):
        takes_two = command[0] in (r"\frac", r"\binom")
        done, rest = text[: command.end()], text[command.end() :]
        for _ in range(1 + takes_two):
            rest = rest.lstrip()
            if rest.startswith(("{", "(")) and (end := closing(rest, 0)):
                argument, rest = rest[1:end], rest[end + 1 :]
            elif rest.startswith(r"\sqrt{") and (end := closing(rest, 0)):
                argument, rest = rest[: end + 1], rest[end + 1 :]
            elif token := (_ONE_TOKEN if takes_two else _ONE_VALUE).match(rest):
                argument, rest = token[0], rest[token.end() :]
            else:
                break
            if command[0] == "^" and rest.startswith("^{") and (end := closing(rest, 1)):
                argument, rest = f"({argument}){rest[: end + 1]}", rest[end + 1 :]
            done += f"{{{argument}}}"
        text = done + rest
    return text
