"""What can be said of an item as a whole, rather than of one of its steps."""

from enum import StrEnum
from typing import NamedTuple

_MAX_QUOTED = 60


class RemarkKind(StrEnum):
    """docs/keys.md defines each."""

    EQUATION_MISMATCH = "equation_mismatch"
    SOLUTION_MISMATCH = "solution_mismatch"
    OPTION_MISMATCH = "option_mismatch"
    NO_MATCHING_OPTION = "no_matching_option"
    EQUAL_OPTIONS = "equal_options"
    UNREADABLE_GOLD = "unreadable_gold"
    UNKNOWN_SYMBOL = "unknown_symbol"
    NOTHING_ASKED = "nothing_asked"
    PROOF_ASKED = "proof_asked"
    DUPLICATE = "duplicate"
    CONFLICTING_DUPLICATE = "conflicting_duplicate"


class Remark(NamedTuple):
    """A finding on a whole item or, unless `is_fault`, a note: a weak sign that leaves the item sound."""

    kind: RemarkKind
    reason: str
    is_fault: bool = True


def quoted(text: str) -> str:
    """A user's text, short enough for a sentence."""
    text = " ".join(text.split())
    return text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}..."
