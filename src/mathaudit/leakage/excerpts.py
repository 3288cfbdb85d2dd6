"""The texts of the pairs that an audit shows, kept in bounded memory however many hits there are."""

from mathaudit.overlap.hits import Kind
from mathaudit.scanning.matches import Match

MAX_PAIRS = 500


class Excerpts:
    """Those of a corpus's first hits, in the order of `pairs.sql`."""

    def __init__(self, test_split: str) -> None:
        self._test_split = test_split
        self._kept: list[tuple[tuple[bool, bool, float], int, str]] = []

    def offer(self, number: int, match: Match) -> None:
        rank = match.kind is Kind.RELATED, match.split != self._test_split, -match.score
        is_cut = len(match.excerpt) < match.end - match.start
        self._kept.append((rank, number, match.excerpt + "…" * is_cut))
        if len(self._kept) == 2 * MAX_PAIRS:
            self._kept = sorted(self._kept)[:MAX_PAIRS]

    def rows(self) -> list[tuple[int, str]]:
        return [(number, excerpt) for _, number, excerpt in sorted(self._kept)[:MAX_PAIRS]]
