"""Find the formulas of a text, where `$` may also be money."""

import re
from typing import NamedTuple

MAX_FORMULA = 10_000  # characters

ROW_ENVIRONMENTS = r"(?:align(?:ed|at)?|eqnarray|equation|gather(?:ed)?|multline|split|displaymath)\*?"

_OPENING = re.compile(rf"\\[\\$]|\$\$?|\\[(\[]|\\begin\{{(?:{ROW_ENVIRONMENTS}|array|tabular)\}}|\[asy\]")
_CLOSINGS = {r"\(": r"\)", r"\[": r"\]", "$$": "$$", "[asy]": "[/asy]"}
_TO_DOLLAR = re.compile(r"(?:\\(?:text|mbox)\{[^{}]*+\}|\\.|[^$\\])*+(?=\$)", re.DOTALL)
_TYPESET = re.compile(r"\\[A-Za-z]|[\^_{]")
_PROSE = re.compile(r"(?<![\\A-Za-z{])[A-Za-z][a-z]+[.,]?\s+[a-z]{2,}\s+[a-z]|\n\s*\n")
_TEXT = re.compile(r"\\(?:text[a-z]*|mbox)\s*\{[^{}]*+\}")
_OTHER_DELIMITER = re.compile(r"(?<!\\)\\[()\[\]]")
_BETWEEN_AMOUNTS = re.compile(r"[a-z]{3}|\b(?:or|to|of|is|in|at)\b|(?:[-+*/=(×÷–]|[0-9] x|[0-9.,]\s)\s*\Z")
_IN_A_SUM = re.compile(r"(?:[0-9]|[0-9)] ?[-+*/=x×] ?)\Z")


class Span(NamedTuple):
    """A formula stands at `start:end`, and with its delimiters at `opening:closing`."""

    opening: int
    start: int
    end: int
    closing: int


def find_formulas(text: str) -> list[Span]:
    """The formulas in order. A drawing is one with nothing in it."""
    has_commands = "\\" in text
    if not has_commands and ((dollars := text.count("$")) % 2 or not dollars):
        return []
    spans, position = [], 0
    while found := _OPENING.search(text, position):
        mark, (opening, position) = found[0], found.span()
        if mark == "$":
            span = _between_dollars(text, opening)
            if not (span or has_commands):  # With no other sign of LaTeX, one price makes prices of all.
                return []
        else:
            span = None if mark in (r"\\", r"\$") else _delimited(text, mark, opening)
        if span:
            spans.append(span)
            position = span.closing
    return spans


def without_dollars(text: str, spans: list[Span]) -> str:
    """With blanks for the dollar signs that open and close formulas."""
    characters = list(text)
    for span in spans:
        if span.start - span.opening == 1:
            characters[span.opening] = characters[span.end] = " "
    return "".join(characters)


def _delimited(text: str, mark: str, opening: int) -> Span | None:
    closing, start = _CLOSINGS.get(mark) or mark.replace("begin", "end"), opening + len(mark)
    end = text.find(closing, start, start + MAX_FORMULA)
    if end < 0:
        return None
    if mark.endswith(("[asy]", "{array}", "{tabular}")):
        return Span(opening, start, start, end + len(closing))
    return Span(opening, start, end, end + len(closing))


def _between_dollars(text: str, opening: int) -> Span | None:
    found = _TO_DOLLAR.match(text, opening + 1, opening + MAX_FORMULA)
    if not found:
        return None
    inside, end = found[0], found.end()
    is_price_next = text[end + 1 : end + 2].isdigit()
    if _OTHER_DELIMITER.search(inside):
        return None
    if _TYPESET.search(inside):
        is_money = inside[0].isdigit() and (is_price_next or _PROSE.search(_TEXT.sub("", inside)))
    elif inside.lstrip(" -(.")[:1].isdigit():
        is_money = is_price_next or _BETWEEN_AMOUNTS.search(inside.rstrip(" ") or inside)
        is_money = is_money or _IN_A_SUM.search(text, max(0, opening - 4), opening)
    else:
        is_money = _PROSE.search(inside) or text[opening - 1 : opening].isdigit()
    return None if is_money else Span(opening, opening + 1, end, end + 1)
