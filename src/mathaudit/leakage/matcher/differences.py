"""The small differences that make a text another problem, however much else it shares.

This second look is slow, so only what would otherwise be a hit gets it.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein, Prefix

from mathaudit.leakage.matcher.formulas import (
    Reading,
    Role,
    Symbol,
    disagreement,
    is_flattened,
    whole_formulas,
)
from mathaudit.leakage.matcher.glossary import NARROWING, NEGATING, NEGATIONS, PLAIN_SENSES, SENSES, SUMS
from mathaudit.leakage.matcher.quantities import NUMBER_WORDS
from mathaudit.leakage.matcher.signs import digits_of
from mathaudit.leakage.matcher.stock import past_stock, without_stock
from mathaudit.leakage.matcher.tokens import DRAWING, STOP_WORDS, stem_of

NEAR = 0.8
"""From this similarity on, two texts are compared word by word."""
_FEW_EDITS = 4
_FEW_WORDS = 2
_LONG_SETTING = 25
_SAME_DRAWING = 0.85
_WORD = re.compile(r"\w")
_LATEX = re.compile(r"\\[a-z]|\^")
_LABEL = re.compile(r'"([^"\n]*)"')
_DIGITS = re.compile(r"-?[\d.]*\d")


class Statement:
    """A problem, or the passage that may be it: a span of normalised text, and the drawing beside it."""

    def __init__(self, text: str, raw: str, start: int, end: int) -> None:
        start, end = whole_formulas(text, start, end)
        self.text = text[start:end]
        self.is_latex = bool(_LATEX.search(raw, start, end))
        self.drawing = _drawing_at(text, raw, start, end) if "[asy]" in raw else ""

    @cached_property
    def reading(self) -> Reading:
        return Reading(without_stock(self.text))

    @cached_property
    def symbols(self) -> list[Symbol]:
        return [
            symbol._replace(text=stem_of(symbol.text) or symbol.text) if symbol.role is Role.WORD else symbol
            for symbol in self.reading.symbols
            if symbol.role is not Role.BREAK and symbol.text != "*"
        ]

    @cached_property
    def texts(self) -> Counter[str]:
        return Counter(symbol.text for symbol in self.symbols)

    @cached_property
    def words(self) -> set[str]:
        return {symbol.text for symbol in self.symbols if symbol.role is Role.WORD} - STOP_WORDS

    @cached_property
    def frame(self) -> list[str]:
        return list(map(_blanked, self.symbols))

    @cached_property
    def senses(self) -> Counter[tuple[int, int]]:
        return Counter((line, sense) for stem, line, sense in SENSES for _ in range(self.texts[stem]))

    @cached_property
    def negated(self) -> set[str]:
        """The last term before each negation."""
        texts = [symbol.text for symbol in self.symbols if _is_term(symbol) or symbol.text in NEGATIONS]
        return {term for term, following in pairwise(texts) if following in NEGATIONS}

    @cached_property
    def labels(self) -> list[str]:
        readings = map(Reading, _LABEL.findall(self.drawing))
        return sorted(" ".join(symbol.text for symbol in reading.symbols) for reading in readings)

    @cached_property
    def label_frames(self) -> list[str]:
        """The labels, with their numbers and the text's names blanked."""
        names = {one.text for one in self.reading.symbols if one.role is Role.WORD and one.is_capital}
        return sorted("Name" if label in names else _DIGITS.sub("#", label) for label in self.labels)


def _drawing_at(text: str, raw: str, start: int, end: int) -> str:
    """The code of the drawings in a span or just after it, or else just before it."""
    following = _WORD.search(text, past_stock(text, end))
    drawings = DRAWING.findall(raw, start, following.start() if following else len(raw))
    if (
        not drawings
        and (opening := raw.rfind("[asy]", 0, start)) >= 0
        and not _WORD.search(text, opening, start)
    ):
        drawings = DRAWING.findall(raw, opening, start)
    return " ".join("".join(drawings).split())


def _blanked(symbol: Symbol) -> str:
    if symbol.role is Role.NUMBER or symbol.text in NUMBER_WORDS:
        return "#"
    if symbol.role is Role.VARIABLE:
        return "x"
    return "Name" if _is_term(symbol) and symbol.is_capital else symbol.text


def _is_term(symbol: Symbol) -> bool:
    is_word = symbol.role is Role.WORD and symbol.text not in STOP_WORDS and symbol.text not in NUMBER_WORDS
    return is_word or symbol.role is Role.VARIABLE


class Differences(NamedTuple):
    is_another: bool = False
    lone: int = 0
    """The symbols of formulas that only one has."""
    shared: float = 0
    """The share of the problem's terms that are in formulas of both."""
    is_redrawn: bool = False
    is_damaged: bool = False


