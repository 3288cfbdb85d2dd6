"""When a printed decimal stands for an exact value."""

from gmpy2 import mpq

from mathaudit.grading.plain import Number

GOLD_DIGITS = 3
ANSWER_DIGITS = 4
TRUNCATED_DIGITS = 6
PLACES = 2


def is_rounding(printed: Number, exact: mpq, digits: int) -> bool:
    """Whether `printed` has `digits` significant digits or more, and is `exact` to its last place."""
    if printed.last_place is None or printed.places < PLACES:
        return False
    size = abs(printed.value) / printed.last_place
    shortfall = (exact - printed.value) / printed.last_place * (1 if printed.value > 0 else -1)
    if size >= 10 ** (TRUNCATED_DIGITS - 1) and 0 <= shortfall < 1:
        return True
    return bool(size >= 10 ** (digits - 1) and 2 * abs(shortfall) <= 1)
