"""Counts, lists and points, as a sentence says them."""

from collections.abc import Iterable, Sequence


def counted(count: int, one: str, many: str | None = None) -> str:
    """`1 key` or `2 keys`; with a verb, `counted(2, "key is", "keys are")`."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def some(count: int, one: str, many: str) -> str:
    """A count as the subject of a verb: `none is`, `1 is`, `2 are`."""
    return counted(count, one, many) if count else f"none {one}"


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def percent(share: float) -> str:
    """A share as a percent, with enough decimals not to round it to 0% or 100%."""
    decimals = 1
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{share:.{decimals}%}".replace(".0%", "%")


def span(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"


def cut_to(text: str, length: int) -> str:
    """The start of a long text, with an ellipsis to show that it goes on."""
    return text if len(text) <= length else f"{text[:length]}…"


def signed(points: float) -> str:
    return f"{points:+.2f}".replace("-", "−") if round(points, 2) else "0.00"


def points_between(shifts: Sequence[float]) -> str:
    return f"{span(signed(min(shifts)), signed(max(shifts)))} points"
