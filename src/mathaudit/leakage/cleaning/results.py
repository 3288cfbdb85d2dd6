"""What to clean for, why a row is dropped, and the counts of a finished cleaning."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.leakage.matcher.hits import THRESHOLD, Confidence

SIMILARITY = 0.8
KEPT, DROPPED, CARD, SUMMARY = "kept", "dropped.jsonl", "card.md", "summary.json"


class Reason(StrEnum):
    """Why a row is dropped. It gets the first that fits."""

    UNREAD = auto()
    LEAK = auto()
    WRONG_STEP = auto()
    WRONG_ANSWER = auto()
    MISSING_ANSWER = auto()
    DUPLICATE = auto()
    NEAR_DUPLICATE = auto()


class Drop(NamedTuple):
    """`evidence` is a sentence for people, and `details` holds the same for programs."""

    reason: Reason
    evidence: str
    details: Mapping[str, Any]


@dataclass(frozen=True)
class Options:
    """All that decides which rows are kept, beside the corpus and the benchmarks."""

    text_column: tuple[str, ...] = ()
    solution_column: str | None = None
    gold_column: str | None = None
    leaks: bool = True
    duplicates: bool = True
    near_duplicates: bool = True
    steps: bool = True
    answers: bool = True
    confidence: Confidence = Confidence.LIKELY
    threshold: float = THRESHOLD
    drop_train: bool = False
    similarity: float = SIMILARITY
    one_per_question: bool = False

    def __post_init__(self) -> None:
        for name, share in ("threshold", self.threshold), ("similarity", self.similarity):
            if not 0 < share <= 1:
                raise BadInput(f"the {name} must be above 0 and at most 1, not {share}")
        if self.one_per_question and not self.duplicates:
            raise BadInput("--one-per-question is a check of duplicates, which --no-duplicates turns off")


class Cleaning(NamedTuple):
    """The counts of a cleaning. Its folder holds `kept/`, `dropped.jsonl`, `card.md` and `summary.json`."""

    folder: Path
    rows: int
    kept: int
    dropped: dict[str, int]
    """Rows by reason, for each check that was on."""
    notes: dict[str, int]
    """Kept rows that a check could not decide, or let pass, by cause."""
    files: list[dict[str, Any]]
    """Each file's path under `kept/`, its SHA-256 before cleaning, its rows and its kept rows."""
    passed_over: int
    """Files of a folder or glob that are no corpus, and are not copied."""
    benchmarks: list[dict[str, Any]]
    """Each benchmark's split, with its items and the rows dropped for it."""
    solution_columns: list[str]
    options: dict[str, Any]
    version: str
