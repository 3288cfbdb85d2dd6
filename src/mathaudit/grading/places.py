"""Find where in a reply a grader took its answer.

Graders report an answer and not its place, and the same number often stands in several. So each place is
tried: it is the source if changing a character there changes the grader's answer in just the same way.
"""

import re
from collections.abc import Callable

Span = tuple[int, int]

# What a grader may drop or add as it tidies an answer.
_LAYOUT = r"[\s,\\$]"
# A digit, or else a letter that is no part of a word or command. Failing both, any letter.
_CHANGEABLE = [re.compile(pattern) for pattern in ("[0-9]", r"\b[a-zA-Z]\b", "[a-zA-Z]")]
_LAST_PLACES = 5


def place_of(answer: str, reply: str, read: Callable[[str], str | None]) -> Span | None:
    """The span from which `read` took `answer`, or None if that cannot be shown."""
    bare = _bare(answer)
    changeable = next(filter(None, (pattern.search(bare) for pattern in _CHANGEABLE)), None)
    if not changeable:
        return None
    at, other = changeable.start(), _other_than(changeable[0])
    letters = [*map(re.escape, bare)]
    letters[at] = f"({letters[at]})"
    lead = r"\\{0,2}" if answer.startswith("\\") else "(?<![0-9])"
    places = list(re.finditer(lead + f"{_LAYOUT}*+".join(letters), reply))
    # Most rules take the last of something, and some the first.
    for place in dict.fromkeys([*places[::-1][:_LAST_PLACES], *places[:1]]):
        if _bare(read(_changed(reply, place.start(1), other)) or "") == _changed(bare, at, other):
            return place.span()
    return None


def _bare(answer: str) -> str:
    return re.sub(_LAYOUT, "", answer)


def _other_than(character: str) -> str:
    return next(other for other in ("78" if character.isdigit() else "yz") if other != character)


def _changed(text: str, at: int, character: str) -> str:
    return text[:at] + character + text[at + 1 :]
