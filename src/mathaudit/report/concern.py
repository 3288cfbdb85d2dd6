"""How much to worry about one question, by the rule of docs/concern.md, in words that the parts share."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from mathaudit.text.phrases import listed, points_between, signed

SERIOUS_POINTS = 2
SHIFTS = "score_shifts"
_LISTED_ITEMS = 20


class Level(StrEnum):
    NOT_CHECKED = "not checked"
    NONE_FOUND = "none found"
    SMALL = "small"
    SERIOUS = "serious"


RULE = (
    "A point is one percent of the items that a score is taken on. A concern is serious if what was found is "
    f"worth {SERIOUS_POINTS} points or more to some score, and small if it is worth less. What a check "
    "misses is in no figure. An interval (95%) says how a figure may vary on other items like these."
)


class Advice(NamedTuple):
    text: str
    command: str = ""
    table: str = ""
    """The one that lists what to act on."""


class Stake(NamedTuple):
    """What one piece of evidence is worth to a score."""

    points: float
    size: str
    """The points in a few words."""
    sentence: str


class Concern(NamedTuple):
    level: Level
    size: str = ""
    points: str = ""
    """What the finding means in points of score."""
    advice: Sequence[Advice] = ()


def concern_of(stakes: Sequence[Stake], advice: Sequence[Advice], *, found: bool) -> Concern:
    """The largest stake decides, as it is printed. Stakes may overlap, so they are never added."""
    ordered = sorted(stakes, key=lambda stake: -stake.points)
    if ordered and round(ordered[0].points, 2) >= SERIOUS_POINTS:
        level = Level.SERIOUS
    else:
        level = Level.SMALL if found else Level.NONE_FOUND
    size = ordered[0].size if ordered and found else ""
    return Concern(level, size, " ".join(stake.sentence for stake in ordered), advice)


def bound(count: int, items: int, sentence: str) -> Stake:
    """`count` items can change a score by no more than their share, which `sentence` has as `{}`."""
    points = 100 * count / items
    said = f"{points:.2f} points" if points >= 0.01 else "0.01 points"
    return Stake(points, f"at most {said}", sentence.replace("{}", f"at most {said}"))


def shift(rows: Sequence[Mapping[str, Any]], cause: str, remark: str = "") -> Stake:
    """What one change does to the scores on one benchmark. `cause` is the subject of the sentence."""
    most = max(rows, key=lambda row: abs(row["shift"]))
    whose = f"the scores of the {len(rows):,} models" if rows[1:] else f"the score of {most['model']}"
    if not most["shift"]:
        return Stake(0, "0 points", f"{cause} leaves {whose} unchanged.")
    move = (
        f"from {most['mathaudit']:.2f}% to {most['changed']:.2f}% "
        f"({signed(most['shift'])}, interval {signed(most['low'])} to {signed(most['high'])})"
    )
    if rows[1:]:
        move = (
            f"by {points_between([row['shift'] for row in rows])}, and furthest for {most['model']}, {move}"
        )
    size = f"{'up to ' if rows[1:] else ''}{abs(most['shift']):.2f} points"
    return Stake(abs(most["shift"]), size, f"{cause} moves {whose} {move}. {remark}".rstrip())


def numbers(items: Sequence[int]) -> str:
    """`item 4`, `items 4 and 7`, or the first of many."""
    rest = [f"{len(items) - _LISTED_ITEMS:,} more"] if items[_LISTED_ITEMS:] else []
    return f"{'items' if items[1:] else 'item'} {listed([*map(str, items[:_LISTED_ITEMS]), *rest])}"
