"""Operands that drop the "cents" or "%" which the story gives them, as in `20 * 45 = $9`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.arithmetic.steps import Step
from mathaudit.text.mentions import mentions_in
from mathaudit.text.numbers import Unreadable
from mathaudit.text.units import MEASURES

_MAX_PLACES = 6
_NEARBY = 400  # characters
_CENTS = re.compile(r"(?i)[ -]?(?:¢|cents?\b|pence\b|[cp]\b)")
_WORD = re.compile(r"[a-z]+")


def holds_in_hundredths(step: Step, solution: str, question: str) -> bool:
    """Whether a wrong step is true once such operands are read as hundredths."""
    if not (repairs := list(_repairs(step))):  # First, since reading the story takes far longer.
        return False
    named = _hundredths_in(question) | _hundredths_in(solution[max(0, step.start - _NEARBY) : step.start])
    return any(map(named.issuperset, repairs))


def _repairs(step: Step) -> Iterator[list[Token]]:
    """Each choice of operands that, as hundredths, make the step true."""
    places = [at for at, token in enumerate(step.tokens) if not isinstance(token, str)][:_MAX_PLACES]
    for chosen in (some for size in range(len(places)) for some in combinations(places, size + 1)):
        scaled = [mpq(token) / 100 if at in chosen else token for at, token in enumerate(step.tokens)]
        with suppress(Unreadable):
            if evaluate(scaled) == step.printed:
                yield [step.tokens[at] for at in chosen]


def _hundredths_in(text: str) -> set[mpq]:
    """The 20 of `20 cents`, `20%` and `$0.20`, and the 25 of `quarters`."""
    coins = (MEASURES.get(word) for word in _WORD.findall(text.lower()))
    named = {coin.size * 100 for coin in coins if coin and coin.system == "coins"}
    for mention in mentions_in(text):
        is_small_change = mention.value < 1 and text.endswith("$", 0, mention.start)
        if _CENTS.match(text, mention.end):
            named.add(mention.value)
        elif is_small_change or 100 * mention.value in mention.forms:
            named.add(100 * mention.value)
    return named
