"""The sides of a line's equations, put together piece by piece."""

from mathaudit.arithmetic import vocabulary
from mathaudit.arithmetic.expression import MAX_TOKENS, Token
from mathaudit.arithmetic.sides import Side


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
