"""The relations that a text's formulas state, also across formulas and through the words between them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.markup import FOREIGN
from mathaudit.text.arithmetic.typeset.chains import chains_of
from mathaudit.text.arithmetic.typeset.lexer import RELATIONS, Lexeme, lexemes_of
from mathaudit.text.arithmetic.typeset.spans import Span
from mathaudit.text.arithmetic.typeset.terms import PLAIN, Relation, Term, words_of

_MAX_GAP = 120  # characters
_IN_PROSE = PLAIN | {"letter", "=", "≈", "^", ",", "stop"}

_BLANK = re.compile(r"\s*+")
_NEXT_ROW = re.compile(r"[\s&]*+(?:\\\\|\\\]\s*+\\\[|\$\$\s*+\$\$|\\\) *+\n\s*+\\\(|\$ *+\n\s*+\$)[\s&]*+")
_WORKING_OUT = re.compile(r"(?i)\b(?:simplif|calculat|comput|evaluat|combin|perform)")
_CHANGING = re.compile(
    r"(?i)[0-9=]|\b(?:round\w*|nearest|approx\w*|but|however|since|because|new|mod\w*|integer|whole|convert\w*"
    r"|not|and|similarly|absolute|positive|negative|second|for|in|after|without|final|correct\w*|actual\w*)\b"
)
_SAID_EQUAL = re.compile(
    r"[\s,.]*+(?:(?:which|[Tt]his(?: expression| fraction)?) )?(?:further )?"
    r"(?:(?:simplifies|reduces|evaluates|expands|factors)(?: further)? (?:to|as|into)|equals|is equal to"
    r"|can be (?:simplified|factored|expanded|reduced) (?:to|as|into)):?\s*+"
)
_SUBJECT = re.compile(r"(?i)(?:\A|[.,:\n]|\b(?:that|so|then|thus|since|expression|fraction|get|have))\W*\Z")
_GOES_ON = re.compile(r"[\s,.]*+\Z|[ ]*+[.,\n]")


class Link(NamedTuple):
    """A relation in its chain, whose sides are `terms`. It stands up to `end`, with its modulus."""

    relation: Relation
    end: int
    modulus: list[Lexeme] | None
    terms: list[Term | None]
    pending: Term | None
    """`3 \\\\cdot 4` in `S = 3 \\\\cdot 4`, where this relation is the `S = 12` that follows."""


class Links:
    """`hidden` are the formulas that are not to be read as prose, each with the mark to stand for it."""

    def __init__(self, text: str, spans: list[Span], imaginary: bool) -> None:
        self._text, self._imaginary = text, imaginary
        self.hidden: dict[Span, str] = {}
        self.links = list(self._links_of(self._joined(spans)))

    def _joined(self, spans: list[Span]) -> list[list[Lexeme]]:
        """The formulas that state relations, joined where one goes on in the next."""
        formulas: list[list[Lexeme]] = []
        last, before = Span(0, 0, 0, 0), list[Lexeme]()
        is_kept = False  # whether the last span ends `formulas`
        for span in spans:
            lexemes = lexemes_of(self._text, span.start, span.end)
            kinds = [lexeme.kind for lexeme in lexemes]
            is_next = is_kept and bool(_BLANK.fullmatch(self._text, last.closing, span.opening))
            goes_on = is_next and bool(kinds) and kinds[0] in RELATIONS
            is_part = bool(kinds) and _IN_PROSE.issuperset(kinds) and not goes_on
            if not RELATIONS.isdisjoint(kinds):
                if is_kept := not (is_part and {kinds[0], kinds[-1]} & RELATIONS):
                    self.hidden[span] = ";"
                    formulas += [] if is_next else [[]]
                    formulas[-1] += [Lexeme("row" if goes_on else "stop", "", 0, 0), *lexemes]
            elif is_kept := bool(before and lexemes) and self._is_said_equal(last, before, span):
                self.hidden |= {last: ";", span: ";"}
                said = before[:-1] if before[-1].kind in ("stop", ",") else before
                formulas.append([*said, Lexeme("=", "", 0, 0), *lexemes])
            elif not is_part:
                self.hidden[span] = FOREIGN if kinds else ";"
            last, before = span, lexemes
        return formulas

    def _is_said_equal(self, last: Span, before: list[Lexeme], span: Span) -> bool:
        """`$A$ simplifies to $B$`, where A is all of the subject and B all of the object."""
        said = _SAID_EQUAL.fullmatch(self._text, last.closing, span.opening)
        if not said or any(lexeme.kind in RELATIONS or lexeme.kind == "," for lexeme in before[:-1]):
            return False
        is_ended = self._text[span.end - 1] in ".," or _GOES_ON.match(self._text, span.closing)
        lead = self._text[max(0, last.opening - _MAX_GAP) : last.opening]
        return bool(is_ended and _SUBJECT.search(lead) and not lead.rstrip(" ,and").endswith(("$", r"\)")))

    def _links_of(self, formulas: list[list[Lexeme]]) -> Iterator[Link]:
        earlier: list[Term | None] = []
        for lexemes in formulas:
            for chain in chains_of(lexemes):
                if not chain.relations:
                    continue
                sides, moduli = zip(*map(_without_modulus, chain.sides), strict=True)
                terms = [Term(side, self._imaginary) if side else None for side in sides]
                ends = [place for place, modulus in enumerate(moduli) if modulus]
                for place, sign in enumerate(chain.relations):
                    if (left := terms[place]) and (right := terms[place + 1]):
                        relation, end = Relation(left, sign, right, place), chain.sides[place + 1][-1].end
                        nearest = min(bisect_right(ends, place), len(ends) - 1)
                        modulus = moduli[ends[nearest]] if ends else None
                        yield Link(relation, end, modulus, terms, self._pending(relation, earlier))
                earlier = terms if set(chain.relations) == {"="} and not any(moduli) else []

    def _pending(self, relation: Relation, earlier: list[Term | None]) -> Term | None:
        """The end of the chain before, if this one names its quantity again and works it out."""
        left, sign, right, place = relation
        if place or sign not in "=≈" or not (earlier and (name := earlier[0]) and (last := earlier[-1])):
            return None
        if name.spelling != left.spelling or "letter" in last.kinds | right.kinds or not last.is_unfinished:
            return None
        if _NEXT_ROW.fullmatch(self._text, last.end, left.start):
            return last if 0 < len(right.numbers) < len(last.numbers) else None
        words = words_of(self._text[last.end : min(left.start, last.end + _MAX_GAP + 1)])
        is_worked_out = left.start - last.end <= _MAX_GAP and _WORKING_OUT.search(words)
        is_changed = _CHANGING.search(words) or vocabulary.SUPPOSING.search(words)
        return last if is_worked_out and right.numbers and not is_changed else None


def _without_modulus(side: list[Lexeme]) -> tuple[list[Lexeme], list[Lexeme] | None]:
    """A side, and the modulus that ends it, as in `3 \\pmod{7}` or `3 (mod 7)`."""
    kinds = [lexeme.kind for lexeme in side]
    if kinds.count("mod") != 1:
        return side, None
    place = kinds.index("mod")
    if kinds[place - 1] == "(" and kinds[-1] == ")":
        return side[: place - 1], side[place + 1 : -1]
    is_inside = kinds[:place].count("(") > kinds[:place].count(")")
    return (side, None) if is_inside else (side[:place], side[place + 1 :])
