"""Holm's correction for many tests, which holds however they depend on each other."""

from collections.abc import Sequence


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, floor = list(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[place] = floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[place]))
    return adjusted
