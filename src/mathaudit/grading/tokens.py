"""Answers that are not quantities: times of day, numerals in a base, choices and words."""

import re

from mathaudit.grading.units import is_word

_TIME = re.compile(r"(?i)([01]?\d|2[0-4])(?: ?: ?([0-5]\d))? ?(?:([ap])\.? ?m\.?|(o'clock))?")
_NUMERAL = re.compile(
    r"\(?(-? ?\d[\dA-F.]*|[A-F][\dA-F]+)\)? ?(?:_\{? ?\(?(\d+)\)? ?\}?|\(?(?:in )?base (\d+)\)?)"
)
_CHOICE = re.compile(r"(?:(?i:option|choice) )?(?:\(?([A-H])\)?|\(([A-Ha-h])\) [^()]*|([A-H])[).:] [^()]*)")
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '-]+[^\W\d_]+)*")
_OTHER_CHOICE = re.compile(r"\b(?:or|and|not)\b")
_ARTICLE = re.compile(r"^(?:the|an?) ")
_INFINITY = re.compile(r"(?i)(?:(-|negative )|\+|positive )? ?(?:\\infty|inf|infinity|oo)")
_SYNONYMS = {"true": "yes", "false": "no", "dne": "does not exist"}


def same_token(gold: str, answer: str) -> bool | None:
    """Whether the two are the same, or None if they are to be compared as values."""
    for compare in (_same_time, _same_numeral, _same_choice, _same_infinity, _same_words):
        if (verdict := compare(gold, answer)) is not None:
            return verdict
    return None


def infinity(text: str) -> int:
    """1 or -1 for an infinity of that sign, and 0 for any other text."""
    found = _INFINITY.fullmatch(text)
    return (-1 if found[1] else 1) if found else 0


def is_time(text: str) -> bool:
    found = _TIME.fullmatch(text)
    return bool(found and found[3])


def is_phrase(text: str) -> bool:
    if not _PHRASE.fullmatch(text):
        return False
    words = re.findall(r"\w+", text)
    return not text.isascii() or (
        any(len(word) > 2 and is_word(word) for word in words) or text.lower() in ("no", "up")
    )


def _same_time(gold: str, answer: str) -> bool | None:
    first, second = _TIME.fullmatch(gold), _TIME.fullmatch(answer)
    if not (first and second):
        return None
    named = any(time[3] or time[4] for time in (first, second))
    on_the_hour = "00" in (first[2], second[2])
    if not (named or on_the_hour or (first[2] and second[2])):
        return None
    return int(first[2] or 0) == int(second[2] or 0) and not _hours(first).isdisjoint(_hours(second))


def _hours(time: re.Match[str]) -> set[int]:
    hour = int(time[1])
    if hour > 12 or hour == 0:
        return {hour % 24}
    return {hour % 12 + 12 * (half == "p") for half in (time[3] or "ap").lower()}


def _same_numeral(gold: str, answer: str) -> bool | None:
    found = [_NUMERAL.fullmatch(text) for text in (gold, answer)]
    if not any(found):
        return None
    digits = {
        (each[1] if each else text).lstrip("0") for each, text in zip(found, (gold, answer), strict=True)
    }
    return len(digits) == 1 and len({each[2] or each[3] for each in found if each}) == 1


def _same_choice(gold: str, answer: str) -> bool | None:
    first, second = _CHOICE.fullmatch(gold), _CHOICE.fullmatch(answer.upper() if len(answer) == 1 else answer)
    if not (first and second):
        return None
    letters = {each[each.lastindex or 1].upper() for each in (first, second)}
    return len(letters) == 1 and not _OTHER_CHOICE.search(answer)


def _same_infinity(gold: str, answer: str) -> bool | None:
    signs = infinity(gold), infinity(answer)
    return signs[0] == signs[1] if any(signs) else None


def _same_words(gold: str, answer: str) -> bool | None:
    if not is_phrase(gold):
        return None
    spellings = [_ARTICLE.sub("", text.casefold().replace("-", " ")) for text in (gold, answer)]
    if len({_SYNONYMS.get(text, text).replace(" ", "") for text in spellings}) == 1:
        return True
    # `ahb` may be a product, and `a \cdot b \cdot h` its equal.
    return None if len(gold) == 3 and not answer.isalpha() else False
