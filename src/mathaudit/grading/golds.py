"""A gold as datasets hold it: a text, a number, a list of accepted answers, or a missing value."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Rational, Real
from typing import Any

from mathaudit.io.escape import plain_text

# What Python, pandas and spreadsheets print for an empty cell. `None` can be an answer.
_MISSING = {"", "nan", "NaN", "<NA>", "#N/A"}


class NotAGold(Exception):
    """What the value is, in place of a gold."""


def accepted_answers(gold: object) -> tuple[str, ...]:
    """Each answer that a gold accepts, as text. There is none if it is missing.

    A text is one answer whatever it spells, since `[1, 2]` is an interval.
    """
    texts = map(_text_of, _entries(gold))
    return tuple(dict.fromkeys(text for text in texts if text.strip() not in _MISSING))


def _entries(gold: Any) -> list[object]:
    if isinstance(gold, str | bytes):
        return [gold]
    if hasattr(gold, "as_py"):  # A value of Arrow's.
        return _entries(gold.as_py())
    if isinstance(gold, Mapping):
        raise NotAGold("an object")
    if getattr(gold, "ndim", None) == 0:  # NumPy's own numbers print with the digits of their precision.
        return [gold if isinstance(gold, Real) else gold.item()]
    if not isinstance(gold, Iterable):
        return [gold]
    nested = [_entries(entry) for entry in gold]
    if any(len(entries) > 1 for entries in nested):
        raise NotAGold("a list of lists")
    entries = [entry for entries in nested for entry in entries]
    return sorted(entries, key=str) if isinstance(gold, set | frozenset) else entries


def _text_of(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Real) and not isinstance(value, Rational):
        value = Decimal(str(value))
    if isinstance(value, Decimal):
        if value.is_infinite():
            return r"-\infty" if value < 0 else r"\infty"
        # A column of whole numbers with one gap in it is saved as floats.
        if value.is_finite() and value == value.to_integral_value():
            value = value.to_integral_value()
    return plain_text(value)
