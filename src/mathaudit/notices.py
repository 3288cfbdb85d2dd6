"""What a reader leaves out, said aloud."""

import sys
from functools import cache

from mathaudit.rows.escape import terminal_text


@cache  # A log may be read twice.
def notify(message: str) -> None:
    print(f"mathaudit: {terminal_text(message)}", file=sys.stderr)
