"""One side of an equation, as the full reader understood it."""

from dataclasses import dataclass

from gmpy2 import mpq

from mathaudit.arithmetic.expression import Token
from mathaudit.arithmetic.measures import Unit, unit_of

_MAX_WORDS = 200  # characters


@dataclass(slots=True)
class Operand:
    index: int
    """Its place among the side's tokens."""
    value: mpq
    digits: str
    money: bool = False
    percent: bool = False
    clock: bool = False
    words: str = ""
    halves: tuple[mpq, mpq] | None = None
    """The two numbers that `2 1/2` or `12 500` would be, if the blank parts them."""

    @property
    def unit(self) -> Unit:
        return unit_of(self.words, self.money)

    def add_words(self, words: str) -> None:
        self.words = f"{self.words} {words}".lstrip()[:_MAX_WORDS]


class Side:
    """A run of operands and operators. Defaults stand on the class, which keeps a side cheap to make."""

    broken = False
    """Part of it could not be read."""
    loose = False
    """It was read, but another reading is as likely. It can be right, and never wrong."""
    approximate = False
    worded = False
    lettered = False
    """A single letter was taken for a measure, and could be an unknown."""
    operations = 0
    unknowns: frozenset[str] = frozenset()
    restarts: tuple[int, ...] = ()
    """Tokens at which the side may really begin, as after a dash that is punctuation."""
    divided_fractions: tuple[int, ...] = ()
    """The inner slashes of forms such as `25 / 1/3`."""
    neighbour: "Side | None" = None
    follower: "Side | None" = None
    """The sides before and after it, where only words lie between."""
    relation = ""
    is_result = False
    """A relation joins it to the side before it."""

    def __init__(self, start: int, lead: str) -> None:
        self.start = self.end = start
        self.lead = lead
        self.tokens: list[Token] = []
        self.operands: list[Operand] = []

    def drop(self, count: int) -> None:
        """Leave out the first tokens."""
        del self.tokens[:count]
        for operand in self.operands:
            operand.index -= count
        self.restarts = tuple(index - count for index in self.restarts)
        self.divided_fractions = tuple(index - count for index in self.divided_fractions)
