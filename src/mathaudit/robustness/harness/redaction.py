"""Take a key out of text that an endpoint or the harness wrote."""

import re
from functools import cache

HIDDEN = "[key]"
SHORTEST_KEY = 8
"""A shorter one is a placeholder, such as 1234, which may well be a reply's answer."""
# An endpoint may echo a key cut short, or with some of its characters escaped.
_PIECE = 12


def without_key(text: str, key: str) -> str:
    """Hide the key, and any piece of it that is long enough to be no accident."""
    if not key:
        return text
    kept, end = list[str](), 0
    for found in _pieces_of(key).finditer(text):
        if found.start() > end or not kept:
            kept += [text[end : found.start()], HIDDEN]
        end = max(end, found.end(1))
    return "".join(kept) + text[end:]


@cache
def _pieces_of(key: str) -> re.Pattern[str]:
    """They may overlap. A sign may be escaped as JSON, a URL or HTML would."""
    spelled = [
        char if char.isalnum() else rf"(?:\\{{0,3}}{re.escape(char)}|(?i:(?:%|\\u00|&#x){ord(char):02x};?))"
        for char in key
    ]
    size = min(_PIECE, len(key))
    pieces = "|".join("".join(spelled[at : at + size]) for at in range(len(key) - size + 1))
    return re.compile(f"(?=({pieces}))")
