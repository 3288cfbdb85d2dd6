"""Whether an extracted answer is the gold. The cheap ways to tell come first."""

from functools import lru_cache

from mathaudit.grading.dressing import FLOAT_DIGITS, undressed, unlisted
from mathaudit.grading.matching import verdict
from mathaudit.grading.outcomes import Grade, Outcome
from mathaudit.grading.shapes import Bracketed, Listing, Relation, Shape, shape_of
from mathaudit.grading.values import NeedsAlgebra, Values, bare_value, is_phrase, is_time, quantity
from mathaudit.io.parallel import OutOfTime, Pool, WorkerKilled, usable_cores
from mathaudit.text.latex import nesting
from mathaudit.text.notation import MAX_LENGTH, squeezed, tidy

TIMEOUT = 5.0
__all__ = ["MAX_NESTING", "TIMEOUT", "canonical", "compare", "count_values"]

MAX_NESTING = 20
MAX_MEMORY = 1 << 30
MAX_WORKERS = 4

_PAST_LIMITS = f"is longer than {MAX_LENGTH} characters or nested deeper than {MAX_NESTING}"
_A_DAY = 86_400.0
_WORKERS = Pool(
    min(MAX_WORKERS, usable_cores()), memory=MAX_MEMORY, setup="mathaudit.grading.algebra:prepare_worker"
)


def compare(gold: str, answer: str, timeout: float = TIMEOUT) -> Grade:
    """Compare an extracted answer with the gold. A symbolic comparison may take `timeout` CPU seconds."""
    if not timeout > 0:
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout}")
    if len(gold) > MAX_LENGTH:
        return Grade(Outcome.UNREADABLE_GOLD, answer, f"the gold {_PAST_LIMITS}")
    if len(answer) > MAX_LENGTH:
        return Grade(Outcome.WRONG, answer, f"the answer {_PAST_LIMITS}")
    if (expected := bare_value(gold)) is not None and (given := bare_value(answer)) is not None:
        if expected == given:
            return Grade(Outcome.CORRECT, answer, "the same number")
        if len(gold) < FLOAT_DIGITS.start:
            return Grade(Outcome.WRONG, answer, "a different number")
    texts, seconds = (tidy(unlisted(gold)), tidy(answer)), min(timeout, _A_DAY)
    outcome, reason = _compare_tidy(*texts, seconds)
    if outcome in (Outcome.WRONG, Outcome.UNREADABLE_GOLD):
        for barer in undressed(*texts):
            if (compared := _compare_tidy(*barer, seconds))[0] in (Outcome.CORRECT, Outcome.TIMED_OUT):
                return Grade(compared[0], answer, compared[1])
    return Grade(outcome, answer, reason)


def count_values(answer: str) -> int:
    """How many values an answer holds, those in tuples too. A range given by an inequality has none."""
    if len(answer) > MAX_LENGTH or nesting(text := tidy(answer)) > MAX_NESTING:
        return 1
    return _count(shape_of(text))


def _count(shape: Shape) -> int:
    match shape:
        case Listing(items) | Bracketed(items, "()"):
            return sum(map(_count, items))
        case Relation(items, signs):
            return _count(items[-1]) if set(signs) == {"="} else 0
    return 1


def canonical(answer: str) -> str:
    """A key for majority votes: equal plain numbers share one, and so do texts in two formats."""
    if len(answer) > MAX_LENGTH:
        return answer
    if (value := bare_value(answer)) is not None:
        return str(value)
    text = tidy(answer)
    match shape_of(text) if nesting(text) <= MAX_NESTING else text:
        case Relation((str(name), str(stated)), ("=",)) if len(name) == 1:
            text = stated
        case str(inside):
            text = inside
    if is_time(text):
        return squeezed(text).replace(".", "").lower()
    amount = quantity(text)
    if amount.number:
        return str(amount.number.value)
    return text.casefold() if is_phrase(text) else squeezed(amount.text)


@lru_cache(maxsize=1 << 14)
def _compare_tidy(gold: str, answer: str, timeout: float) -> tuple[Outcome, str]:
    if not gold:
        return Outcome.UNREADABLE_GOLD, "the gold is empty"
    if not answer:
        return Outcome.WRONG, "the answer is empty"
    if squeezed(gold) == squeezed(answer):
        return Outcome.CORRECT, "the same text"
    if nesting(gold) > MAX_NESTING:
        return Outcome.UNREADABLE_GOLD, f"the gold {_PAST_LIMITS}"
    if nesting(answer) > MAX_NESTING:
        return Outcome.WRONG, f"the answer {_PAST_LIMITS}"
    try:
        return verdict(gold, answer, Values())
    except NeedsAlgebra:
        return compare_symbolically(gold, answer, timeout)


def compare_symbolically(gold: str, answer: str, seconds: float) -> tuple[Outcome, str]:
    """Compare tidy texts with SymPy, in a worker that may take `seconds` of processor time."""
    try:
        compared: tuple[Outcome, str] = _WORKERS.call_limited(
            "mathaudit.grading.algebra:symbolic_verdict", gold, answer, seconds=seconds
        )
    except OutOfTime:
        return Outcome.TIMED_OUT, "over the limit of processor time"
    except (WorkerKilled, MemoryError):
        return Outcome.TIMED_OUT, "over the limit of memory"
    return compared
