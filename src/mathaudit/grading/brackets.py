"""Finding one's way among brackets. Any kind closes any other, as in `[1, 6)`."""

import re
from collections.abc import Iterator

_BRACKET = re.compile(r"[(\[{]|[)\]}]|\\begin|\\end")
_OPENERS = ("(", "[", "{", r"\begin")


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
