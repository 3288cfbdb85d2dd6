"""Whether a table's golds and responses look as if they stood in each other's column."""

import re
from collections import Counter
from fractions import Fraction

from mathaudit.grading.grader import gold_answer

ROWS = 1000
_MOST = Fraction(4, 5)
# LaTeX's commands are no words. Chinese and Japanese have no blanks, and about two characters to a word.
_WORD = re.compile(r"[\u3040-\u9fff]{2}|(?<![\\\w{])[^\W\d_\u3040-\u9fff]{2,}")


class Swap:
    """The evidence of a table's first rows."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def add(self, gold: str, response: str) -> None:
        if self._seen["rows"] < ROWS and gold.strip() and response.strip():
            is_unmarked = _is_prose(gold_answer(gold))
            self._seen.update(
                rows=1,
                unmarked=is_unmarked,
                beside_answer=_is_prose(gold) and not _is_prose(response),
                beside_key=is_unmarked and not _is_prose(gold_answer(response)),
            )

    def is_likely(self) -> bool:
        """Golds that all box or mark an answer are worked solutions. Replies seldom do so without fail."""
        rows = self._seen["rows"]
        return bool(rows > 1 and self._seen["unmarked"]) and (
            self._seen["beside_answer"] >= _MOST * rows or 2 * self._seen["beside_key"] > rows
        )


def _is_prose(text: str) -> bool:
    """An answer may be a few words, such as `no real roots`, or a number and its unit."""
    words = len(_WORD.findall(text[:1000]))
    return words >= (3 if any(map(str.isdigit, text)) else 10)