def differences(ours: Statement, theirs: Statement, renumbered: bool) -> Differences:
    if (ours.text, ours.drawing) == (theirs.text, theirs.drawing):
        return Differences()
    formulas = disagreement(ours.reading, theirs.reading, renumbered)
    has_few_edits = Levenshtein.distance(ours.frame, theirs.frame) <= _FEW_EDITS
    is_near = Indel.normalized_similarity(ours.frame, theirs.frame) >= NEAR
    is_another = (
        formulas.conflicts
        # Only a word of its own can stand for a formula that a text lacks.
        or (formulas.missing > 0 and theirs.words <= ours.words)
        or (formulas.extra > 0 and ours.words <= theirs.words)
        or _has_rival_sense(ours, theirs, counted=is_near)
        or (has_few_edits and _replaces_sense(ours, theirs))
        or ((has_few_edits or is_near) and _is_narrowed(ours, theirs))
        or (is_near and (_swaps_terms(ours, theirs) or _moves_negation(ours, theirs)))
        or _ends_otherwise(ours, theirs)
        or _has_other_drawing(ours, theirs)
        or ((not is_near or len(ours.words) <= _FEW_WORDS) and _lacks_drawing(ours, theirs))
    )
    shared = formulas.shared / (formulas.shared + len(ours.words) or 1)
    is_redrawn = bool(ours.drawing and theirs.drawing) and ours.labels != theirs.labels
    return Differences(is_another, formulas.missing + formulas.extra, shared, is_redrawn)


def is_damaged_copy(ours: Statement, theirs: Statement) -> bool:
    """Whether a text is what a careless conversion leaves of a problem in LaTeX."""
    if not ours.is_latex or "\\" in theirs.text or digits_of(ours.text) != digits_of(theirs.text):
        return False
    return is_flattened(ours.reading, theirs.reading) and not _has_other_drawing(ours, theirs)


def _has_rival_sense(ours: Statement, theirs: Statement, counted: bool) -> bool:
    """Such as the area for the perimeter. In a near copy, it matters how often each is said."""
    first, second = ours.senses, theirs.senses
    if not counted:
        # A story may be asked in other ways, but `sum` and `product` are exact where there are formulas.
        loose = PLAIN_SENSES - (SUMS if any(side.has_operator for side in ours.reading.formulas) else set())
        first, second = (Counter(senses.keys() - loose) for senses in (first, second))
    return not {line for line, _ in first - second}.isdisjoint(line for line, _ in second - first)


def _replaces_sense(ours: Statement, theirs: Statement) -> bool:
    """Whether one term of mathematics goes and another comes, of whatever sort."""
    lost, gained = ours.senses - theirs.senses, theirs.senses - ours.senses
    return all(any(sense not in PLAIN_SENSES for sense in senses) for senses in (lost, gained))


def _swaps_terms(ours: Statement, theirs: Statement) -> bool:
    """Whether one name, variable or word stands in another's place, though elsewhere both keep theirs."""
    pairs = {
        (first.text, second.text)
        for block in Levenshtein.opcodes(ours.frame, theirs.frame)
        if block.tag == "equal" or (block.tag == "replace" and block.src_end - block.src_start == 1)
        for first, second in zip(
            ours.symbols[block.src_start : block.src_end],
            theirs.symbols[block.dest_start : block.dest_end],
            strict=True,
        )
        if _is_term(first) and _is_term(second)
    }
    images, sources = Counter(first for first, _ in pairs), Counter(second for _, second in pairs)
    return any(first != second and images[first] > 1 and sources[second] > 1 for first, second in pairs)


def _moves_negation(ours: Statement, theirs: Statement) -> bool:
    lost, gained = ours.negated - theirs.negated, theirs.negated - ours.negated
    return bool(lost & theirs.words and gained & ours.words)


def _is_narrowed(ours: Statement, theirs: Statement) -> bool:
    """Whether a near copy adds or drops a word such as `not` or `odd`, or negates one by a prefix."""
    lost, gained = ours.texts - theirs.texts, theirs.texts - ours.texts
    for first, second in (lost, gained), (gained, lost):
        if any(prefix + word in second for word in first if len(word) > 3 for prefix in NEGATING):
            return True
        is_replaced = any(word in ours.words | theirs.words for word in second)
        if not (is_replaced or NARROWING.isdisjoint(first)):
            return True
    return False


def _ends_otherwise(ours: Statement, theirs: Statement) -> bool:
    """Whether the very same long setting leads to a question with other words and other numbers."""
    same = Prefix.similarity(*([symbol.text for symbol in one.symbols] for one in (ours, theirs)))
    if same < max(_LONG_SETTING, len(ours.symbols) * 2 / 3) or ours.frame[same:] == theirs.frame[same:]:
        return False
    endings = (
        [symbol.text for symbol in one.symbols[same:] if _blanked(symbol) == "#"] for one in (ours, theirs)
    )
    first, second = (sorted(str(NUMBER_WORDS.get(text, text)) for text in ending) for ending in endings)
    return bool(first and second) and first != second


def _lacks_drawing(ours: Statement, theirs: Statement) -> bool:
    """Whether our labels hold numbers that they neither draw nor say."""
    numbers = {number for label in ours.labels for number in label.split() if number[0].isdecimal()}
    return not theirs.drawing and 2 * len(numbers & theirs.texts.keys()) < len(numbers)


def _has_other_drawing(ours: Statement, theirs: Statement) -> bool:
    """A drawing may be left out, drawn anew with its labels, renumbered or renamed."""
    if not ours.drawing or not theirs.drawing:
        return False
    has_numbers = any(map(_DIGITS.search, ours.labels)) or "#" in ours.frame
    if ours.labels == theirs.labels and has_numbers:
        return False
    codes = [re.findall("[a-z]{2,}", _LABEL.sub("", one.drawing)) for one in (ours, theirs)]
    return ours.label_frames != theirs.label_frames or Indel.normalized_similarity(*codes) < _SAME_DRAWING
