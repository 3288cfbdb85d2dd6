"""Take a key out of text that an endpoint or the harness wrote."""

import re

HIDDEN = "[key]"
SHORTEST_KEY = 8
"""A shorter one is a placeholder, such as 1234, which may well be a reply's answer."""
# An endpoint may echo a key cut short, or with some of its characters escaped.
_PIECE = 12


def without_key(text: str, key: str) -> str:
    """Hide the key, and any piece of it that is long enough to be no accident."""
    if not key:
        return text
    size = min(_PIECE, len(key))
    pieces = "|".join(re.escape(key[at : at + size]) for at in range(len(key) - size + 1))
    kept, end = list[str](), 0
    for found in re.finditer(f"(?={pieces})", text):
        if found.start() > end or not kept:
            kept += [text[end : found.start()], HIDDEN]
        end = found.start() + size
    return "".join(kept) + text[end:]
