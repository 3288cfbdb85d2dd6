"""Find the answer in a reply. Extraction knows what kind of thing the gold is, never its value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mathaudit.grading.commitment import boxed_answer, is_overtaken, is_restored, taken_back, without_denied
from mathaudit.grading.endings import is_unfinished, stops_in_formula
from mathaudit.grading.equivalence import canonical
from mathaudit.grading.glosses import glossed
from mathaudit.grading.headings import answer_marks
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.reasoning import USUAL, Reasoning, without_thinking
from mathaudit.grading.sentences import Hedge, closing_candidates, mathematics_in, number_in
from mathaudit.grading.values import is_words, plain_value
from mathaudit.text.latex import last_boxes, unclosed_box

MAX_RESPONSE = 2_000_000
MAX_ANSWER = 2_000

# Markers: the places where a reply says that this is its answer.
_LINE = r"[ \t*_:}]*+(?P<text>\s*+(?:\\\[.{0,2000}?\\\]|\$\$(?=\s*+[^\s$]).{0,2000}?\$\$|[^\n]*+))"
_ANNOUNCEMENT = re.compile(
    r"(?is)answer\b(?:"
    r"(?P<stated>(?: to [^\n.:]{1,40}?)?(?:, then,| therefore| thus)?[ *]*+(?:is|are|(?:would|should"
    r"|must|will) be)\b)"
    r"|[ *_}]*+[:=：]|(?P<heading>[ *]*+(?=\r?\n)))"
)
_FOLLOWING = re.compile(_LINE, re.DOTALL)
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

# A question that the model adds is no part of the answer.
_NEXT_QUESTION = re.compile(
    r"\n[ *#\[]*+(?:(?:Next |New )?(?:Question|Problem|Exercise)(?: [0-9]+)?|Q[0-9]*|Human"
    r"|User)[*\]]*+(?::|(?<=\]))"
)
_MAX_QUESTIONS = 5

# Choosing among the markers, and reading what follows one.
_LAST_LINE = re.compile(r"(A:|####|ANSWER:) (-?\$?[0-9][0-9,]*+(?:\.[0-9]++)?)")
_FIRST_SENTENCE = re.compile(
    r"(?s)(?:\$[^$]*+\$(?![0-9])|\\\(.*?\\\)|\\\[.*?\\\]|.)*?(?=[.!;]\**(?: +[A-Za-z(]|\s*\Z)|\n|\Z)"
)
_RUNS_ON = re.compile(r"[.!][*$]*+\s")
_RETRACTION = re.compile(
    r"(?i)\b(?:wait|actually|mistake|(?:that|this)(?: is|'s) (?:wrong|incorrect|not right)|correction)\b"
)
# Brackets that only close are debris, whereas `{}` may be the empty set.
_BLANK = re.compile(
    r"(?i)[\s_.…?*,;)\]}-]*|<[a-z ]+>|\[[a-z ]+\]|null|n/a|\\?\$?answer|the(?: final)?(?: answer(?: is)?)?"
)
# A field that holds only a list states it, as a box does, though one number is sought.
_NUMBERS = re.compile(r"-?[0-9./]++(?:(?:, | and |, and )-?[0-9./]++)++")
_PROSE = re.compile(r"\n|[a-z]{2} [a-z]{2}")
_EARLIER = 2_000
_REPEATED_LEAD = 20


class Sought(NamedTuple):
    """The kind of answer that the gold is."""

    is_number: bool
    is_words: bool = False
    is_cjk: bool = False
    values: int = 1


class Marked(NamedTuple):
    """An answer that follows a marker. `how` names the marker."""

    start: int
    end: int
    text: str
    how: str
    is_final: bool = True
    """False for a passing "the answer is", which a firmer marker outranks."""


class Found(NamedTuple):
    """The answer and how it was found, or else why there is none."""

    text: str | None
    how: str
    failure: Outcome | None = None


_UNFINISHED = Found(None, "the reply stops in mid-reasoning", Outcome.CUT_OFF)
_UNCLOSED = Found(None, "the reply never ends its hidden reasoning", Outcome.CUT_OFF)
_WITHDRAWN = Found(None, "the reply denies its answer or takes it back", Outcome.NO_ANSWER)
_NOTHING = Found(None, "the reply gives no answer", Outcome.NO_ANSWER)


def extract(response: str, sought: Sought, cut_off: bool = False, reasoning: Reasoning = USUAL) -> Found:
    """Find the answer. `cut_off` says that generation hit its limit."""
    if len(response) > MAX_RESPONSE:
        return Found(None, f"the reply is over the limit of {MAX_RESPONSE:,} characters", Outcome.NO_ANSWER)
    text, closed = without_thinking(response, reasoning)
    if not closed and not text.strip():
        return _UNCLOSED
    text = _before_next_question(text if sought.is_cjk else glossed(text)).rstrip()
    if not cut_off and (line := _LAST_LINE.fullmatch(text, text.rfind("\n") + 1)):
        return Found(line[2], f"the {line[1]} line")
    try:
        if (field := _json_field(text)) and not _is_worked(field.text):
            return _UNFINISHED if field.end < 0 else _read(field, text, sought) or _NOTHING
        text, denied = without_denied(field.text if field else text)
        found = _marked_answer(text, sought, cut_off)
        if not found and (cut_off or not closed or is_unfinished(text)):
            return _UNFINISHED
        found = found or _closing_answer(text, sought.is_number)
    except Hedge as hedge:
        return Found(str(hedge), "the reply offers more than one answer", Outcome.NO_ANSWER)
    return _WITHDRAWN if denied and (not found.text or canonical(found.text) in denied) else found


def _before_next_question(text: str) -> str:
    """The text up to a question that the model added after its answer. An earlier one is a restatement."""
    for _, question in zip(range(_MAX_QUESTIONS), _NEXT_QUESTION.finditer(text), strict=False):
        if _is_answered(text[: question.start()]):
            return text[: question.start()]
    return text


def _is_answered(text: str) -> bool:
    return bool(
        _json_field(text)
        or _markers_in(text)
        or re.search(r"[0-9][^\n?]{0,80}\.\s*\Z|= ?\S+\s*\Z", text[-200:])
    )


def _json_field(text: str) -> Marked | None:
    """The last `answer` field, by pattern since models' JSON is often malformed. If cut, `end` is -1."""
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


