"""Find a reply's answer as a careful reader would. It knows the kind of gold, never its value."""

import re
from collections.abc import Callable
from typing import NamedTuple

from mathaudit.grading.markers import Marked, json_field, markers_in
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.plain import plain_value
from mathaudit.grading.sentences import Hedge, closing_candidates, is_unfinished, mathematics_in, number_in
from mathaudit.text.latex import last_boxes

_THOUGHT_END = re.compile(r"(?i)</(?:think|thinking|thought|scratchpad)>|\[/THINK\]|<\|end_of_thought\|>")
_THOUGHT_START = re.compile(r"(?i)<(?:think|thinking|thought|scratchpad)>|\[THINK\]|<\|begin_of_thought\|>")
_END_TOKEN = re.compile(r"<\|(?:im_end|eot_id|endoftext|end_of_text|end)\|>|</s>|<end_of_turn>|<eos>")
_NEXT_QUESTION = re.compile(
    r"\n[ *#\[]*+(?:(?:Next |New )?(?:Question|Problem|Exercise)(?: [0-9]+)?|Q[0-9]*|Human"
    r"|User)[*\]]*+(?::|(?<=\]))"
)
_MAX_QUESTIONS = 5


def without_thinking(response: str) -> tuple[str, bool]:
    """What is left, and whether the thinking was ever closed."""
    if "<" not in response and "[THINK" not in response:
        return response, True
    if (end := _END_TOKEN.search(response)) and response[: end.start()].strip():
        response = response[: end.start()]
    *thoughts, said = _THOUGHT_END.split(response)
    if not said.strip() and thoughts:  # The reply may have come first.
        return _THOUGHT_START.split(thoughts[0])[0] if _THOUGHT_START.search(thoughts[0]) else "", True
    said, *unclosed = _THOUGHT_START.split(said, maxsplit=1)
    return said, not unclosed


def before_next_question(text: str, is_answered: Callable[[str], bool]) -> str:
    """A question is invented once the text before it has an answer. An earlier one is a restatement."""
    for _, question in zip(range(_MAX_QUESTIONS), _NEXT_QUESTION.finditer(text), strict=False):
        if is_answered(text[: question.start()]):
            return text[: question.start()]
    return text


MAX_RESPONSE = 2_000_000

_LAST_LINE = re.compile(r"(A:|####|ANSWER:) (-?\$?[0-9][0-9,]*+(?:\.[0-9]++)?)")
_FIRST_SENTENCE = re.compile(
    r"(?s)(?:\$[^$]*+\$(?![0-9])|\\\(.*?\\\)|\\\[.*?\\\]|.)*?(?=[.!;]\**(?: +[A-Za-z(]|\s*\Z)|\n|\Z)"
)
_RETRACTION = re.compile(
    r"(?i)\b(?:wait|actually|mistake|(?:that|this)(?: is|'s) (?:wrong|incorrect|not right)|correction)\b"
)
_BLANK = re.compile(
    r"(?i)[\s_.…?*-]*|<[a-z ]+>|\[[a-z ]+\]|null|n/a|\\?\$?answer|the(?: final)?(?: answer(?: is)?)?"
)
_PROSE = re.compile(r"\n|[a-z]{2} [a-z]{2}")
_EARLIER = 2_000
_ECHO = 20


class Found(NamedTuple):
    """The answer and how it was found, or else why there is none."""

    text: str | None
    how: str
    failure: Outcome | None = None


_UNFINISHED = Found(None, "the reply stops in mid-reasoning", Outcome.CUT_OFF)
_NOTHING = Found(None, "the reply gives no answer", Outcome.NO_ANSWER)


def extract(response: str, *, numeric: bool, cut_off: bool = False) -> Found:
    """`numeric` says that one number is sought. `cut_off` says that generation hit its limit."""
    if len(response) > MAX_RESPONSE:
        return Found(None, f"the reply is over the limit of {MAX_RESPONSE:,} characters", Outcome.NO_ANSWER)
    text, closed = without_thinking(response)
    text = before_next_question(text, _is_answered).rstrip()
    if not cut_off and (line := _LAST_LINE.fullmatch(text, text.rfind("\n") + 1)):
        return Found(line[2], f"the {line[1]} line")
    try:
        found = _marked_answer(text, numeric, cut_off)
        if not found and (cut_off or not closed or is_unfinished(text)):
            return _UNFINISHED
        return found or _closing_answer(text, numeric)
    except Hedge as hedge:
        return Found(str(hedge), "the reply offers more than one answer", Outcome.NO_ANSWER)


def _is_answered(text: str) -> bool:
    return bool(
        json_field(text)
        or markers_in(text)
        or re.search(r"[0-9][^\n?]{0,80}\.\s*\Z|= ?\S+\s*\Z", text[-200:])
    )


def _marked_answer(text: str, numeric: bool, cut_off: bool) -> Found | None:
    if field := json_field(text):
        return _UNFINISHED if field.end < 0 else _read(field, text, numeric) or _NOTHING
    markers = markers_in(text)
    if cut_off:  # What runs into the limit may be half a number.
        markers = [m for m in markers if m.end < len(text) or m.how in ("the box", "the answer tag")]
    markers = [marked for marked in markers if not _is_echo(marked, text)]
    final = [marked for marked in markers if marked.is_final]
    if final and not _RETRACTION.search(text, final[-1].end):
        markers = [*(marked for marked in markers if not marked.is_final), *final]
    for marked in reversed(markers):
        if found := _read(marked, text, numeric):
            goes_on = _RETRACTION.search(text, marked.end) if marked.is_final else text[marked.end :].strip()
            is_open = goes_on and (cut_off or is_unfinished(text))
            return _UNFINISHED if is_open and _is_reopened(marked, text) else found
    return None


def _is_echo(marked: Marked, text: str) -> bool:
    """Whether a reply that repeats itself was stopped partway through saying its answer again."""
    if marked.end < len(text) or not marked.is_final:
        return False
    # One number can begin another by chance, so what leads up to it must be repeated too.
    start = max(0, marked.start - _ECHO) if plain_value(marked.text) is not None else marked.start
    earlier = text.find(text[start:], 0, marked.start)
    return earlier >= 0 and not _RETRACTION.search(text, earlier)


def _is_reopened(marked: Marked, text: str) -> bool:
    """Whether the reply went back to work after its answer, rather than just running on."""
    return bool(
        _RETRACTION.search(text, marked.start)
        or re.search(r"(?i)\b(?:however|but|let me|let's)\b", text[marked.start :])
    )


def _read(marked: Marked, text: str, numeric: bool) -> Found | None:
    said = marked.text.strip()
    if _BLANK.fullmatch(said):
        return None
    if marked.how != "the box" and (boxes := last_boxes(said)):
        said = boxes[2]
    elif marked.how != "the box" and plain_value(said) is None:
        sentence = _FIRST_SENTENCE.match(said[:2000])[0].strip()  # type: ignore[index]
        if numeric:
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
