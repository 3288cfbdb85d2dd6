"""What each probe shows a model."""

from collections.abc import Iterable, Iterator

from mathaudit.exporting.items import Item
from mathaudit.logs.exported import COMPLETION, LOGLIKELIHOOD, PROBE_FIELD

# In characters. A shorter rest can be guessed, and a longer one may not fit the tokens allowed.
SHORTEST_REST, LONGEST_REST = 40, 300
COMPLETION_TOKENS = 256


def loglikelihood_items(originals: Iterable[Item]) -> Iterator[dict[str, object]]:
    for item in originals:
        text = f"{item.question}\n{item.answer}"
        yield {PROBE_FIELD: LOGLIKELIHOOD, "original_id": item.original_id, "text": text}


def completion_items(originals: Iterable[Item]) -> Iterator[dict[str, object]]:
    for item in originals:
        start, rest = halves(item.question)
        if len(rest) >= SHORTEST_REST and " ".join(rest.split()) not in " ".join(start.split()):
            yield {PROBE_FIELD: COMPLETION, "original_id": item.original_id, "start": start, "rest": rest}


def halves(question: str) -> tuple[str, str]:
    """Cut at the blank before the middle. The start ends in none, since a token begins with its blank."""
    middle = len(question) // 2
    cut = next((at for at in range(middle, middle // 2, -1) if question[at].isspace()), middle)
    return question[:cut].rstrip(), question[cut:].lstrip()[:LONGEST_REST].rstrip()
