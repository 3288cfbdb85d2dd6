"""Tell the `####` that marks an answer from the `####` of a Markdown heading."""

import re

from mathaudit.grading.values import plain_value

SECTION = (
    r"(?i:step|part|case|stage|phase|section|method|approach|solution|attempt|example|problem|question|check)"
    r" #?[0-9]+(?:\.[0-9]+)*+"
)
_HASHES = re.compile(r"#{4}(?!#)[ \t]*+")
_LINE = re.compile(r"[*_ ]*+(?P<title>[^\n]{0,200})(?P<body>[^\n]{0,2000}+\n\s{0,200}+\S)?")
_ALWAYS = re.compile(rf"{SECTION}|\(?[0-9]+(?:\.[0-9]+)*+[.):]\** +[A-Za-z*]|[A-Za-z*_ ]++(?:[0-9]+[.:)]|:)")
# Words, or a number and a capital, are a title if text follows them.
_TITLE = re.compile(
    r"[^\w\\$]{0,3}[A-Za-z]{2,}(?![(\w])|[0-9]+(?:\.[0-9]+)*+ +\**[A-Z][a-z]+(?:ing| [A-Za-z])"
)
_MAX_MARKS = 50


def answer_marks(text: str) -> list[re.Match[str]]:
    """The last few `####` that are no headings."""
    return [mark for mark in list(_HASHES.finditer(text))[-_MAX_MARKS:] if not _is_heading(text, mark)]


def _is_heading(text: str, mark: re.Match[str]) -> bool:
    line = _LINE.match(text, mark.end())
    assert line
    title = line["title"].strip()
    if _ALWAYS.match(title):
        return True
    return bool(line["body"] and _TITLE.match(title)) and (title[0].isdigit() or plain_value(title) is None)
