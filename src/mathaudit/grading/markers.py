"""Places where a reply says in so many words that this is its answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mathaudit.text.latex import last_boxes

MAX_ANSWER = 2_000

_LINE = r"[ \t*_:}]*+(?P<text>\s*+(?:\\\[.{0,2000}?\\\]|\$\$(?=\s*+[^\s$]).{0,2000}?\$\$|[^\n]*+))"
_ANNOUNCEMENT = re.compile(
    r"(?is)answer\b(?:"
    r"(?P<stated>(?: to [^\n.:]{1,40}?)?(?:, then,| therefore| thus)?[ *]*+(?:is|are|(?:would|should"
    r"|must|will) be)\b)"
    r"|[ *_}]*+[:=：]|(?P<heading>[ *]*+(?=\r?\n)))"
)
_FOLLOWING = re.compile(_LINE, re.DOTALL)
_HASHES = re.compile(
    r"#{4}(?!#)[ \t]*+(?![A-Za-z*_ ]++(?:[0-9]+[.:)]|:|\r?\n\s*\S)|\**[0-9]+[.)] +[A-Za-z*])"
)
_LETTER = re.compile(r"(?m)^A: ?")
_TAG = re.compile(r"(?is)<(answer|final_answer)>((?:[^<]|<(?!/?\1>))*+)</\1>")
_FIELD = re.compile(r"""(?i)["'](?:final[_ ]?)?answer["']\s*+:\s*+""")
_VALUE = re.compile(
    r""""((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|\[([^\]]*+)\]|\{([^}]*+)\}|([^\s"'\[{][^\n}"]*+)(?=[\n}"])""",
    re.DOTALL,
)
# `\f` and `\t` are left alone: models write `\frac` and `\times` with one backslash.
_ESCAPE = re.compile(r"""\\(?:([\\"'/])|u([0-9a-fA-F]{4})|(n)(?![a-z]))""")
_MAX_CANDIDATES = 50


class Marked(NamedTuple):
    start: int
    end: int
    text: str
    how: str
    is_final: bool = True
    """False for a passing "the answer is", which a firmer marker outranks."""


def json_field(text: str) -> Marked | None:
    """Read from the text, since models' JSON is often malformed. A value cut short ends at -1."""
    fields = list(_FIELD.finditer(text)) if '":' in text or "':" in text or '" :' in text else []
    if not fields:
        return None
    if not (value := _VALUE.match(text, fields[-1].end())):
        return Marked(fields[-1].start(), -1, "", "the JSON field")
    content = _ESCAPE.sub(_unescaped, value[value.lastindex or 0])
    if value[3] is not None:
        content = (
            content.replace('"', "") if '"' in content else f"[{content}]" if "," in content else content
        )
    return Marked(fields[-1].start(), value.end(), content.strip().rstrip(","), "the JSON field")


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1] or ("\n" if escape[3] else chr(int(escape[2], 16)))


def markers_in(text: str) -> list[Marked]:
    """The last few of each kind, in the order in which they end."""
    found = [*_announcements(text)]
    if "####" in text:
        found += [_following(text, hashes, "the #### line") for hashes in _last(_HASHES, text)]
    if "A:" in text:
        # As the opening of a worked reply, `A:` marks no answer.
        letters = [_following(text, letter, "the A: line") for letter in _last(_LETTER, text)]
        found += [
            marked
            for marked in letters
            if _is_short(marked) and (marked.start or not text[marked.end :].strip())
        ]
    if "</" in text:
        found += [Marked(*tag.span(), tag[2], "the answer tag") for tag in _last(_TAG, text)]
    if boxes := last_boxes(text):
        found = [m for m in found if m.how == "the answer tag" or not m.start <= boxes[0] < m.end]
        found.append(Marked(*boxes, "the box"))
    return sorted((marked for marked in found if marked.text.strip()), key=lambda marked: marked.end)


def _announcements(text: str) -> Iterator[Marked]:
    for found in _last(_ANNOUNCEMENT, text):
        before = text[max(0, found.start() - 30) : found.start()].rpartition("\n")[2].lower()
        opens_line = not before.strip(" \t*#_->$\\[{").removeprefix("text{").removeprefix("textbf{")
        is_final = before.rstrip(" *_").endswith("final")
        if found["heading"] is not None and before.strip(" \t*#_") not in ("", "final"):
            continue
        marked = _following(text, found, "the final answer" if is_final else "the stated answer")
        if found["stated"] or is_final or not _opens_working(marked, text):
            yield marked._replace(is_final=is_final or (opens_line and not found["stated"]))


def _opens_working(marked: Marked, text: str) -> bool:
    """`Answer:` before a worked solution, as in few-shot prompts."""
    return not _is_short(marked) and any(map(str.isdigit, text[marked.end : marked.end + 400]))


def _is_short(marked: Marked) -> bool:
    return (
        len(marked.text.split()) <= 5 and "<<" not in marked.text and not marked.text.rstrip().endswith(":")
    )


def _following(text: str, marker: re.Match[str], how: str) -> Marked:
    following = _FOLLOWING.match(text, marker.end(), marker.end() + MAX_ANSWER)
    assert following
    return Marked(marker.start(), following.end(), following["text"].strip(), how)


def _last(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return list(pattern.finditer(text))[-_MAX_CANDIDATES:]
