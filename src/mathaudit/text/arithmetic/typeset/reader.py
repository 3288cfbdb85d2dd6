"""Read the formulas of a solution, and hand each relation to what can decide it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from mathaudit.text.arithmetic.context import reason_in_context
from mathaudit.text.arithmetic.markup import FOREIGN
from mathaudit.text.arithmetic.steps import EXACT, Decision, Reason, Verdict, unread
from mathaudit.text.arithmetic.typeset.chains import chains_of
from mathaudit.text.arithmetic.typeset.lexer import RELATIONS, Lexeme, lexemes_of
from mathaudit.text.arithmetic.typeset.numeric import decide_congruence, decide_numbers
from mathaudit.text.arithmetic.typeset.parser import parse
from mathaudit.text.arithmetic.typeset.setting import reason_in_setting
from mathaudit.text.arithmetic.typeset.spans import Span, find_formulas
from mathaudit.text.arithmetic.typeset.terms import PLAIN, Relation, Term
from mathaudit.text.arithmetic.typeset.unknowns import Unknowns
from mathaudit.text.arithmetic.typeset.values import whole_value
from mathaudit.text.numbers import Unreadable

Found = tuple[int, int, str, Decision]
"""A step's start, end, text and decision."""
PlainReader = Callable[[int, Term, Term], Found | None]
"""Decides two sides of plain arithmetic, reading from an offset at or before the first."""

_IN_PROSE = PLAIN | {"letter", "=", "≈", "^", ",", "stop"}
_INDEX = re.compile(r"_\{?i\b|(?<![\w\\^+-])(?<![-+] )i\s*(?:=\s*[0-9]|<|\\le|\\in\b|\\ge|>)")
_NAMED_MODULUS = re.compile(r"mod(?:ulo)?[\s${(\\}]*([0-9]{1,9})(?![0-9^])")
_NEXT_ROW = re.compile(r"[\s&]*+(?:\\\\|\\\]\s*+\\\[|\$\$\s*+\$\$|\\\) *+\n\s*+\\\(|\$ *+\n\s*+\$)[\s&]*+")
_BLANK = re.compile(r"\s*+")
_MAX_MODULI = 5


class _Link(NamedTuple):
    """A relation in its chain. It stands up to `end`, with its modulus."""

    relation: Relation
    end: int
    modulus: list[Lexeme] | None
    terms: list[Term | None]
    earlier: list[Term | None]
    """The sides of the chain before, if that is one of equations."""


