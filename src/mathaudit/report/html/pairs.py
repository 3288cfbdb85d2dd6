"""The pairs that the scan found, with the words that differ marked."""

import re
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from rapidfuzz.distance import LCSseq

# Each token keeps the blanks after it, so the tokens add up to the text.
_TOKEN = re.compile(r"(?:\d+(?:[.,]\d+)*|\w+|\S|^)\s*")

Runs = list[tuple[str, bool]]


def pairs_of(files: list[Path], items: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The scan may have other splits than the key audit, so an item is the explorer's only if its text is."""
    questions = {(item["split"], item["item"]): item["question"] for item in items}
    pairs = [pair for file in files for pair in pq.ParquetFile(file).read().to_pylist()]
    for pair in pairs:
        question = questions.get((pair["split"], pair["item"]), "")
        pair["explored"] = question.startswith(pair["item_text"].removesuffix("…"))
        pair["item_runs"], pair["doc_runs"] = differences(pair["item_text"], pair["doc_text"])
    return pairs


def differences(first: str, second: str) -> tuple[Runs, Runs]:
    """Each text as runs, with whether the other text lacks the run."""
    left, right = _TOKEN.findall(first), _TOKEN.findall(second)
    edits = LCSseq.opcodes([token.strip() for token in left], [token.strip() for token in right])
    return (
        _runs(left, [(edit.src_start, edit.src_end, edit.tag) for edit in edits]),
        _runs(right, [(edit.dest_start, edit.dest_end, edit.tag) for edit in edits]),
    )


def _runs(tokens: list[str], edits: list[tuple[int, int, str]]) -> Runs:
    """A full stop or question mark alone is no difference, since an excerpt ends at its last word."""
    texts = (("".join(tokens[start:end]), tag) for start, end, tag in edits)
    return [(text, tag != "equal" and bool(text.strip().strip(".?"))) for text, tag in texts if text]
