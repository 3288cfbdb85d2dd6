"""The cells of a table of scores."""

import re

from mathaudit.errors import BadInput
from mathaudit.logs.fields import shown, verdict_of
from mathaudit.rows.read import Row

MAX_FIGURE = 1e15

_MISSING = ("", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown")
_FIGURE = re.compile(r"'?([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)\s?%?", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def known_text(row: Row, column: str) -> str | None:
    text = row.text(column).strip()
    return None if text.lower() in _MISSING else text


def figure_in(row: Row, column: str) -> float | None:
    """A number with a decimal point or comma, a percent (53.7% is 53.7), or a pass or fail (1 or 0)."""
    if (text := known_text(row, column)) is None:
        return None
    if found := _FIGURE.fullmatch(text.replace("−", "-")):
        if _MAYBE_THOUSANDS.fullmatch(found[1]):
            raise BadInput(
                f"{row.place}: {column!r} holds {shown(text)}, whose comma may mark decimals or thousands; "
                "write a decimal point, or no mark"
            )
        if abs(figure := float(found[1].replace(",", "."))) <= MAX_FIGURE:
            return figure
    elif (passed := verdict_of(text)) is not None:
        return float(passed)
    raise BadInput(f"{row.place}: {column!r} holds {shown(text)}, not a score or a count")
