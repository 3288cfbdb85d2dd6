"""Operands that come from nowhere, and look like a result that goes nowhere."""

from collections.abc import Iterator
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.digits import shared_digits, slip_patterns
from mathaudit.keys.links import Source, unused_results
from mathaudit.keys.replay import Chain
from mathaudit.keys.wording import Wording


class NearMiss(NamedTuple):
    """Calculation `user` has `printed`, which is one slip away from the result of calculation `origin`."""

    user: int
    origin: int
    printed: mpq
    expected: mpq


def near_misses(chain: Chain) -> Iterator[NearMiss]:
    unused = set(unused_results(chain.calculations, chain.answer))
    waiting: dict[str, tuple[int, mpq]] = {}
    results: set[mpq] = set()
    for index, calculation in enumerate(chain.calculations if unused else ()):
        for position, token in enumerate(calculation.step.tokens if waiting else ()):
            if isinstance(token, str) or token in results:
                continue
            found = [waiting[pattern] for pattern in slip_patterns(token) if pattern in waiting]
            # Links come last, since they read the question.
            if found and _has_no_source(chain, index, position):
                origin, expected = max(found)
                yield NearMiss(index, origin, token, expected)
                for pattern in slip_patterns(expected):
                    waiting.pop(pattern, None)
        results.update(calculation.results)
        if index in unused and calculation.result is not None:
            waiting.update(dict.fromkeys(slip_patterns(calculation.result), (index, calculation.result)))


def is_miscopy(miss: NearMiss, chain: Chain, wording: Wording) -> bool:
    """Whether nothing in the key's words explains a near miss."""
    origin, user = chain.calculations[miss.origin], chain.calculations[miss.user]
    printed, expected = miss.printed, miss.expected
    if wording.first(printed) < origin.start or wording.is_worked_out(printed, user.start):
        return False
    # The result must be printed, which a time of day in minutes is not, and not come up again.
    if not origin.start <= wording.last(expected) <= user.start:
        return False
    if wording.leads_to(expected, printed, user.start):
        return False
    shared = shared_digits(printed, expected)
    mentioned = wording.first(printed) < wording.line_start(user.start)
    if chain.question:
        return shared >= 2 or not mentioned
    # The operand may be a number of the unseen question, so the likeness must be beyond chance.
    return shared >= 2 and not mentioned and expected >= 100


def _has_no_source(chain: Chain, index: int, position: int) -> bool:
    return any(link.position == position and link.source is Source.NONE for link in chain.links[index])