class Formulas:
    """The formulas of one solution."""

    def __init__(self, text: str, spans: list[Span], question: str) -> None:
        self._text, self._question = text, question
        self._hidden: list[tuple[Span, str]] = []
        self._links = list(self._links_of(self._joined(spans)))

    def _joined(self, spans: list[Span]) -> list[list[Lexeme]]:
        """The formulas that state relations, joined where only blanks part them."""
        formulas: list[list[Lexeme]] = []
        end = 0
        for span in spans:
            lexemes = lexemes_of(self._text, span.start, span.end)
            kinds = [lexeme.kind for lexeme in lexemes]
            is_next = bool(formulas) and bool(_BLANK.fullmatch(self._text, end, span.opening))
            goes_on = is_next and bool(kinds) and kinds[0] in RELATIONS
            is_part = bool(kinds) and _IN_PROSE.issuperset(kinds) and not goes_on
            if RELATIONS.isdisjoint(kinds):
                self._hidden += [] if is_part else [(span, FOREIGN if kinds else ";")]
            elif not (is_part and {kinds[0], kinds[-1]} & RELATIONS):
                self._hidden.append((span, ";"))
                if is_next:
                    formulas[-1] += [Lexeme("row" if goes_on else "stop", "", end, end), *lexemes]
                else:
                    formulas.append(lexemes)
                end = span.closing
        return formulas

    def _links_of(self, formulas: Iterable[list[Lexeme]]) -> Iterator[_Link]:
        for lexemes in formulas:
            earlier: list[Term | None] = []
            for chain in chains_of(lexemes):
                sides, moduli = zip(*map(_without_modulus, chain.sides), strict=True)
                terms = [
                    Term(side, self._is_imaginary) if side and chain.relations else None for side in sides
                ]
                for place, sign in enumerate(chain.relations):
                    if (left := terms[place]) and (right := terms[place + 1]):
                        modulus = next(filter(None, moduli[place + 1 :] + moduli[place::-1]), None)
                        end = chain.sides[place + 1][-1].end
                        yield _Link(Relation(left, sign, right, place), end, modulus, terms, earlier)
                earlier = terms if set(chain.relations) == {"="} and not any(moduli) else []

    def hide(self, text: str) -> str:
        """A text of the solution's length, with a mark for each formula that is not to be read as prose."""
        pieces, position = [], 0
        for span, mark in self._hidden:
            pieces += [text[position : span.opening], mark.ljust(span.closing - span.opening)]
            position = span.closing
        return "".join([*pieces, text[position:]])

    def decisions(self, read_plain: PlainReader) -> Iterator[Found]:
        relations = [link.relation for link in self._links]
        unknowns = Unknowns(self._text, self._given, relations)
        for link in self._links:
            relation = link.relation
            if relation.sign == "≡" or (link.modulus and relation.sign in "=≠"):
                unknowns.passes(relation._replace(place=0))
                yield self._found(link, self._decide_congruence(relation, link.modulus))
            elif relation.sign == "=" and relation.names:
                yield from self._of_link(link, unknowns.decide(relation), read_plain)
            else:
                unknowns.passes(relation)
                yield from self._of_link(link, None, read_plain)

    def _given(self) -> list[Relation]:
        """The relations of the question."""
        question = self._question
        formulas = (lexemes_of(question, span.start, span.end) for span in find_formulas(question))
        return [link.relation for link in self._links_of(formulas)]

    @cached_property
    def _is_imaginary(self) -> bool:
        """Whether `i` is the imaginary unit, and not an index."""
        return not (_INDEX.search(self._text) or _INDEX.search(self._question))

    def _of_link(self, link: _Link, decision: Decision | None, read_plain: PlainReader) -> Iterator[Found]:
        """`decision` is the verdict on it as an equation with unknowns."""
        if pending := self._pending(link.relation, link.earlier):
            link, decision = link._replace(relation=link.relation._replace(left=pending, place=1)), None
        left, sign, right, place = link.relation
        plain = None
        if sign in "=≈" and left.is_plain and right.is_plain:
            before = link.terms[place - 1] if place and not pending else None
            plain = read_plain((before if before and before.is_plain else left).start, left, right)
        if decision := decision or _decide(link.relation, plain[3] if plain else None):
            start, end, printed, checked = self._found(link, decision)
            if plain and decision is plain[3]:
                is_boxed = "{" in left.kinds | right.kinds
                start, end, printed = (start, end, plain[2]) if is_boxed else plain[:3]
            yield start, end, printed, checked

    def _pending(self, relation: Relation, earlier: list[Term | None]) -> Term | None:
        """`3 \\cdot 4` in `S = 3 \\cdot 4`, where the next row or formula is `S = 12`."""
        left, sign, right, place = relation
        if place or sign not in "=≈" or not (earlier and (name := earlier[0]) and (last := earlier[-1])):
            return None
        if name.spelling != left.spelling or not _NEXT_ROW.fullmatch(self._text, last.end, left.start):
            return None
        is_simpler = 0 < len(right.numbers) < len(last.numbers) and "letter" not in last.kinds | right.kinds
        return last if is_simpler and last.is_unfinished else None

    def _found(self, link: _Link, decision: Decision) -> Found:
        (left, sign, right, _), end = link.relation, link.end
        if decision.verdict is Verdict.WRONG and (reason := self._doubt(link, decision)):
            decision = unread(reason)
        printed = f"{self._text[left.start : left.end]} {sign} {self._text[right.start : end]}"
        return left.start, end, " ".join(printed.split()), decision

    def _decide_congruence(self, relation: Relation, modulus: list[Lexeme] | None) -> Decision:
        left, _, right, _ = relation
        if not (left.is_read and right.is_read):
            return unread(Reason.UNKNOWN_NOTATION)
        if left.unknowns or right.unknowns:
            return unread(Reason.CONDITION)
        if modulus is None:
            decisions = (decide_congruence(relation, named) for named in self._named_moduli)
            return next((each for each in decisions if each.verdict is EXACT), unread(Reason.MODULUS_OR_BASE))
        with suppress(Unreadable):
            if (value := whole_value(parse(modulus).tree)) > 0:
                return decide_congruence(relation, value)
        return unread(Reason.NOT_COMPUTABLE)

    @cached_property
    def _named_moduli(self) -> list[int]:
        named = dict.fromkeys(map(int, _NAMED_MODULUS.findall(f"{self._text} {self._question}")))
        return [modulus for modulus in named if modulus > 1][:_MAX_MODULI]

    def _doubt(self, link: _Link, decision: Decision) -> Reason | None:
        left, _, right, place = link.relation
        values = decision.exact, decision.printed
        gap = None if values[0] is None or values[1] is None else values[0] - values[1]
        reason = reason_in_context(self._text, left.start, right.end, self._question, gap)
        if reason is Reason.MODULUS_OR_BASE and (link.modulus or "base" in left.marks & right.marks):
            reason = None
        if reason is Reason.DENIED and place and right is not link.terms[-1]:
            reason = None  # What is denied is the start or the end of the chain.
        return reason or reason_in_setting(link.relation, self._text, self._question)


def _decide(relation: Relation, plain: Decision | None) -> Decision | None:
    """`plain` is the verdict of the reader of plain arithmetic, where that understood both sides."""
    left, sign, right, _ = relation
    is_read = left.is_read and right.is_read
    if plain and (plain.verdict is EXACT or not is_read):
        return plain
    if not is_read or left.unknowns or right.unknowns:
        reason = Reason.CONDITION if is_read else Reason.UNKNOWN_NOTATION
        return None if left.is_name or right.is_name else unread(reason)
    decision = decide_numbers(relation)
    is_fraction = right.lexemes[0].kind == "frac"  # No result runs on into it.
    if plain and decision.verdict is not EXACT and not (is_fraction and plain.reason is Reason.RUNNING_CHAIN):
        return plain
    if sign in "=≈" and left.is_number and right.is_number and decision.verdict is Verdict.WRONG:
        return None  # `0 = 1` is a contradiction, or `1 = 12` a rate, and no calculation.
    return decision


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
