"""The slips that people make in copying values."""

from collections.abc import Iterator

from gmpy2 import mpq

from mathaudit.arithmetic.numbers import written

# Cents and percentages, thousands and millions, minutes, and dozens or inches.
_SCALES = (100, 1000, 10**6, 10**9, 60, 12)


def slip_patterns(value: mpq) -> Iterator[str]:
    """Two values share a pattern when one digit differs, or two neighbours are swapped."""
    text = written(value)
    if "/" in text or not 2 <= len(text) <= 20:
        return
    for place, digit in enumerate(text):
        if digit.isdigit():
            yield f"{text[:place]}?{text[place + 1 :]}"
            if (pair := text[place : place + 2]).isdigit() and len(pair) == 2:
                yield f"{text[:place]}[{min(pair)}{max(pair)}]{text[place + 2 :]}"


def mistypings(value: mpq) -> Iterator[mpq]:
    """The values that one changed digit, or one lost decimal place, would turn into `value`."""
    text = written(abs(value))
    if "/" in text or len(text) > 20:
        return
    for digit in "0123456789":
        yield mpq(text + digit if "." in text else f"{text}.{digit}")
        yield from (mpq(text[:at] + digit + text[at + 1 :]) for at, old in enumerate(text) if old != ".")


def is_slip(one: mpq, other: mpq) -> bool:
    return one != other and not set(slip_patterns(one)).isdisjoint(slip_patterns(other))


def shared_digits(one: mpq, other: mpq) -> int:
    """How many digits other than 0 two values have in common: the more, the less a likeness is chance."""
    first, second = written(one), written(other)
    return sum(min(first.count(digit), second.count(digit)) for digit in "123456789")


def is_restated(value: mpq, shown: mpq) -> bool:
    """Whether `shown` may be `value` rounded either way, unsigned, or in another measure."""
    value, shown = abs(value), abs(shown)
    if _is_rounded(value, shown):
        return True
    return any(_is_rounded(value * scale, shown) or shown * scale == value for scale in _SCALES)


def _is_rounded(value: mpq, shown: mpq) -> bool:
    text = written(shown)
    gap = abs(value - shown)
    if "/" in text:
        return bool(gap * 100 < 1 and value.denominator > 1)
    if "." in text:
        # Places past the twelfth are a calculator's floating-point noise.
        return bool(gap * 10 ** min(len(text.partition(".")[2]), 12) < 1)
    zeros = len(text) - len(text.rstrip("0")) if shown else 0
    return bool(gap < 1 or 2 * gap <= 10**zeros <= value)
