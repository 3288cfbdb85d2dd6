"""Divide a formula into chains: sides joined by relations, as in `a = b < c`."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mathaudit.text.arithmetic.typeset.lexer import CLOSINGS, OPENINGS, RELATIONS, Lexeme

_LAYOUT = {"row", "gap", "&"}
_BREAKS = {",", "stop", "implies"}
_INFIXES = RELATIONS | {"+", "-", "±", "*", "/"}


@dataclass(slots=True)
class Chain:
    """`relations[n]` stands between `sides[n]` and `sides[n + 1]`. A side may be empty."""

    sides: list[list[Lexeme]] = field(default_factory=lambda: [[]])
    relations: list[str] = field(default_factory=list)


def chains_of(lexemes: list[Lexeme]) -> Iterator[Chain]:
    chain, depth = Chain(), 0
    layout: list[str] = []
    for index, lexeme in enumerate(lexemes):
        kind = lexeme.kind
        if not depth:
            if kind in _LAYOUT:
                layout.append(kind)
                continue
            if kind in _BREAKS or (
                layout and chain.sides[-1] and not _goes_on(chain, layout, lexemes, index)
            ):
                yield chain
                chain = Chain()
            layout.clear()
            if kind in _BREAKS:
                continue
            if kind in RELATIONS:
                chain.relations.append(kind)
                chain.sides.append([])
                continue
        depth = max(0, depth + (kind in OPENINGS) - (kind in CLOSINGS))
        chain.sides[-1].append(lexeme)
    yield chain


def _goes_on(chain: Chain, layout: list[str], lexemes: list[Lexeme], index: int) -> bool:
    """Whether the chain goes on after a new row, a column or a wide blank."""
    kind, following = lexemes[index].kind, lexemes[index + 1 : index + 2]
    if chain.sides[-1][-1].kind in _INFIXES or kind == "mod":
        return True
    if kind == "(" and following and following[0].kind == "mod":
        return True
    if kind == "-" and layout[-1] == "row":  # It opens a new equation if its row has a relation.
        later = (lexemes[place].kind for place in range(index, len(lexemes)))
        return next((each for each in later if each in RELATIONS or each == "row"), "row") == "row"
    return kind in _INFIXES
