"""What a grading rule makes of one reply."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reading:
    """The verdict, and the answer as the harness would log it (None if it found none)."""

    correct: bool
    extracted: str | None
