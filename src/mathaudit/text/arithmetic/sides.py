"""The sides of an equation as the full reader understood them, and how they are put together."""

from dataclasses import dataclass

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.expression import MAX_TOKENS, Token
from mathaudit.text.units import Unit, unit_of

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


class Builder:
    def __init__(self) -> None:
        self.equations: list[tuple[Side, Side]] = []
        self.side: Side | None = None
        self.expecting = True
        """Whether an operand has to come next."""
        self.lead = ""
        """The words since the last side."""
        self.open: list[int] = []
        self._joining: tuple[Side, str] | None = None
        self._neighbour: Side | None = None

    @property
    def is_joining(self) -> bool:
        return self._joining is not None

    def side_for_operand(self, start: int) -> Side:
        """The present side if it can take an operand that starts here, or else a new one."""
        side = self.side
        if side is None:
            return self.begin(start)
        if self.expecting:
            return side
        if side.end == start and side.tokens[-1] in {")"}:
            self.multiply(side)
            return side
        self.close()
        self.lead, self._neighbour = side.operands[-1].words if side.operands else "", side
        return self.begin(start)

    def push_operand(self, side: Side, token: Token, end: int) -> None:
        side.tokens.append(token)
        side.end, self.expecting = end, False

    def push_operator(self, side: Side, operator: str) -> None:
        side.operations += not self.expecting
        side.tokens.append(operator)
        self.expecting = True

    def multiply(self, side: Side) -> None:
        if len(side.tokens) > 1 and side.tokens[-2] in {"/"} and side.tokens[-1] not in {")"}:
            side.loose = True  # 100/2(5) is read both ways.
        self.push_operator(side, "*")

    def may_restart(self, side: Side, *offsets: int) -> None:
        if len(side.tokens) < MAX_TOKENS:
            side.restarts += tuple(len(side.tokens) + offset for offset in offsets)

    def begin(self, start: int) -> Side:
        side = self.side = Side(start, self.lead)
        if self._joining:
            left, side.relation = self._joining
            side.is_result = True
            self.equations.append((left, side))
            self._joining = None
            if self.lead:
                side.approximate = bool(vocabulary.ABOUT.search(self.lead))
                side.loose = not side.approximate
        if self._neighbour:
            side.neighbour, self._neighbour.follower = self._neighbour, side
        self.lead, self._neighbour, self.expecting = "", None, True
        return side

    def close(self) -> None:
        if side := self.side:
            if self.open:
                # Brackets that open around the whole equation are no part of its left side.
                if self.open == list(range(len(self.open))):
                    side.drop(len(self.open))
                else:
                    side.broken = True
                self.open.clear()
            if self.expecting:
                side.broken = True
        self.side, self.expecting = None, True

    def relate(self, relation: str) -> None:
        side = self.side
        self.stop()
        self._joining = (side, relation) if side else None

    def stop(self) -> None:
        self.close()
        self._joining, self._neighbour, self.lead = None, None, ""
