"""What a reader leaves out, said aloud."""

import sys
from functools import cache

from mathaudit.errors import BadInput
from mathaudit.rows.escape import terminal_text


class NothingToGrade(BadInput):
    """A sound log with no generated text. It is refused alone, and passed over in a folder."""


@cache  # A log may be read twice.
def notify(message: str) -> None:
    print(f"mathaudit: {terminal_text(message)}", file=sys.stderr)
