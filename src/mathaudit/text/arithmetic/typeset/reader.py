"""Read the formulas of a solution, and hand each relation to what can decide it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from mathaudit.text.arithmetic.context import reason_in_context
from mathaudit.text.arithmetic.markup import FOREIGN
from mathaudit.text.arithmetic.steps import EXACT, Decision, Reason, Verdict, unread
from mathaudit.text.arithmetic.typeset.chains import chains_of
from mathaudit.text.arithmetic.typeset.lexer import RELATIONS, Lexeme, lexemes_of
from mathaudit.text.arithmetic.typeset.numeric import decide_congruence, decide_numbers
from mathaudit.text.arithmetic.typeset.parser import parse
from mathaudit.text.arithmetic.typeset.setting import reason_in_setting
from mathaudit.text.arithmetic.typeset.spans import Span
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
_MAX_MODULI = 5


class Formulas:
    """The formulas of one solution."""

    def __init__(self, text: str, spans: list[Span], question: str) -> None:
        self._text, self._question = text, question
        self._unknowns = Unknowns(text, question)
        self._formulas: list[list[Lexeme]] = []
        self._hidden: list[tuple[Span, str]] = []
        end = 0
        for span in spans:
            lexemes = lexemes_of(text, span.start, span.end)
            kinds = [lexeme.kind for lexeme in lexemes]
            is_next = bool(self._formulas) and not text[end : span.opening].strip()
            goes_on = is_next and bool(kinds) and kinds[0] in RELATIONS
            is_part = bool(kinds) and _IN_PROSE.issuperset(kinds) and not goes_on
            if RELATIONS.isdisjoint(kinds):
                self._hidden += [] if is_part else [(span, FOREIGN if kinds else ";")]
            elif not (is_part and {kinds[0], kinds[-1]} & RELATIONS):
                self._hidden.append((span, ";"))
                if is_next:
                    self._formulas[-1] += [Lexeme("row" if goes_on else "stop", "", end, end), *lexemes]
                else:
                    self._formulas.append(lexemes)
                end = span.closing

    def hide(self, text: str) -> str:
        """A text of the solution's length, with a mark for each formula that is not to be read as prose."""
        pieces, position = [], 0
        for span, mark in self._hidden:
            pieces += [text[position : span.opening], mark.ljust(span.closing - span.opening)]
            position = span.closing
        return "".join([*pieces, text[position:]])

    def decisions(self, read_plain: PlainReader) -> Iterator[Found]:
        for lexemes in self._formulas:
            earlier: list[Term | None] = []
            for chain in chains_of(lexemes):
                sides, moduli = zip(*map(_without_modulus, chain.sides), strict=True)
                terms = [Term(side, self._is_imaginary) if side else None for side in sides]
                for place, sign in enumerate(chain.relations):
                    if not ((left := terms[place]) and (right := terms[place + 1])):
                        continue
                    relation, end = Relation(left, sign, right, place), chain.sides[place + 1][-1].end
                    modulus = next(filter(None, moduli[place + 1 :] + moduli[place::-1]), None)
                    if sign == "≡" or (modulus and sign in "=≠"):
                        self._unknowns.passes(relation._replace(place=0))
                        yield self._found(relation, end, self._decide_congruence(relation, modulus), True)
                    else:
                        yield from self._of_relation(relation, terms, earlier, read_plain)
                earlier = terms if set(chain.relations) == {"="} and not any(moduli) else []

    @cached_property
    def _is_imaginary(self) -> bool:
        """Whether `i` is the imaginary unit, and not an index."""
        return not (_INDEX.search(self._text) or _INDEX.search(self._question))

    def _of_relation(
        self,
        relation: Relation,
        terms: list[Term | None],
        earlier: list[Term | None],
        read_plain: PlainReader,
    ) -> Iterator[Found]:
        """`terms` are the sides of its chain, and `earlier` those of the chain before."""
        left, sign, right, place = relation
        decision = None
        if left.is_read and right.is_read and (left.unknowns or right.unknowns) and sign == "=":
            decision = self._unknowns.decide(relation)
        else:
            self._unknowns.passes(relation)
        if pending := self._pending(relation, earlier):
            relation, left, decision = relation._replace(left=pending, place=1), pending, None
        plain = None
        if sign in "=≈" and left.is_plain and right.is_plain:
            before = terms[place - 1] if place else None
            plain = read_plain((before if before and before.is_plain else left).start, left, right)
        decision = decision or _decide(relation, plain[3] if plain else None)
        if decision is not None:
            start, end, printed, checked = self._found(relation, right.end, decision, False)
            if plain and decision is plain[3]:
                is_boxed = "{" in left.kinds | right.kinds
                start, end, printed = (start, end, plain[2]) if is_boxed else plain[:3]
            yield start, end, printed, checked

    def _pending(self, relation: Relation, earlier: list[Term | None]) -> Term | None:
        """`3 \\cdot 4` in `S = 3 \\cdot 4`, where the next row or formula is `S = 12`."""
        left, sign, right, place = relation
        if place or sign not in "=≈" or not (earlier and (name := earlier[0]) and (last := earlier[-1])):
            return None
        is_again = [each.text for each in name.lexemes] == [each.text for each in left.lexemes]
        if not is_again or not _NEXT_ROW.fullmatch(self._text, last.end, left.start):
            return None
        is_simpler = 0 < len(right.numbers) < len(last.numbers) and "letter" not in last.kinds | right.kinds
        return last if is_simpler and last.is_unfinished else None

    def _found(self, relation: Relation, end: int, decision: Decision, is_congruence: bool) -> Found:
        left, sign, right, _ = relation
        if decision.verdict is Verdict.WRONG and (reason := self._doubt(relation, decision, is_congruence)):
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

    def _doubt(self, relation: Relation, decision: Decision, is_congruence: bool) -> Reason | None:
        left, _, right, _ = relation
        gap = (
            None if decision.exact is None or decision.printed is None else decision.exact - decision.printed
        )
        reason = reason_in_context(self._text, left.start, right.end, self._question, gap)
        if reason is Reason.MODULUS_OR_BASE and (is_congruence or "base" in left.marks & right.marks):
            reason = None
        return reason or reason_in_setting(relation, self._text, self._question)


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
    if plain and decision.verdict is not EXACT:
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
