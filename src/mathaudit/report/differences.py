"""Find the words in which two texts differ."""

import re

from rapidfuzz.distance import LCSseq

# Each token keeps the blanks after it, so the tokens add up to the text.
_TOKEN = re.compile(r"(?:\d+(?:[.,]\d+)*|\w+|\S|^)\s*")

Runs = list[tuple[str, bool]]


def differences(first: str, second: str) -> tuple[Runs, Runs]:
    """Each text as runs, with whether the other text lacks the run."""
    left, right = _TOKEN.findall(first), _TOKEN.findall(second)
    edits = LCSseq.opcodes([token.strip() for token in left], [token.strip() for token in right])
    return (
        _runs(left, [(edit.src_start, edit.src_end, edit.tag) for edit in edits]),
        _runs(right, [(edit.dest_start, edit.dest_end, edit.tag) for edit in edits]),
    )


def _runs(tokens: list[str], edits: list[tuple[int, int, str]]) -> Runs:
    """The mark that ends a sentence, or shows a cut, is no difference of its own."""
    texts = (("".join(tokens[start:end]), tag) for start, end, tag in edits)
    return [(text, tag != "equal" and bool(text.strip(".?… \t\r\n"))) for text, tag in texts if text]
