"""The texts of the pairs that an audit shows, kept in bounded memory however many hits there are."""

from collections.abc import Iterator

from mathaudit.overlap.hits import Hit

MAX_PAIRS = 500
MAX_CHARACTERS = 2_000


def clipped(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else text[: MAX_CHARACTERS - 1] + "…"


class Excerpts:
    """Those of a corpus's first hits, in the order of `pairs.sql`."""

    def __init__(self) -> None:
        self._kept: list[tuple[tuple[bool, bool, float], int, str, int, int, str]] = []

    def offer(self, doc: int, text: str, hit: Hit, is_test: bool) -> None:
        rank = not hit.is_leak, not is_test, -hit.score
        self._kept.append((rank, doc, hit.split, hit.item, hit.start, clipped(text[hit.start : hit.end])))
        if len(self._kept) == 2 * MAX_PAIRS:
            self._kept = sorted(self._kept)[:MAX_PAIRS]

    def rows(self) -> Iterator[tuple[int, str, int, int, str]]:
        return (row[1:] for row in sorted(self._kept)[:MAX_PAIRS])
