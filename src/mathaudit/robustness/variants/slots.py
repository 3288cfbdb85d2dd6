"""Find the numbers printed in a text, and print others in their style."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from gmpy2 import mpq
from num2words import num2words

from mathaudit.text.mentions import mentions_in
from mathaudit.text.numbers import MAX_DIGITS, NUMBER, value_of, written

_DIGITS = re.compile(NUMBER)
_UNIT = re.compile(
    r"(?i)[ -]*(?:(%|per ?cent\b)"
    r"|(?:(?:more|less|fewer|additional|extra|other|new|of|the|his|her|total) )*([a-z]+))"
)
_ARTICLE = re.compile(r"\b(a|(?<![a-z] )A)n? (\$?)\Z")  # Not the A of `team A`.
_VOWEL_SOUND = re.compile(r"(?i)8|1[18](?:,?\d{3})*(?![\d,])|e")
_SAME_UNIT = {"dollar": "$", "min": "minute", "hr": "hour", "foot": "feet", "inche": "inch", "lb": "pound"}


class Slot(NamedTuple):
    """A number printed in a text, which a variant may replace."""

    start: int
    end: int
    text: str
    number: mpq
    unit: str
    """`$`, `%` or the word that follows, in the singular."""

    @property
    def places(self) -> int:
        return len(self.text.partition(".")[2])

    def spelled(self, number: mpq) -> str:
        """Print another number in this one's style."""
        if number == self.number:
            return self.text
        if self.text[0].isalpha() and number.denominator == 1 and number < 100:
            words = _in_words(int(number))
            return words.capitalize() if self.text[0].isupper() else words
        whole, _, part = written(number).partition(".")
        if (part and self.unit == "$") or (self.places == 2 and self.text.endswith("0")):
            part = part.ljust(2, "0")
        return (f"{int(whole):,}" if "," in self.text else whole) + (f".{part}" if part else "")


@cache
def _in_words(number: int) -> str:
    return str(num2words(number))


def slot_at(text: str, start: int, end: int, number: mpq) -> Slot:
    found = _UNIT.match(text, end)
    unit = "" if not found else "%" if found[1] else found[2].lower().removesuffix("s")
    if text.startswith(('"', "”", "″"), end) and not re.search('["“](?<![0-9].)', text[:start]):
        unit = "inch"  # No quotation is open, so the mark is that of inches.
    is_money = text[max(0, start - 2) : start].strip().endswith(("$", "€", "£"))
    return Slot(start, end, text[start:end], number, "$" if is_money else _SAME_UNIT.get(unit, unit))


def digit_slots(text: str) -> Iterator[Slot]:
    for found in _DIGITS.finditer(text):
        # In `3 cats.5 dogs`, the point ends a sentence.
        start = found.start() + (found[0][0] == "." and text[: found.start()][-1:].isalpha())
        if found.end() - start <= MAX_DIGITS:
            yield slot_at(text, start, found.end(), value_of(text[start : found.end()]))


def word_slots(text: str) -> Iterator[Slot]:
    for mention in mentions_in(text):
        if not mention.in_digits:
            yield slot_at(text, mention.start, mention.end, mention.value)


def is_plain(slot: Slot) -> bool:
    """Whether it is one number in digits, or in words under a hundred: not `half` or `3/4`."""
    if slot.text[0].isalpha():
        is_small = slot.number.denominator == 1 and slot.number < 100
        return is_small and slot.text.lower().replace(" ", "-") == _in_words(int(slot.number))
    return bool(_DIGITS.fullmatch(slot.text))


def rewritten(text: str, changes: Iterable[tuple[Slot, mpq]]) -> str:
    """Put new numbers in a text's slots. `changes` come in the text's order."""
    pieces, done = [], 0
    for slot, number in changes:
        before, spelling = text[done : slot.start], slot.spelled(number)
        pieces.append((before if spelling == slot.text else _with_article_for(spelling, before)) + spelling)
        done = slot.end
    return "".join(pieces) + text[done:]


def _with_article_for(spelling: str, before: str) -> str:
    if not (article := _ARTICLE.search(before, max(0, len(before) - 4))):
        return before
    ending = "n" if _VOWEL_SOUND.match(spelling) else ""
    return f"{before[: article.start()]}{article[1]}{ending} {article[2]}"
