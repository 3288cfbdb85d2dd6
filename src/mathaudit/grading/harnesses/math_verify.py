"""The real Math-Verify, with its default settings. It needs a main thread, so it runs in a worker."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from typing import Any, NoReturn

from math_verify import parse, verify
from math_verify.errors import TimeoutException

from mathaudit.grading.outcomes import UNPARSED_ANSWER, UNPARSED_GOLD, Grade, Outcome
from mathaudit.io.parallel import HAS_LIMITS

SECONDS = 5
_REMEMBERED = 2**14

logging.getLogger("math_verify").setLevel(logging.ERROR)  # It warns that its own clock is off.


def grade(gold: str, response: str) -> Grade:
    try:
        golds, answers = _parse_gold(gold), _parse(response)
    except TimeoutException:
        return Grade(Outcome.TIMED_OUT, None, f"parsing took over {SECONDS} s")
    if not answers:
        return Grade(Outcome.NO_ANSWER, None, "finds no expression")
    # `parse` gives the expression, if it could read one, and then the text that it matched.
    extracted = str(answers[-1])
    outcome = _compare(golds, answers)
    if outcome is Outcome.TIMED_OUT:
        return Grade(outcome, extracted, f"comparing took over {SECONDS} s")
    if all(isinstance(value, str) for value in golds):
        return Grade(
            Outcome.UNREADABLE_GOLD if outcome is Outcome.WRONG else outcome, extracted, UNPARSED_GOLD
        )
    if isinstance(answers[0], str):
        return Grade(outcome, extracted, UNPARSED_ANSWER)
    return Grade(
        outcome, extracted, "equals the gold" if outcome is Outcome.CORRECT else "differs from the gold"
    )


@lru_cache(_REMEMBERED)
def _parse_gold(gold: str) -> list[Any]:
    return _parse(f"${gold}$")


def _parse(text: str) -> list[Any]:
    try:
        with _time_limit():
            return list(parse(text, parsing_timeout=None, raise_on_error=True))
    except Exception:  # Math-Verify's own default; its timeout is not an Exception.
        return []


def _compare(golds: list[Any], answers: list[Any]) -> Outcome:
    """As `verify` on the two lists, which would not tell a timeout from a wrong answer."""
    outcome = Outcome.WRONG
    for gold, answer in product(golds, answers):
        try:
            with _time_limit():
                if verify(gold, answer, timeout_seconds=None, raise_on_error=True):
                    return Outcome.CORRECT
        except TimeoutException:
            outcome = Outcome.TIMED_OUT
        except Exception:
            continue
    return outcome


@contextmanager
def _time_limit() -> Iterator[None]:
    """In processor time. By Math-Verify's wall clock, a busy machine would give other verdicts."""
    if not HAS_LIMITS:  # The worker's own limit remains.
        yield
        return

    def expire(*_: object) -> NoReturn:
        raise TimeoutException

    signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
