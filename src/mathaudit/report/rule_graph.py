"""Where to draw each rule: a column for its depth, and a lane that its edges have to themselves."""

from collections.abc import Mapping
from itertools import accumulate, count
from typing import NamedTuple

_LETTER = 6.7
_PADDING = 14
_GAP = 26
_LANE = 32


class Box(NamedTuple):
    name: str
    x: int
    y: int
    width: int
    follows: list[str]


class Layout(NamedTuple):
    boxes: list[Box]
    edges: list[str]
    """As SVG paths."""
    width: int
    height: int


def layout_of(graph: Mapping[str, list[str]]) -> Layout:
    """`graph` gives the rules that each rule follows, and names those first."""
    parents = _direct(graph)
    depths: dict[str, int] = {}
    for rule in parents:
        depths[rule] = max((depths[parent] + 1 for parent in parents[rule]), default=0)
    lanes = _lanes(parents, depths)
    widths = [
        round(_LETTER * max(len(rule) for rule in depths if depths[rule] == depth)) + _PADDING
        for depth in range(max(depths.values()) + 1)
    ]
    lefts = list(accumulate((width + _GAP for width in widths), initial=1))
    boxes = {
        rule: Box(rule, lefts[depth], lanes[rule] * _LANE + _LANE // 2, widths[depth], parents[rule])
        for rule, depth in depths.items()
    }
    edges = [_edge(boxes[parent], box) for box in boxes.values() for parent in box.follows]
    return Layout(list(boxes.values()), edges, lefts[-1] - _GAP + 1, (max(lanes.values()) + 1) * _LANE)


def _direct(graph: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Without the edges that others imply."""
    ancestors: dict[str, set[str]] = {}
    direct = {}
    for rule, parents in graph.items():
        implied = {ancestor for parent in parents for ancestor in ancestors[parent]}
        direct[rule] = [parent for parent in parents if parent not in implied]
        ancestors[rule] = implied.union(parents)
    return direct


def _lanes(parents: Mapping[str, list[str]], depths: Mapping[str, int]) -> dict[str, int]:
    lanes: dict[str, int] = {}
    taken: set[tuple[int, int]] = set()
    for rule, depth in depths.items():
        reach = max((depths[child] for child in parents if rule in parents[child]), default=depth + 1)
        if depth == 1:  # A branch of its own, below the earlier ones.
            first = max((lanes[other] + 1 for other in lanes if depths[other]), default=0)
        else:
            first = min((lanes[parent] for parent in parents[rule]), default=0)
        columns = range(depth, reach)
        lanes[rule] = next(lane for lane in count(first) if all((c, lane) not in taken for c in columns))
        taken |= {(column, lanes[rule]) for column in columns}
    return lanes


def _edge(start: Box, end: Box) -> str:
    bend = end.x - _GAP // 2
    return (
        f"M{start.x + start.width} {start.y}H{end.x - _GAP}C{bend} {start.y} {bend} {end.y} {end.x} {end.y}"
    )
