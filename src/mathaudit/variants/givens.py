"""The numbers of a question, as values of a program."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.keys.mentions import Mention, mentions_in
from mathaudit.variants.program import Program, Value
from mathaudit.variants.slots import Slot, is_plain, slot_at

_SUFFIX = re.compile(r"(?i)(?:( ?\\?%| per ?cent)| (dozen|hundred|thousand|million|billion))\Z")
_GLYPHS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}


class Given(NamedTuple):
    slot: Slot
    value: Value
    """A constant, unless the slot is plain."""
    forms: list[Value]
    """What a step may take for it: 20 or 0.2 for `20%`."""
    complements: list[Value]
    """What a step may have worked out from it without saying so: 0.8 or 120 for `20%`."""


def givens_of(question: str, program: Program) -> Iterator[Given]:
    yield from (_given(question, mention, program) for mention in mentions_in(question))
    for found in re.finditer(f"[{''.join(_GLYPHS)}]", question):
        number = mpq(_GLYPHS[found[0]])
        parts = [program.constant(part) for part in (number.numerator, number.denominator)]
        value = program.constant(number)
        yield Given(slot_at(question, *found.span(), number), value, [value], parts)


def _given(question: str, mention: Mention, program: Program) -> Given:
    suffix = _SUFFIX.search(question, mention.start + 1, mention.end)
    end = suffix.start() if suffix else mention.end
    bare = next(mentions_in(question[mention.start : end]), mention)
    slot = slot_at(question, mention.start, end, bare.value)
    if not is_plain(slot):
        first, *others = map(program.constant, mention.forms)
        return Given(slot_at(question, mention.start, mention.end, mention.value), first, [first], others)
    value = program.given(slot.number)
    if not suffix:
        return Given(slot, value, [value], [])
    if suffix[2]:
        return Given(slot, value, [value, value * int(mention.value / (slot.number or 1))], [])
    share, one, hundred = value / 100, program.constant(1), program.constant(100)
    return Given(slot, value, [value, share], [one - share, one + share, hundred - value, hundred + value])