def _is_worked(field: str) -> bool:
    """Whether a field holds the working, which opens with a calculation and ends on the answer."""
    if "=" not in field:
        return False
    first, *rest = _RUNS_ON.split(field)
    return "=" in first and sum(any(map(str.isdigit, sentence)) for sentence in rest) > 1


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1] or ("\n" if escape[3] else chr(int(escape[2], 16)))


def _markers_in(text: str) -> list[Marked]:
    """The last few markers of each kind, in the order in which they end."""
    found = [*_announcements(text)]
    if "####" in text:
        found += [_following(text, hashes, "the #### line") for hashes in answer_marks(text)]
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
    """Whether `Answer:` introduces a worked solution, as in few-shot prompts."""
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


def _marked_answer(text: str, sought: Sought, cut_off: bool) -> Found | None:
    markers = [marked for marked in _markers_in(text) if not _is_cut_short(marked, text, cut_off)]
    if len(markers) > 1 and (broken := unclosed_box(text)):
        markers = [m for m in markers if not m.start <= broken.start < m.end]
    markers = [marked for marked in markers if not _is_cut_repetition(marked, text)]
    final = [marked for marked in markers if marked.is_final]
    if final and not _RETRACTION.search(text, final[-1].end):
        markers = [*(marked for marked in markers if not marked.is_final), *final]
    for marked in reversed(markers):
        if found := _read(marked, text, sought):
            goes_on = _RETRACTION.search(text, marked.end) if marked.is_final else text[marked.end :].strip()
            is_open = goes_on and (cut_off or is_unfinished(text))
            if is_open and _is_reopened(marked, text):
                return _UNFINISHED
            return _last_word(found, marked, text, sought, cut_off)
    return None


