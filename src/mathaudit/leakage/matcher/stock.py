"""Stock phrases: directions on the answer's form, which unrelated problems share word for word."""

import re

_REST = r"(?:[^.?!\n]|\.(?=\d)|\n(?=[a-z])){0,120}+"
_DIRECTION = (
    r"(?:express|give|enter|write|round|leave|state|provide|put|report|simplify)\s+(?:all\s+)?(?:of\s+)?"
    r"(?:your|the)\s+(?:final\s+)?(?:(?:answers?|results?)\s+(?:as|in|to|with|using|rounded)|letter\s+of)\b"
    r"|(?:enter|list|give)\s+(?:[\w,]+\s+){0,7}separated\s+by\s+commas"
    r"|your\s+answer\s+(?:should|must)\b|if\s+(?:there\s+is|you\s+find)\s+more\s+than\s+one\b"
)
_LOWEST_TERMS = (
    r"(?:(?:can|may)\s+be\s+(?:written|expressed)\s+(?:as|in\s+the\s+form)[^.?]{1,50}?)?"
    r"(?:where|with|for)\W+\w\W+and\W+\w\W+(?:are\s+|being\s+)?"
    r"(?:(?:positive\s+)?(?:relatively\s+prime|coprime)(?:\s+positive)?\s+integers)"
    r"(?:\W+(?:find|compute|what\s+is)\W+\w\s*\+\s*\w\b)?"
)
_LAST_DIGITS = r"(?:find|compute|what\s+is)\s+the\s+remainder\s+when\W+[a-z]\W+is\s+divided\s+by\W+1000\b"
_STOCK = re.compile(rf"\b(?:(?:{_DIRECTION}){_REST}|{_LOWEST_TERMS}|{_LAST_DIGITS})", re.IGNORECASE)
_CUES = "answer", "result", "separated", "prime", "letter", "than one", "1000"
_FOLLOWING = re.compile(rf"(?:\W{{0,12}}(?:{_STOCK.pattern}))*", re.IGNORECASE)


def stock_spans(text: str, start: int, end: int) -> list[range]:
    lower = text[start:end].lower()
    if not any(cue in lower for cue in _CUES):
        return []
    return [range(*found.span()) for found in _STOCK.finditer(text, start, end)]


def without_stock(text: str) -> str:
    """Offsets do not change."""
    return _STOCK.sub(lambda found: " " * len(found[0]), text)


def past_stock(text: str, end: int) -> int:
    """The end of the stock phrases that follow a place."""
    return found.end() if (found := _FOLLOWING.match(text, end)) else end
