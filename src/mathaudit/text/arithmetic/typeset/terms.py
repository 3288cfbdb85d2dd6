"""A side of a relation as it was understood, and the relation between two."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mathaudit.text.arithmetic.rounding import unit_of_last_place
from mathaudit.text.arithmetic.typeset.lexer import Lexeme
from mathaudit.text.arithmetic.typeset.parser import Reading, parse
from mathaudit.text.arithmetic.typeset.trees import Tree, unknowns_of
from mathaudit.text.number_style import Style
from mathaudit.text.numbers import MAX_DIGITS, Unreadable, value_of, written

PLAIN = frozenset(["number", "text", "frac", *"+-*/(){}$%"])
"""The lexemes of arithmetic with words, units and money."""

_PLAIN_NUMBER = re.compile(r"(?:[0-9.,]|\{,\}|,\\!|\\,)++")
_MARKUP = re.compile(r"\\(?:begin|end)\{[a-z*]+\}|\\[()\[\],; ]|\\q?quad|\\text\b|[$&{}]")
_DECIMAL = re.compile(r"[0-9,]*\.[0-9]+")
_DECORATION = frozenset(["text", "dots", "degree", *"-+{}()$%"])


class Term:
    """One side. It has a `tree` only if all of it was understood."""

    def __init__(self, lexemes: list[Lexeme], imaginary: bool) -> None:
        self.lexemes, self._imaginary = lexemes, imaginary
        self.start, self.end = lexemes[0].start, lexemes[-1].end
        self.kinds = {lexeme.kind for lexeme in lexemes}
        self.numbers = [lexeme.text for lexeme in lexemes if lexeme.kind == "number"]
        self.is_read = (reading := self._parsed(second=False)) is not None
        self.tree, self.marks = reading or Reading("", frozenset())
        self.unknowns = unknowns_of(self.tree) if reading else frozenset[str]()

    def _parsed(self, second: bool) -> Reading | None:
        try:
            return parse(self.lexemes, imaginary=self._imaginary, second=second)
        except Unreadable:
            return None

    @cached_property
    def readings(self) -> list[Tree]:
        other = self._parsed(second=True) if "second" in self.marks and not self.is_plain else None
        return [self.tree, other.tree] if other else [self.tree]

    @cached_property
    def letters(self) -> set[str]:
        return {lexeme.text for lexeme in self.lexemes if lexeme.kind == "letter"}

    @property
    def spelling(self) -> list[str]:
        return [lexeme.text for lexeme in self.lexemes]

    def nudged(self) -> Iterator["Term"]:
        """The side with each of its decimals in turn one higher in the last place."""
        for index, lexeme in enumerate(self.lexemes):
            if lexeme.kind == "number" and _DECIMAL.fullmatch(lexeme.text):
                digits = written(value_of(lexeme.text) + unit_of_last_place(lexeme.text))
                lexemes = [*self.lexemes[:index], lexeme._replace(text=digits), *self.lexemes[index + 1 :]]
                yield Term(lexemes, self._imaginary)

    @property
    def size(self) -> int:
        """How many numbers and unknowns it has."""
        return len(self.numbers) + sum(lexeme.kind == "letter" for lexeme in self.lexemes)

    @property
    def units(self) -> set[str]:
        return {"".join(lexeme.text.split()) for lexeme in self.lexemes if lexeme.kind in ("text", "$")}

    @property
    def is_plain(self) -> bool:
        return self.kinds <= PLAIN and bool(self.numbers) and all(map(_PLAIN_NUMBER.fullmatch, self.numbers))

    @property
    def is_number(self) -> bool:
        """Whether it is one number, with at most a sign, a unit or a box."""
        return (
            len(self.numbers) == 1 and self.kinds - _DECORATION == {"number"} and "\\o" not in self.numbers[0]
        )

    @property
    def is_unfinished(self) -> bool:
        """Whether it is still to be worked out, and so no final value such as one of two roots."""
        if "sqrt" in self.kinds or "pi" in self.kinds:
            return "+" in self.kinds and "*" in self.kinds
        if len(self.numbers) == 2 and self.kinds & {"frac", "/"} and all(map(str.isdigit, self.numbers)):
            return math.gcd(*(int(number[:MAX_DIGITS]) for number in self.numbers)) > 1
        return len(self.numbers) > 1

    @property
    def is_name(self) -> bool:
        """Whether it only names a quantity, in words or by a letter."""
        return isinstance(self.tree, str) if self.is_read else self.kinds <= {"text", "letter", "_", "{", "}"}


class Relation(NamedTuple):
    """`left sign right`. `place` counts the relations before it in its chain."""

    left: Term
    sign: str
    right: Term
    place: int

    @property
    def style(self) -> Style:
        """A formula writes fractions, unless it has a decimal."""
        return Style(is_fraction="." not in "".join(self.left.numbers + self.right.numbers))

    @property
    def names(self) -> list[str]:
        """Its unknowns, if both sides were read."""
        is_read = self.left.is_read and self.right.is_read
        return sorted(self.left.unknowns | self.right.unknowns) if is_read else []

    @property
    def is_solved(self) -> bool:
        """Whether it gives the value of an unknown."""
        left, _, right, _ = self
        return (left.is_name and not right.unknowns) or (right.is_name and not left.unknowns)

    @property
    def is_sure(self) -> bool:
        """Whether its sides can be read in only one way, with numbers for the unknowns."""
        marks = self.left.marks | self.right.marks
        return marks <= {"degree", "factor"} and "(" not in "".join(self.names)


def words_of(text: str) -> str:
    """Text between formulas, without their delimiters and spacing."""
    return _MARKUP.sub(" ", text)