def _last_word(found: Found, marked: Marked, text: str, sought: Sought, cut_off: bool) -> Found:
    """The marked answer, unless the reply goes on to replace it."""
    assert found.text
    place = -1 if marked.how == "the box" else text.find(found.text, marked.start, marked.end)
    end = marked.end if place < 0 else place + len(found.text)
    if is_overtaken(text, end, found.text):
        return _UNFINISHED
    if (resumed := taken_back(text, end, found.text)) is None:
        return found
    if cut_off or is_unfinished(text):
        return _UNFINISHED
    rest = text[resumed:].lstrip(" ,.:;!")
    closing = _closing_answer(rest, sought.is_number) if any(map(str.isdigit, rest)) else _NOTHING
    if not closing.text or (canonical(closing.text) == canonical(found.text) and not is_restored(rest)):
        return _WITHDRAWN
    return closing


def _is_cut_short(marked: Marked, text: str, cut_off: bool) -> bool:
    """Whether the reply stops inside the sentence of this answer, which may then be half a number."""
    if marked.end < len(text) or marked.how in ("the box", "the answer tag") or _RUNS_ON.search(marked.text):
        return False
    return cut_off or stops_in_formula(text[text.rfind("\n", 0, marked.start) + 1 :])


def _is_cut_repetition(marked: Marked, text: str) -> bool:
    """Whether a reply that repeats itself was stopped partway through saying its answer again."""
    if marked.end < len(text) or not marked.is_final:
        return False
    # One number can begin another by chance, so what leads up to it must be repeated too.
    start = max(0, marked.start - _REPEATED_LEAD) if plain_value(marked.text) is not None else marked.start
    earlier = text.find(text[start:], 0, marked.start)
    return earlier >= 0 and not _RETRACTION.search(text, earlier)


def _is_reopened(marked: Marked, text: str) -> bool:
    """Whether the reply went back to work after its answer, rather than just running on."""
    return bool(
        _RETRACTION.search(text, marked.start)
        or re.search(r"(?i)\b(?:however|but|let me|let's)\b", text[marked.start :])
    )


def _read(marked: Marked, text: str, sought: Sought) -> Found | None:
    said = marked.text.strip()
    if _BLANK.fullmatch(said) or (marked.how == "the #### line" and not sought.is_words and is_words(said)):
        return None
    if boxed := boxed_answer(text if marked.how == "the box" else said, sought.values):
        said = boxed
    elif plain_value(said) is None and not (marked.how == "the JSON field" and _NUMBERS.fullmatch(said)):
        sentence = _FIRST_SENTENCE.match(said[:2000])[0].strip()  # type: ignore[index]
        if sought.is_number:
            earlier = text[max(0, marked.start - _EARLIER) : marked.start]
            answer = number_in(sentence, earlier, announced=True)
        else:
            answer = mathematics_in(sentence, announced=True)
        if not answer and not (
            marked.is_final and len(sentence.split()) <= 3 and sentence.rstrip("*$\\[ ")[-1:] not in ":"
        ):
            return None
        said = answer or sentence
    return Found(said, marked.how)


def _closing_answer(text: str, numeric: bool) -> Found:
    is_bare = plain_value(text) is not None if numeric else text and not _PROSE.search(text.strip())
    if is_bare:
        return Found(text.strip(), "the whole reply")
    for sentence in closing_candidates(text):
        earlier = text[-_EARLIER:].rpartition(sentence)[0] or text[-_EARLIER : -len(sentence)]
        answer = (
            number_in(sentence, earlier, announced=False)
            if numeric
            else mathematics_in(sentence, announced=False)
        )
        if answer or (not numeric and (answer := sentence.rpartition(" is ")[2])):
            return Found(answer, "the closing sentence")
    return _NOTHING
