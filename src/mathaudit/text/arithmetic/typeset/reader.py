"""Read the formulas of a solution, and hand each relation to what can decide it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from gmpy2 import mpq

from mathaudit.text.arithmetic.context import reason_in_context
from mathaudit.text.arithmetic.steps import EXACT, Decision, Reason, Verdict, unread
from mathaudit.text.arithmetic.typeset.lexer import Lexeme
from mathaudit.text.arithmetic.typeset.links import Link, Links
from mathaudit.text.arithmetic.typeset.numeric import decide_congruence, decide_numbers, is_conversion
from mathaudit.text.arithmetic.typeset.parser import parse
from mathaudit.text.arithmetic.typeset.setting import reason_in_setting
from mathaudit.text.arithmetic.typeset.spans import Span, find_formulas
from mathaudit.text.arithmetic.typeset.terms import Relation, Term
from mathaudit.text.arithmetic.typeset.unknowns import Unknowns
from mathaudit.text.arithmetic.typeset.values import whole_value
from mathaudit.text.numbers import Unreadable
from mathaudit.text.units import MEASURES

Found = tuple[int, int, str, Decision]
"""A step's start, end, text and decision."""
PlainReader = Callable[[int, Term, Term], Found | None]
"""Decides two sides of plain arithmetic, reading from an offset at or before the first."""

# Where `i` is an index, it is not the imaginary unit.
_INDEX = re.compile(
    r"_(?:\{[^{}]{0,20}?)?(?<![A-Za-z\\])i\b|\(i\)\s*="
    r"|(?<![\w\\^+-])(?<![-+] )i\s*(?:=\s*[0-9]|<|\\le|\\in\b|\\ge|>)"
)
_NAMED_MODULUS = re.compile(r"mod(?:ulo)?[\s${(\\}]*([0-9]{1,9})(?![0-9^])")
_OTHER_MODULI = re.compile(r"(?i)base|binary|octal|hex|phi|fermat|euler|period|cycle|mathbb|field|remainder")
_NEXT_WORD = re.compile(r"(?:\$|\\\)) *(?:square |cubic )?([A-Za-z]+)")
_MAX_MODULI = 5


class Formulas:
    """The formulas of one solution."""

    def __init__(self, text: str, spans: list[Span], question: str) -> None:
        self._text, self._question = text, question
        self._is_imaginary = not (_INDEX.search(text) or _INDEX.search(question))
        self._links = Links(text, spans, self._is_imaginary)

    def hide(self, text: str) -> str:
        """A text of the solution's length, with a mark for each formula that is not to be read as prose."""
        pieces, position = [], 0
        for span, mark in sorted(self._links.hidden.items()):
            pieces += [text[position : span.opening], mark.ljust(span.closing - span.opening)]
            position = span.closing
        return "".join([*pieces, text[position:]])

    def decisions(self, read_plain: PlainReader) -> Iterator[Found]:
        relations = [link.relation for link in self._links.links]
        unknowns = Unknowns(self._text, self._given, relations)
        for link in self._links.links:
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
        links = Links(self._question, find_formulas(self._question), self._is_imaginary)
        return [link.relation for link in links.links]

    def _of_link(self, link: Link, decision: Decision | None, read_plain: PlainReader) -> Iterator[Found]:
        """`decision` is the verdict on it as an equation with unknowns."""
        if pending := link.pending:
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

    def _found(self, link: Link, decision: Decision) -> Found:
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

    @cached_property
    def _all_moduli(self) -> set[int]:
        """Empty unless every modulus that may be meant is printed as a number."""
        text = f"{self._text} {self._question}"
        moduli = _NAMED_MODULUS.findall(text)
        is_all = len(moduli) == text.count("mod") and not _OTHER_MODULI.search(text)
        return set(map(int, moduli)) - {0} if is_all else set()

    def _no_modulus_explains(self, gap: mpq) -> bool:
        return (
            bool(self._all_moduli) and gap.denominator == 1 and all(gap % each for each in self._all_moduli)
        )

    def _doubt(self, link: Link, decision: Decision) -> Reason | None:
        left, _, right, place = link.relation
        values = decision.exact, decision.printed
        gap = None if values[0] is None or values[1] is None else values[0] - values[1]
        reason = reason_in_context(self._text, left.start, right.end, self._question, gap)
        if reason is Reason.MODULUS_OR_BASE and (link.modulus or "base" in left.marks & right.marks):
            reason = None
        if reason is Reason.MODULUS_OR_BASE and gap is not None and self._no_modulus_explains(gap):
            reason = None
        before = link.terms[place - 1] if place else None
        is_worked_out = before and not before.is_plain and "." in "".join(left.numbers)
        if is_worked_out and gap and abs(gap) * 1000 <= abs(decision.printed or 0):
            return Reason.ROUNDED_OPERAND  # The result may come from the side before.
        word = _NEXT_WORD.match(self._text, link.end)
        is_measured = word and (word[1] in MEASURES or word[1] == "percent") and not decision.tokens
        if is_measured and values[0] and values[1] and is_conversion(abs(values[0] / values[1]), True):
            return Reason.UNSTATED_UNIT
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
    if plain and decision.verdict is not EXACT:
        is_fraction = right.lexemes[0].kind == "frac"  # No result runs on into it.
        is_precise = sign == "≈" and "text" not in left.kinds and plain.reason is Reason.ESTIMATE
        is_unknown = plain.reason is Reason.UNKNOWN_NOTATION and "text" not in left.kinds | right.kinds
        is_ours = is_precise or is_unknown or (is_fraction and plain.reason is Reason.RUNNING_CHAIN)
        return decision if is_ours else plain
    if sign in "=≈" and left.is_number and right.is_number and decision.verdict is Verdict.WRONG:
        return None  # `0 = 1` is a contradiction, or `1 = 12` a rate, and no calculation.
    return decision
