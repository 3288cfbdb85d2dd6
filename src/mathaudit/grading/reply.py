"""One saved output of a model, from any kind of log."""

from collections.abc import Mapping
from typing import NamedTuple


class Reply(NamedTuple):
    item: int
    """The harness's number for the item if it logs one, or else its place among the file's items, from 0."""
    sample: int
    """From 0, where an item has several replies."""
    gold: str
    """The answer alone: what follows `####`, or is boxed, where the log holds a worked solution."""
    response: str
    model: str
    task: str
    question: str = ""
    subject: str | None = None
    cut_off: bool = False
    """Whether the log says that generation hit its limit."""
    verifier_score: float | None = None
    recorded: Mapping[str, bool] = {}
    """The log's own verdicts, by the rule that should reproduce each, or under `recorded` if there is none.

    Further verdicts with no rule are under `recorded:NAME`.
    """
    id: str | None = None
    """The log's own name for the item."""
    original_id: int | None = None
    """Of a variant or an exported original: the original's item number."""
    instance: int | None = None
    """Which of its original's variants this is. None for an original."""
    kind: str | None = None
    """How the item was varied, such as `numbers`, or else `original`."""
