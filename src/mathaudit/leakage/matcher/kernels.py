"""The loops that visit every character or token of a corpus. Numba compiles them once that pays."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

PART, BLANK, SKIPPED, OPENS, CLOSES, BEFORE_DIGIT = range(6)
"""What a character does to a word. The last is a part of it before a digit, and otherwise a blank."""

_MULTIPLIER = 0x1E3779B97F4A7C15
# Under this mask, Python's unbounded integers and Numba's wrapping ones give the same hash.
_MASK = 2**62 - 1


class Kernel:
    """Runs as Python until loading Numba pays, so that a small scan starts at once.

    `patience` is how many items of its first argument take about as long as the loading.
    """

    credit = 1.0
    """Shared by all kernels, since Numba loads once for all."""

    def __init__(self, loop: Callable[..., int], patience: int) -> None:
        self.loop, self.patience = loop, patience

    def __call__(self, *arguments: Any) -> int:
        Kernel.credit -= len(arguments[0]) / self.patience
        if Kernel.credit < 0:
            return self._compiled(*arguments)
        return self.loop(*(given.data if isinstance(given, np.ndarray) else given for given in arguments))

    @cached_property
    def _compiled(self) -> Callable[..., int]:
        from numba import njit

        compiled: Callable[..., int]
        try:
            compiled = njit(cache=True)(self.loop)
        except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
            compiled = njit(self.loop)
        return compiled


def kernel(patience: int) -> Callable[[Callable[..., int]], Kernel]:
    return lambda loop: Kernel(loop, patience)


@kernel(patience=2_500_000)
def split(characters: Any, roles: Any, hashes: Any, starts: Any, ends: Any) -> int:
    """Hash each word, whatever the case of its ASCII letters, and count them. The text ends in a blank."""
    count, start, hashed, previous = 0, -1, 0, BLANK
    for at in range(len(characters)):
        character = characters[at]
        role = roles[character] if character < len(roles) else PART
        if role == BEFORE_DIGIT:
            role = PART if 48 <= characters[at + 1] <= 57 else BLANK
        if start >= 0 and (role in (BLANK, OPENS) or previous == CLOSES):
            hashes[count], starts[count], ends[count] = hashed, start, at
            count, start = count + 1, -1
        if role != BLANK and role != SKIPPED:
            if start < 0:
                start, hashed = at, _MASK
            lowered = character + 32 * (65 <= character <= 90)
            hashed = (hashed ^ hashed >> 31 ^ lowered) * _MULTIPLIER & _MASK
        previous = role
    return count


@kernel(patience=2_000_000)
def number(keys: Any, slots: Any, known: Any, count: int, adds: bool, numbers: Any) -> int:
    """Look each key up in a hash table of `count` keys, and add it if `adds`. Returns the new count."""
    last = len(slots) - 1
    for at in range(len(keys)):
        key = keys[at]
        slot = (key * _MULTIPLIER & _MASK) >> 32 & last
        while slots[slot] >= 0 and known[slots[slot]] != key:
            slot = (slot + 1) & last
        if adds and slots[slot] < 0:
            slots[slot], known[count] = count, key
            count += 1
        numbers[at] = slots[slot]
    return count


@kernel(patience=100_000)
def highest(
    terms: Any,
    starts: Any,
    ends: Any,
    firsts: Any,
    holders: Any,
    weights: Any,
    needed: Any,
    most: int,
    seen: Any,
    sums: Any,
    chosen: Any,
) -> int:
    """For each span, the `most` problems whose distinct terms in it weigh furthest above what they need."""
    for span in range(len(starts)):
        for at in range(starts[span], ends[span]):
            term = terms[at]
            if term >= 0 and seen[term] != span:
                seen[term] = span
                for posting in range(firsts[term], firsts[term + 1]):
                    sums[holders[posting]] += weights[posting]
        top = span * most
        for problem in range(len(sums)):
            if sums[problem] >= needed[problem]:
                sums[problem] -= needed[problem]
                carried = problem
                for place in range(top, top + most):
                    if chosen[place] < 0 or sums[carried] > sums[chosen[place]]:
                        chosen[place], carried = carried, int(chosen[place])
                        if carried < 0:
                            break
        for problem in range(len(sums)):
            sums[problem] = 0
    return 0


@kernel(patience=5_000)
def cores(
    problems: Any,
    starts: Any,
    ends: Any,
    terms: Any,
    firsts: Any,
    held: Any,
    gains: Any,
    repeat: float,
    cost: float,
    owner: Any,
    seen: Any,
) -> int:
    """Narrow each span to the run in which its problem's terms most outweigh the `cost` of each token."""
    run = 0
    for case in range(len(problems)):
        for at in range(firsts[problems[case]], firsts[problems[case] + 1]):
            owner[held[at]] = case
        best, worth, start, stop = 0.0, 0.0, starts[case], ends[case]
        ends[case] = start
        for at in range(start, stop):
            if worth <= 0:
                worth, start, run = 0.0, at, run + 1
            worth -= cost
            if owner[terms[at]] == case:
                worth += gains[terms[at]] * (repeat if seen[terms[at]] == run else 1.0)
                seen[terms[at]] = run
                if worth > best:
                    best, starts[case], ends[case] = worth, start, at + 1
    return 0


@kernel(patience=5_000)
def tally(
    problems: Any,
    starts: Any,
    ends: Any,
    terms: Any,
    firsts: Any,
    held: Any,
    bits: Any,
    owner: Any,
    seen: Any,
    sums: Any,
) -> int:
    """For each span: the bits of distinct terms that its problem has and lacks, then their counts."""
    for case in range(len(problems)):
        for at in range(firsts[problems[case]], firsts[problems[case] + 1]):
            owner[held[at]] = case
        for at in range(starts[case], ends[case]):
            term = terms[at]
            if term >= 0 and bits[term] > 0:
                cell = 4 * case + (owner[term] != case)
                sums[cell] += bits[term] * (seen[term] != case)
                sums[cell + 2] += 1
                seen[term] = case
    return 0


@kernel(patience=5_000)
def overlaps(
    problems: Any, starts: Any, ends: Any, terms: Any, firsts: Any, held: Any, wanted: Any, most: Any
) -> int:
    """For each span, the most of its problem's tokens, in any order, that a run of their length holds."""
    for case in range(len(problems)):
        first, stop = firsts[problems[case]], firsts[problems[case] + 1]
        shared = 0
        for at in range(first, stop):
            wanted[held[at]] += 1
        for left in range(starts[case] - (stop - first), ends[case]):
            right = left + stop - first
            if left >= starts[case]:
                wanted[terms[left]] += 1
                shared -= wanted[terms[left]] > 0
            if right < ends[case]:
                shared += wanted[terms[right]] > 0
                wanted[terms[right]] -= 1
                most[case] = max(most[case], shared)
        for at in range(first, stop):
            wanted[held[at]] = 0
    return 0
